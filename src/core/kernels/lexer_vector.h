/* The functions of a gn_lexer_kernel, which lexer/index.h declares. They turn 64 bytes at a time
 * into words with a bit for each byte, and find the tokens by arithmetic on those.
 *
 * A file that includes this defines VECTOR_TARGET, VECTOR_INLINE, the type `block`, and these:
 *
 *   size_t lowest_bit_or_any(uint64_t bits), which may give any number for 0
 *   block load_block(const char *at)
 *   uint64_t bytes_equal(block chunk, char c)
 *   uint64_t bytes_between(block chunk, uint8_t least, uint8_t most)
 *   uint64_t bytes_among(block chunk, const char table[16]), where a byte is among the table's if
 *       it is the entry for its own low four bits
 *   uint64_t unusual_pairs(block chunk, block next), where `next` starts one byte later. It has at
 *       least the bytes that lexer_rules.h flags
 */
#ifndef GN_LEXER_VECTOR_H
#define GN_LEXER_VECTOR_H

#include "core/lexer/index.h"

/* No byte matches an empty entry but NUL, so the first is filled. */
static const char openers[16] = {[0] = '%', ['%' % 16] = '%', ['(' % 16] = '(', [';' % 16] = ';'};
static const char tag_marks[16] = {[0] = '"',        ['"' % 16] = '"',   ['\n'] = '\n',
                                   ['[' % 16] = '[', ['\\' % 16] = '\\', [']' % 16] = ']'};

/* Appends the places of the bits. It writes them in groups, so the branches seldom depend on how
 * many there are. */
VECTOR_INLINE int list_bits(uint64_t bits, size_t start, int group, uint16_t *out)
{
    int count = gn_count_bits(bits);
    do {
        GN_UNROLL_ALL
        for (int i = 0; i < group; i++, bits &= bits - 1) {
            *out++ = (uint16_t)(start + lowest_bit_or_any(bits));
        }
    } while (bits);
    return count;
}

/* Moves */

/* What the block before ended with. Each is 0 or 1, but for `comment`, which is 0 or all ones. */
typedef struct {
    uint64_t comment, gap, number, dots, one, one_dot;
} carries;

typedef struct {
    uint64_t places; /* that the index lists, other than braces */
    uint64_t braces;
    uint64_t boundaries; /* the bytes before which no token is unfinished */
    uint64_t unusual;    /* the bits from the lowest of these on mean nothing in the others */
} block_tokens;

/* The bytes that follow those of `bits`. */
VECTOR_INLINE uint64_t after(uint64_t bits, uint64_t *carry)
{
    uint64_t shifted = bits << 1 | *carry;
    *carry = bits >> 63;
    return shifted;
}

/* Each bit becomes the XOR of itself and all below it. */
VECTOR_INLINE uint64_t prefix_xor(uint64_t bits)
{
    GN_UNROLL_ALL
    for (int shift = 1; shift < 64; shift *= 2) {
        bits ^= bits << shift;
    }
    return bits;
}

/* The byte after each run that begins at one of `starts`. Adding a run's first bit to it carries
 * into that byte. */
VECTOR_INLINE uint64_t after_runs(uint64_t runs, uint64_t starts, uint64_t *carry)
{
    uint64_t sum = runs + (starts | *carry);
    *carry = sum < runs;
    return sum & ~runs;
}

/* One byte more than a block must be readable. */
VECTOR_INLINE block_tokens find_tokens(const char *at, bool finds_places, carries *carry)
{
    block chunk = load_block(at);
    uint64_t opens = bytes_equal(chunk, '{');
    uint64_t closes = bytes_equal(chunk, '}');
    uint64_t inside = prefix_xor(opens | closes) ^ carry->comment; /* with the {, without the } */
    carry->comment = 0 - (inside >> 63);
    uint64_t outside = ~(inside | closes);
    uint64_t spaces = bytes_between(chunk, 0, ' ') & outside;
    block_tokens found = {.braces = opens | closes,
                          .boundaries = after(spaces | closes, &carry->gap),
                          .unusual = (opens & ~inside) | (closes & inside)};
    if (!finds_places) {
        found.unusual |= unusual_pairs(chunk, load_block(at + 1)) & outside;
        return found;
    }
    uint64_t digits = bytes_between(chunk, '0', '9');
    uint64_t dots = bytes_equal(chunk, '.');
    uint64_t numbers = digits & found.boundaries;
    uint64_t after_number = after_runs(digits, numbers, &carry->number);
    uint64_t after_dots = after_runs(dots, after_number & dots, &carry->dots);
    uint64_t one_dot = after(numbers & bytes_equal(chunk, '1'), &carry->one) & dots;
    found.unusual |= ((bytes_among(chunk, openers) | bytes_equal(chunk, '[')) & outside) |
                     ((after_number | after(one_dot, &carry->one_dot)) & ~dots);
    found.places = ((found.boundaries & ~digits) | after_dots) & outside & ~spaces;
    return found;
}

