/* Ordinary chess boards in vectors, for every instruction set. A board fills one, two or four
 * vectors. Shuffles and zips work within each group of 16 bytes.
 *
 * Before it includes this file, a kernel defines:
 *
 *   split_ranks(text, ranks)   copies the eight bytes from the start of each of the first eight
 *                              ranks into `ranks`, and returns where the last rank starts; or 0 if
 *                              there are not that many, or the text has a v, a | or a + after them
 *   repeat(table)              16 bytes in each group of a vector
 *   shuffle(bytes, indices)    a byte of the same group for each index below 16
 *   subtract_or_zero(a, b)     the difference of each two bytes, or 0 where that is negative
 *   sum_words(bytes)           the sum of each eight bytes, in the first of them
 *   zip_low(a, b), zip_high(a, b)
 *                              the bytes of one half of each group, from a and b in turn
 *   bits_of_board(masks)       a bit for each of the 64 bytes of a board's masks
 *   store_less_one(out, bytes) each byte less one, as an int16 */
#ifndef GN_CHESS_VECTOR_H
#define GN_CHESS_VECTOR_H

#include "chess.h"

enum {
    PARTS = GN_CHESS_SQUARES / VECTOR_SIZE, /* the vectors of a board */
    GROUPS = VECTOR_SIZE / 16,              /* the groups of a vector */
};

VECTOR_INLINE bytes load_part(const uint8_t *squares, size_t part)
{
    bytes loaded;
    memcpy(&loaded, squares + part * VECTOR_SIZE, sizeof loaded);
    return loaded;
}

VECTOR_INLINE void store_part(uint8_t *squares, size_t part, bytes items)
{
    memcpy(squares + part * VECTOR_SIZE, &items, sizeof items);
}

/* The same eight bytes for each rank, with the a-file's lowest. */
VECTOR_INLINE bytes in_each_rank(uint64_t word)
{
    return same_words(word);
}

/* Reading. Each rank has a 64-bit word. The comments follow the rank r2qk2r. */

/* Which byte of its group each byte's rank starts at. */
static const uint8_t rank_starts[16] = {0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8};

/* The code of each character, which is GN_EMPTY unless it is the letter of a piece. */
VECTOR_INLINE bytes codes_of(bytes characters, bytes *is_piece)
{
    /* Less C, the six capitals have six different values below 16, with B's stopped at 0. */
    static const uint8_t capitals[16] = {
        'B', ['K' - 'C'] = 'K', ['N' - 'C'] = 'N', ['P' - 'C'] = 'P', 'Q', 'R'};
    static const uint8_t kinds[16] = {
        GN_BISHOP, ['K' - 'C'] = GN_KING, ['N' - 'C'] = GN_KNIGHT, ['P' - 'C'] = GN_PAWN, GN_QUEEN,
        GN_ROOK};
    const uint8_t case_bit = 'a' ^ 'A';
    bytes capital = only_bits(characters, (uint8_t)~case_bit);
    bytes index = subtract_or_zero(capital, same_bytes('C'));
    *is_piece = equal_bytes(shuffle(repeat(capitals), index), capital);
    bytes colour =
        only_bits(shift_words_right(characters, 2), GN_BLACK_BIT); /* from the case bit */
    return bit_and(bit_or(shuffle(repeat(kinds), index), colour), *is_piece);
}

/* The last file that each character covers: 0 2 3 4 6 7. A letter covers one file, a digit its
 * value, and anything else nine, so that it and all after it lie beyond the rank. */
VECTOR_INLINE bytes last_files_of(bytes characters, bytes is_piece)
{
    bytes widths_less_one = bit_and_not(min_bytes(minus(characters, '1'), same_bytes(8)), is_piece);
    bytes sums = add_words(widths_less_one, shift_words_left(widths_less_one, 8));
    sums = add_words(sums, shift_words_left(sums, 16));
    sums = add_words(sums, shift_words_left(sums, 32));
    return add_bytes(sums, in_each_rank(0x0706050403020100));
}

