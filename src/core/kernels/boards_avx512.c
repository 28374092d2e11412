/* Plain boards with AVX-512. The method is that of boards_vector.h, which has an example. Here a
 * mask is a 64-bit number with a bit for each byte, and most boards fit one vector. */
#include "avx512.h"

#ifdef GN_HAS_AVX512

/* These two list f(n), f(n + 1) and so on, to fill the tables below. */
#define EIGHT(f, n)                                                                                \
    f(n), f((n) + 1), f((n) + 2), f((n) + 3), f((n) + 4), f((n) + 5), f((n) + 6), f((n) + 7)
#define SIXTY_FOUR(f, n)                                                                           \
    EIGHT(f, n), EIGHT(f, (n) + 8), EIGHT(f, (n) + 16), EIGHT(f, (n) + 24), EIGHT(f, (n) + 32),    \
        EIGHT(f, (n) + 40), EIGHT(f, (n) + 48), EIGHT(f, (n) + 56)

#define IS_LETTER(c) (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z')
#define SQUARES_COVERED(c) (IS_LETTER(c) ? 1 : (c) >= '1' && (c) <= '9' ? (c) - '0' : 0)
#define HALF_PIN_INDEX(c)                                                                          \
    (uint8_t)(IS_LETTER(c) ? GN_PIN_INDEX(((c) | 0x20) - 'a', (c) >> 5 & 1, GN_NORMAL, 0) / 2 : 0)
/* i | 7 is the last byte of the word that holds byte i. So BACK_8(19) is 23 - 8 = 15. */
#define BACK_8(i) ((((i) | 7) - 8) & 63)
#define BACK_16(i) ((((i) | 7) - 16) & 63)
#define BACK_32(i) ((((i) | 7) - 32) & 63)
/* Piece n takes four bytes: two from place n of one vector, and two from place n of a second, whose
 * places are numbered from 64. */
#define PIECE_BYTE(i) ((i) / 4 + (i) % 4 / 2 * 64)
#define RANK_NUMBER(i) ((i) + 1)

enum {
    LETTER_BIT = 0x40 /* every letter has it, and no digit does */
};

static const uint64_t even_bytes = 0x5555555555555555;
static const uint32_t odd_16_bit_numbers = 0xAAAAAAAA;

/* These vectors are kept in memory, because compilers would otherwise build them for each row. */
static const struct {
    uint8_t widths[128];    /* by character: how many squares it covers */
    uint8_t halves[64];     /* by a letter's low six bits: half the index of its Pin */
    uint8_t earlier[3][64]; /* the last byte of the word that is one, two and four words back */
    uint8_t interleave[64]; /* a square and a half for each of 16 pieces */
    uint8_t rank_numbers[64];
} tables = {
    {SIXTY_FOUR(SQUARES_COVERED, 0), SIXTY_FOUR(SQUARES_COVERED, 64)},
    {SIXTY_FOUR(HALF_PIN_INDEX, 64)},
    {{SIXTY_FOUR(BACK_8, 0)}, {SIXTY_FOUR(BACK_16, 0)}, {SIXTY_FOUR(BACK_32, 0)}},
    {SIXTY_FOUR(PIECE_BYTE, 0)},
    {SIXTY_FOUR(RANK_NUMBER, 0)},
};

/* Adds to each byte all those before it. A sum that would pass 255 stays there. Multiplying a
 * word by 0x0101010101010101 makes the running sums of its own eight bytes: 1 2 1 3 becomes 1 3
 * 4 7. Each word then adds the total of the word that is one back, then two back, then four
 * back. */
VECTOR_INLINE __m512i running_sum(__m512i steps)
{
    __m512i sums = _mm512_mullo_epi64(steps, _mm512_set1_epi8(1));
    for (int i = 0; i < 3; i++) {
        sums = _mm512_adds_epu8(sums, _mm512_maskz_permutexvar_epi8(UINT64_MAX << (8 << i),
                                                                    load(tables.earlier[i]), sums));
    }
    return sums;
}

/* Writes the pieces 16 at a time, and never fewer than 32, which spares a branch for chess. A
 * permute widens each square and half index to 16 bits, and a masked addition doubles the
 * halves. */