/* The index of the highest set bit. The word must not be zero. */
VECTOR_INLINE size_t highest_bit(uint64_t bits)
{
    GN_UNROLL_ALL
    for (int shift = 1; shift < 64; shift *= 2) {
        bits |= bits >> shift;
    }
    return (size_t)gn_count_bits(bits) - 1;
}

/* `out` is NULL or not in each caller, so each becomes a loop of its own. */
VECTOR_INLINE gn_run read_moves(gn_text text, bool lists_comments, gn_index *out)
{
    carries carry = {.gap = 1};
    size_t last_start = 0; /* of the last block that has a boundary */
    uint64_t last_boundaries = 1;
    int count = 0;
    size_t seen = 0; /* a run that only ends because the index is full may be followed at once */
    for (size_t start = 0;; start += GN_LEXER_BLOCK) {
        const char *at = text.at + start;
        size_t left = (size_t)(text.end - at);
        char padded[GN_LEXER_BLOCK + 1];
        uint64_t past_end = 0;
        gn_prefetch_ahead(at); /* the next games usually follow in memory */
        if (!GN_LIKELY(left > GN_LEXER_BLOCK)) {
            at = memcpy(memset(padded, 0, sizeof padded), at, left);
            past_end = (uint64_t)1 << GN_MIN(left, GN_LEXER_BLOCK - 1);
        }
        block_tokens found = find_tokens(at, out != NULL, &carry);
        uint64_t stops = found.unusual | past_end;
        uint64_t boundaries = found.boundaries & (stops ^ (stops - 1));
        last_start = boundaries ? start : last_start;
        last_boundaries = boundaries ? boundaries : last_boundaries;
        if (out) {
            uint64_t places = found.places | (lists_comments ? found.braces : 0);
            count += list_bits(places, start, lists_comments ? 8 : 4, out->places + count);
        }
        if (stops) {
            seen = start + (size_t)gn_lowest_bit(stops) + 1;
            seen = GN_MIN(seen, gn_size(text));
            break;
        }
        if (out && (count >= GN_INDEX_FULL || start > UINT16_MAX - 2 * GN_LEXER_BLOCK)) {
            seen = last_start == start ? 0 : start;
            break;
        }
    }
    size_t size = last_start + highest_bit(last_boundaries);
    if (out) {
        while (count > 0 && out->places[count - 1] >= size) {
            count--;
        }
        out->count = count;
    }
    return (gn_run){size, seen};
}

static VECTOR_TARGET gn_run skip_moves(gn_text text)
{
    return read_moves(text, false, NULL);
}

static VECTOR_TARGET gn_run index_moves(gn_text text, bool lists_comments, gn_index *out)
{
    return lists_comments ? read_moves(text, true, out) : read_moves(text, false, out);
}

/* Tags and plain text */

static VECTOR_TARGET void index_tags(gn_text text, gn_index *out)
{
    size_t size = GN_MIN(gn_size(text), (size_t)16 * GN_LEXER_BLOCK);
    int count = 0;
    for (size_t start = 0; start + GN_LEXER_BLOCK <= size && count < GN_INDEX_FULL;
         start += GN_LEXER_BLOCK) {
        block chunk = load_block(text.at + start);
        count += list_bits(bytes_among(chunk, tag_marks), start, 8, out->places + count);
        uint64_t newlines = bytes_equal(chunk, '\n');
        if (newlines & (newlines >> 1 | newlines >> 2)) {
            break;
        }
    }
    out->count = count;
}

static VECTOR_TARGET size_t skip_plain_text(gn_text text, int64_t *lines)
{
    const char *at = text.at;
    int64_t count = 0;
    for (; text.end - at > GN_LEXER_BLOCK; at += GN_LEXER_BLOCK) {
        block chunk = load_block(at);
        uint64_t newlines = bytes_equal(chunk, '\n');
        uint64_t others = ~(bytes_between(chunk, '\r' + 1, 0x7F) | newlines);
        if (others) {
            uint64_t before_newline = newlines >> 1 | (uint64_t)(at[GN_LEXER_BLOCK] == '\n') << 63;
            if (others & ~(bytes_equal(chunk, '\r') & before_newline)) {
                break;
            }
        }
        count += gn_count_bits(newlines);
    }
    *lines += count;
    return (size_t)(at - text.at);
}

#define GN_LEXER_KERNEL {skip_moves, index_moves, index_tags, skip_plain_text}

#endif