/* A bit for each file on which a character ends, in every byte of the rank: 0b11011101. */
VECTOR_INLINE bytes ends_of(bytes last_files)
{
    static const uint8_t file_bits[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    bytes bits = shuffle(repeat(file_bits), min_bytes(last_files, same_bytes(8)));
    return shuffle(sum_words(bits), repeat(rank_starts));
}

/* The character that covers each file: 0 1 1 2 3 4 4 5. That is the number of characters that end
 * before the file, and a shuffle counts those bits in each half of the byte. */
VECTOR_INLINE bytes characters_of(bytes ends)
{
    static const uint8_t bit_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    bytes low = bit_and(ends, in_each_rank(0x0F0F0F0F07030100));
    bytes high = bit_and(shift_words_right(ends, 4), in_each_rank(0x0703010000000000));
    return add_bytes(shuffle(repeat(bit_counts), low), shuffle(repeat(bit_counts), high));
}

/* Turns the characters of a board's ranks into the codes of its squares, in place. Returns a bit
 * for each character that lies within its rank. No bit is set in a rank that does not end on the
 * h-file, nor for a digit that follows a digit. */
VECTOR_INLINE uint64_t expand_ranks(uint8_t *squares)
{
    bytes is_good[PARTS];
    GN_UNROLL_ALL
    for (size_t part = 0; part < PARTS; part++) {
        bytes characters = load_part(squares, part);
        bytes is_piece;
        bytes codes = codes_of(characters, &is_piece);
        bytes last_files = last_files_of(characters, is_piece);
        bytes ends = ends_of(last_files);
        store_part(squares, part,
                   shuffle(codes, add_bytes(characters_of(ends), repeat(rank_starts))));

        bytes follows_no_digit = bit_or(shift_words_left(is_piece, 8), in_each_rank(0xFF));
        /* The top bit of each byte is its answer. That of `ends` is the h-file's. */
        is_good[part] = bit_and3(minus(last_files, 8), ends, bit_or(is_piece, follows_no_digit));
    }
    return bits_of_board(is_good);
}

/* The work is done in two passes, because each is a long chain of steps. The processor can overlap
 * several rows of one pass, but it does not see far enough ahead to overlap whole rows. */
static VECTOR_TARGET void read_boards(const gn_text *texts, int count, gn_chess_board *boards,
                                      uint8_t *sizes)
{
    const uint64_t first_characters = 0x0101010101010101;
    for (int i = 0; i < count; i++) {
        gn_prefetch_ahead(texts[i].at);
        sizes[i] = (uint8_t)split_ranks(texts[i], boards[i].squares);
    }
    for (int i = 0; i < count; i++) {
        uint64_t good = expand_ranks(boards[i].squares);
        /* No rank has more good characters than it has characters, so if the first seven and their
         * slashes reach the last rank, all their characters are good. */
        bool is_valid = (count_bits(good << 8) + 7 == sizes[i]) &
                        ((good & first_characters) == first_characters);
        /* If a character of the last rank is not good, no space will be found after this size. */
        sizes[i] = is_valid ? (uint8_t)(count_bits(good) + 7) : 0;
    }
}

/* Answers about one board at a time */

static VECTOR_TARGET void write_indices(const gn_chess_board *boards, int count, int16_t *out)
{
    uint8_t indices_plus_one[GN_CHESS_CODES]; /* these fit a byte */
    for (int code = 0; code < GN_CHESS_CODES; code++) {
        indices_plus_one[code] = (uint8_t)(gn_chess_pins[code] + 1);
    }
    bytes table = repeat(indices_plus_one);
    for (int i = 0; i < count; i++) {
        gn_prefetch_ahead(out);
        gn_prefetch_ahead(out + GN_CHESS_SQUARES / 2);
        for (size_t part = 0; part < PARTS; part++, out += VECTOR_SIZE) {
            store_less_one(out, shuffle(table, load_part(boards[i].squares, part)));
        }
    }
}

static VECTOR_TARGET void write_planes(const gn_chess_board *board, const uint8_t *codes, int count,
                                       uint8_t *out)
{
    bytes squares[PARTS];
    for (size_t part = 0; part < PARTS; part++) {
        squares[part] = load_part(board->squares, part);
    }
    for (int i = 0; i < count; i++, out += GN_CHESS_SQUARES) {
        uint8_t code = codes[i];
        gn_prefetch_ahead(out);
        for (size_t part = 0; part < PARTS; part++) {
            store_part(out, part, only_bits(is_equal(squares[part], code), 1));
        }
    }
}

static VECTOR_TARGET void count_squares(const gn_chess_board *boards, int count,
                                        uint8_t counts[GN_CHESS_PIECES][GN_CHESS_SQUARES])
{
    /* One side's six counts and six codes fit the registers. */
    for (size_t part = 0; part < PARTS; part++) {
        for (int first = 0; first < GN_CHESS_PIECES; first += GN_KING) {
            bytes sums[GN_KING] = {0};
            for (int i = 0; i < count; i++) {
                bytes squares = load_part(boards[i].squares, part);
                GN_UNROLL_ALL
                for (int n = 0; n < GN_KING; n++) {
                    sums[n] =
                        subtract_bytes(sums[n], is_equal(squares, gn_nth_chess_code(first + n)));
                }
            }
            for (int n = 0; n < GN_KING; n++) {
                store_part(counts[first + n], part,
                           add_bytes(load_part(counts[first + n], part), sums[n]));
            }
        }
    }
}

/* Answers about a group of boards. They are transposed, so that 16 bytes hold one square of each
 * board, and the sum over the squares is a sum of vectors. */

/* Think of a byte's place as the number of its vector, followed by four bits for its place in the
 * group. Zipping the first half of the vectors with the second rotates those bits to the left by
 * one, and so enough rounds exchange the two numbers. */
VECTOR_INLINE void transpose(bytes *vectors, size_t count)
{
    GN_UNROLL_ALL
    for (size_t done = 1; done < count; done *= 2) {
        bytes zipped[GN_CHESS_GROUP];
        GN_UNROLL_ALL
        for (size_t i = 0; i < count / 2; i++) {
            zipped[2 * i] = zip_low(vectors[i], vectors[i + count / 2]);
            zipped[2 * i + 1] = zip_high(vectors[i], vectors[i + count / 2]);
        }
        GN_UNROLL_ALL
        for (size_t i = 0; i < count; i++) {
            vectors[i] = zipped[i];
        }
    }
}

/* Each group of out[place] gets that place of one quarter of the board, from every board. */
VECTOR_INLINE void load_transposed(const gn_chess_board *boards, size_t part, bytes out[16])
{
    GN_UNROLL_ALL
    for (size_t i = 0; i < GN_CHESS_GROUP; i++) {
        out[i] = load_part(boards[i].squares, part);
    }
    transpose(out, GN_CHESS_GROUP);
}

/* Writes the sum of a vector's groups, or their XOR. */
VECTOR_INLINE void store_folded(void *out, bytes items, bool is_sum)
{
    uint8_t groups[GROUPS][16];
    memcpy(groups, &items, sizeof items);
    bytes folded = zeros();
    for (size_t i = 0; i < GROUPS; i++) {
        bytes group = repeat(groups[i]);
        folded = is_sum ? add_bytes(folded, group) : bit_xor(folded, group);
    }
    memcpy(out, &folded, sizeof *groups);
}

static VECTOR_TARGET void count_pieces(const gn_chess_board boards[GN_CHESS_GROUP],
                                       uint8_t counts[GN_CHESS_PIECES][GN_CHESS_GROUP])
{
    bytes squares[PARTS * 16];
    for (size_t part = 0; part < PARTS; part++) {
        load_transposed(boards, part, squares + 16 * part);
    }
    for (int first = 0; first < GN_CHESS_PIECES; first += GN_KING) {
        bytes sums[GN_KING] = {0};
        for (size_t i = 0; i < GN_COUNT_OF(squares); i++) {
            GN_UNROLL_ALL
            for (int n = 0; n < GN_KING; n++) {
                sums[n] =
                    subtract_bytes(sums[n], is_equal(squares[i], gn_nth_chess_code(first + n)));
            }
        }
        for (int n = 0; n < GN_KING; n++) {
            store_folded(counts[first + n], sums[n], true);
        }
    }
}

static VECTOR_TARGET void hash_boards(const gn_chess_board boards[GN_CHESS_GROUP],
                                      const gn_key_tables *tables, uint64_t keys[GN_CHESS_GROUP])
{
    bytes key_bytes[8] = {0}; /* each has one byte of every board's key */
    for (size_t part = 0; part < PARTS; part++) {
        bytes squares[16];
        load_transposed(boards, part, squares);
        for (size_t place = 0; place < 16; place++) {
            GN_UNROLL_ALL
            for (size_t byte = 0; byte < 8; byte++) {
                bytes table = load_part((const uint8_t *)tables->by_code[byte][place], part);
                key_bytes[byte] = bit_xor(key_bytes[byte], shuffle(table, squares[place]));
            }
        }
    }
    transpose(key_bytes, 8); /* now each group has two whole keys */
    for (size_t i = 0; i < 8; i++) {
        store_folded(keys + 2 * i, key_bytes[i], false);
    }
}

#define CHESS_KERNEL                                                                               \
    {                                                                                              \
        .read_boards = read_boards,                                                                \
        .write_indices = write_indices,                                                            \
        .write_planes = write_planes,                                                              \
        .count_squares = count_squares,                                                            \
        .count_pieces = count_pieces,                                                              \
        .hash_boards = hash_boards,                                                                \
    }

#endif