VECTOR_INLINE void store_pieces(gn_placed *out, __m512i squares, __m512i halves, int count)
{
    __m512i picks = load(tables.interleave);
    for (int done = 0; done < 32 || done < count; done += 16) {
        __m512i narrow = _mm512_maskz_permutex2var_epi8(even_bytes, squares, picks, halves);
        _mm512_storeu_si512(out + done,
                            _mm512_mask_add_epi16(narrow, odd_16_bit_numbers, narrow, narrow));
        picks = _mm512_add_epi8(picks, _mm512_set1_epi8(16));
    }
}

VECTOR_TARGET size_t gn_read_plain_board_avx512(gn_text text, int width, bool has_promotions,
                                                gn_position *out)
{
    gn_placed *pieces = out->pieces;
    /* The sums that the slashes must have: 9, 18, 27 and so on for a width of 9. Bytes are
     * multiplied in pairs, so a product over 255 spoils its neighbour, but such a board is refused.
     */
    __m512i rank_ends =
        _mm512_mullo_epi16(load(tables.rank_numbers), _mm512_set1_epi16((int16_t)width));
    int squares_so_far = 0; /* squares in the vectors squares_so_far this one */
    int ranks = 0;
    uint64_t carried_gap = 0;
    uint64_t carried_plus = 0;
    for (size_t at = 0;; at += 64) {
        __m512i chars = _mm512_maskz_loadu_epi8(
            _bzhi_u64(UINT64_MAX, (unsigned)GN_MIN(gn_size(text) - at, 64)), text.at + at);
        __m512i widths = _mm512_maskz_permutex2var_epi8(
            ~_mm512_movepi8_mask(chars), load(tables.widths), chars, load(tables.widths + 64));
        uint64_t covering = _mm512_test_epi8_mask(widths, widths);
        uint64_t letters = covering & _mm512_test_epi8_mask(chars, _mm512_set1_epi8(LETTER_BIT));
        uint64_t slashes = _mm512_cmpeq_epi8_mask(chars, _mm512_set1_epi8('/'));
        uint64_t pluses = has_promotions ? _mm512_cmpeq_epi8_mask(chars, _mm512_set1_epi8('+')) : 0;
        uint64_t ends = ~(covering | slashes | pluses);
        uint64_t relevant = ends ^ (ends - 1); /* the bits through the first end */
        uint64_t gaps = covering & ~letters & relevant;
        uint64_t promoted = (pluses << 1 | carried_plus) & relevant;
        letters &= relevant;
        slashes &= relevant;

        __m512i squares = running_sum(_mm512_maskz_mov_epi8(relevant, widths));
        squares = at ? _mm512_adds_epu8(squares, _mm512_set1_epi8((char)squares_so_far)) : squares;
        __m512i expected =
            at ? _mm512_add_epi8(rank_ends, _mm512_set1_epi8((char)(ranks * width))) : rank_ends;
        uint64_t wrong_widths =
            _mm512_cmpneq_epi8_mask(_mm512_maskz_compress_epi8(slashes, squares), expected);
        int slash_count = __builtin_popcountll(slashes);
        int count = __builtin_popcountll(letters);
        squares_so_far = (uint8_t)_mm_cvtsi128_si32(
            _mm512_castsi512_si128(_mm512_permutexvar_epi8(_mm512_set1_epi8(63), squares)));
        ranks += slash_count;
        if ((gaps & (gaps << 1 | carried_gap)) | (promoted & ~letters) |
                _bzhi_u64(wrong_widths, (unsigned)slash_count) ||
            squares_so_far == UINT8_MAX) {
            return 0;
        }
        __m512i halves = _mm512_permutexvar_epi8(chars, load(tables.halves));
        halves = _mm512_mask_sub_epi8(halves, promoted, halves, _mm512_set1_epi8(-1));
        store_pieces(pieces, _mm512_maskz_compress_epi8(letters, _mm512_sub_epi8(squares, widths)),
                     _mm512_maskz_compress_epi8(letters, halves), count);
        pieces += count;
        if (GN_LIKELY(ends)) {
            out->piece_count = (int)(pieces - out->pieces);
            out->shape.sizes[0] = ranks + 1;
            return squares_so_far == (ranks + 1) * width ? at + (size_t)gn_lowest_bit(ends) : 0;
        }
        carried_gap = gaps >> 63;
        carried_plus = pluses >> 63;
    }
}

#endif
