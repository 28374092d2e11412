/* Boards with AVX-512, by the method of boards_vector.h. Most boards fit one vector. */
#include "avx512.h"

#ifdef GN_HAS_AVX512

#define EIGHT(f, n)                                                                                \
    f(n), f((n) + 1), f((n) + 2), f((n) + 3), f((n) + 4), f((n) + 5), f((n) + 6), f((n) + 7)
#define SIXTY_FOUR(f, n)                                                                           \
    EIGHT(f, n), EIGHT(f, (n) + 8), EIGHT(f, (n) + 16), EIGHT(f, (n) + 24), EIGHT(f, (n) + 32),    \
        EIGHT(f, (n) + 40), EIGHT(f, (n) + 48), EIGHT(f, (n) + 56)

#define IS_LETTER(c) (((c) | 0x20) >= 'a' && ((c) | 0x20) <= 'z')
#define WIDTH(c) (IS_LETTER(c) ? 1 : (c) >= '1' && (c) <= '9' ? (c) - '0' : 0)
#define HALF(c)                                                                                    \
    (uint8_t)(IS_LETTER(c) ? GN_PIN_INDEX(((c) | 0x20) - 'a', (c) >> 5 & 1, GN_NORMAL, 0) / 2 : 0)
#define BACK_8(i) ((((i) | 7) - 8) & 63)
#define BACK_16(i) ((((i) | 7) - 16) & 63)
#define BACK_32(i) ((((i) | 7) - 32) & 63)
#define PIECE_BYTE(i) ((i) / 4 + (i) % 4 / 2 * 64)
#define ORDINAL(i) ((i) + 1)

/* In memory, since compilers would rather build such vectors anew for each row. */
static const struct {
    uint8_t widths[128];    /* by character: how many squares it covers */
    uint8_t halves[64];     /* by a letter's low six bits: half the index of its Pin */
    uint8_t earlier[3][64]; /* the last byte of the word that is one, two and four words back */
    uint8_t interleave[64]; /* a square and a half for each of 16 pieces */
    uint8_t ordinals[64];
} tables = {
    {SIXTY_FOUR(WIDTH, 0), SIXTY_FOUR(WIDTH, 64)},
    {SIXTY_FOUR(HALF, 64)},
    {{SIXTY_FOUR(BACK_8, 0)}, {SIXTY_FOUR(BACK_16, 0)}, {SIXTY_FOUR(BACK_32, 0)}},
    {SIXTY_FOUR(PIECE_BYTE, 0)},
    {SIXTY_FOUR(ORDINAL, 0)},
};

/* The sum of each byte and those before it, staying at 255. A product sums each word of eight. */
VECTOR_INLINE __m512i running_sum(__m512i steps)
{
    __m512i sums = _mm512_mullo_epi64(steps, _mm512_set1_epi8(1));
    for (int i = 0; i < 3; i++) {
        sums = _mm512_adds_epu8(sums, _mm512_maskz_permutexvar_epi8(UINT64_MAX << (8 << i),
                                                                    load(tables.earlier[i]), sums));
    }
    return sums;
}

/* Writes 32 pieces, or all 64 if there are more, whatever their `count`. */
VECTOR_INLINE void store_pieces(gn_placed *out, __m512i squares, __m512i halves, int count)
{
    __m512i picks = load(tables.interleave);
    for (int done = 0; done < 32 || done < count; done += 16) {
        __m512i narrow = _mm512_maskz_permutex2var_epi8(0x5555555555555555, squares, picks, halves);
        _mm512_storeu_si512(out + done, _mm512_mask_add_epi16(narrow, 0xAAAAAAAA, narrow, narrow));
        picks = _mm512_add_epi8(picks, _mm512_set1_epi8(16));
    }
}

VECTOR_TARGET size_t gn_read_plain_board_avx512(gn_text text, int width, bool has_promotions,
                                                gn_position *out)
{
    gn_placed *pieces = out->pieces;
    /* Where ranks end. A product that passes a byte spoils its neighbour, but no board gets that
     * far. */
    __m512i rank_ends =
        _mm512_mullo_epi16(load(tables.ordinals), _mm512_set1_epi16((int16_t)width));
    int before = 0; /* squares in the vectors before this one */
    int ranks = 0;
    uint64_t carried_gap = 0;
    uint64_t carried_plus = 0;
    for (size_t at = 0;; at += 64) {
        __m512i b = _mm512_maskz_loadu_epi8(
            _bzhi_u64(UINT64_MAX, (unsigned)GN_MIN(gn_size(text) - at, 64)), text.at + at);
        __m512i widths = _mm512_maskz_permutex2var_epi8(
            ~_mm512_movepi8_mask(b), load(tables.widths), b, load(tables.widths + 64));
        uint64_t covering = _mm512_test_epi8_mask(widths, widths);
        uint64_t letters = covering & _mm512_test_epi8_mask(b, _mm512_set1_epi8(0x40));
        uint64_t slashes = _mm512_cmpeq_epi8_mask(b, _mm512_set1_epi8('/'));
        uint64_t pluses = has_promotions ? _mm512_cmpeq_epi8_mask(b, _mm512_set1_epi8('+')) : 0;
        uint64_t ends = ~(covering | slashes | pluses);
        uint64_t seen = ends ^ (ends - 1); /* up to and including the first */
        uint64_t gaps = covering & ~letters & seen;
        uint64_t promoted = (pluses << 1 | carried_plus) & seen;
        letters &= seen;
        slashes &= seen;

        __m512i squares = running_sum(_mm512_maskz_mov_epi8(seen, widths));
        squares = at ? _mm512_adds_epu8(squares, _mm512_set1_epi8((char)before)) : squares;
        __m512i expected =
            at ? _mm512_add_epi8(rank_ends, _mm512_set1_epi8((char)(ranks * width))) : rank_ends;
        uint64_t ragged =
            _mm512_cmpneq_epi8_mask(_mm512_maskz_compress_epi8(slashes, squares), expected);
        int slash_count = __builtin_popcountll(slashes);
        int count = __builtin_popcountll(letters);
        before = (uint8_t)_mm_cvtsi128_si32(
            _mm512_castsi512_si128(_mm512_permutexvar_epi8(_mm512_set1_epi8(63), squares)));
        ranks += slash_count;
        if ((gaps & (gaps << 1 | carried_gap)) | (promoted & ~letters) |
                _bzhi_u64(ragged, (unsigned)slash_count) ||
            before == 255) {
            return 0;
        }
        __m512i halves = _mm512_permutexvar_epi8(b, load(tables.halves));
        halves = _mm512_mask_sub_epi8(halves, promoted, halves, _mm512_set1_epi8(-1));
        store_pieces(pieces, _mm512_maskz_compress_epi8(letters, _mm512_sub_epi8(squares, widths)),
                     _mm512_maskz_compress_epi8(letters, halves), count);
        pieces += count;
        if (GN_LIKELY(ends)) {
            out->piece_count = (int)(pieces - out->pieces);
            out->shape.sizes[0] = ranks + 1;
            return before == (ranks + 1) * width ? at + (size_t)gn_lowest_bit(ends) : 0;
        }
        carried_gap = gaps >> 63;
        carried_plus = pluses >> 63;
    }
}

#endif
