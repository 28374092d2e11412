/* AVX-512 with byte permutes and compression, as from Ice Lake and Zen 4 on. Most boards fit one
 * vector. Tokens, which are bound by memory, and trios of ships are left to AVX2. */
#include "kernels.h"

#ifdef GN_HAS_AVX2

#include <immintrin.h>

#define TARGET                                                                                     \
    __attribute__((target(                                                                         \
        "avx512f,avx512bw,avx512dq,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define STEP static GN_ALWAYS_INLINE TARGET

/* Boards, as in vector_boards.h */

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
#define ODD_WORD(i) ((i) % 2 ? 0 : (i) + 1)
#define ORDINAL(i) ((i) + 1)

/* In memory, since compilers would rather build such vectors anew for each row. */
static const struct {
    uint8_t widths[128];    /* by character: how many squares it covers */
    uint8_t halves[64];     /* by a letter's low six bits: half the index of its Pin */
    uint8_t earlier[3][64]; /* the last byte of the word that is one, two and four words back */
    uint8_t interleave[64]; /* a square and a half for each of 16 pieces */
    uint8_t ordinals[64];
    uint8_t codes[64]; /* as 16-bit numbers: the odd ones, where 32 pieces have their codes */
} tables = {
    {SIXTY_FOUR(WIDTH, 0), SIXTY_FOUR(WIDTH, 64)},
    {SIXTY_FOUR(HALF, 64)},
    {{SIXTY_FOUR(BACK_8, 0)}, {SIXTY_FOUR(BACK_16, 0)}, {SIXTY_FOUR(BACK_32, 0)}},
    {SIXTY_FOUR(PIECE_BYTE, 0)},
    {SIXTY_FOUR(ORDINAL, 0)},
    {SIXTY_FOUR(ODD_WORD, 0)},
};

STEP __m512i load(const void *at)
{
    return _mm512_loadu_si512(at);
}

/* The sum of each byte and those before it, staying at 255. A product sums each word of eight. */
STEP __m512i running_sum(__m512i steps)
{
    __m512i sums = _mm512_mullo_epi64(steps, _mm512_set1_epi8(1));
    for (int i = 0; i < 3; i++) {
        sums = _mm512_adds_epu8(sums, _mm512_maskz_permutexvar_epi8(UINT64_MAX << (8 << i),
                                                                    load(tables.earlier[i]), sums));
    }
    return sums;
}

/* Writes 32 pieces, or all 64 if there are more, whatever their `count`. */
STEP void store_pieces(gn_placed *out, __m512i squares, __m512i halves, int count)
{
    __m512i picks = load(tables.interleave);
    for (int done = 0; done < 32 || done < count; done += 16) {
        __m512i narrow = _mm512_maskz_permutex2var_epi8(0x5555555555555555, squares, picks, halves);
        _mm512_storeu_si512(out + done, _mm512_mask_add_epi16(narrow, 0xAAAAAAAA, narrow, narrow));
        picks = _mm512_add_epi8(picks, _mm512_set1_epi8(16));
    }
}

static TARGET size_t skim(gn_text text, int width, bool has_promotions, gn_position *out)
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

/* The pieces are in the order of their squares, so they need only be spread out. */
static TARGET void lay_out_64(const gn_placed *pieces, int count, int16_t *squares)
{
    uint32_t present = _bzhi_u32(UINT32_MAX, (unsigned)count);
    __m512i halves[] = {_mm512_maskz_loadu_epi32((__mmask16)present, pieces),
                        _mm512_maskz_loadu_epi32((__mmask16)(present >> 16), pieces + 16)};
    __m512i bits = _mm512_setzero_si512();
    for (int i = 0; i < 2; i++) {
        /* A word has two pieces, and a rotation looks only at the lowest bits of its count. */
        unsigned wanted = present >> 16 * i;
        bits |= _mm512_maskz_rolv_epi64((__mmask8)_pext_u32(wanted, 0x5555), _mm512_set1_epi64(1),
                                        halves[i]) |
                _mm512_maskz_rolv_epi64((__mmask8)_pext_u32(wanted, 0xAAAA), _mm512_set1_epi64(1),
                                        _mm512_srli_epi64(halves[i], 32));
    }
    uint64_t occupied = (uint64_t)_mm512_reduce_or_epi64(bits);
    const __m512i empty = _mm512_set1_epi16(-1);
    __m512i places = load(tables.codes);
    for (int i = 0; i < 2; i++) {
        uint32_t half = (uint32_t)(occupied >> 32 * i);
        __m512i codes = _mm512_permutex2var_epi16(halves[0], places, halves[1]);
        _mm512_storeu_si512(squares + (ptrdiff_t)32 * i,
                            _mm512_mask_expand_epi16(empty, half, codes));
        places =
            _mm512_add_epi16(places, _mm512_set1_epi16((int16_t)(2 * __builtin_popcount(half))));
    }
}

/* Layouts */

STEP uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    __m512i others[(GN_SHIP_PLACEMENTS_MAX + 63) / 64];
    for (int w = 0; w < words; w++) {
        others[w] = _mm512_set1_epi64((int64_t)pairs.other_free[w]);
    }
    __m512i total = _mm512_setzero_si512();
    const uint64_t *apart = pairs.apart;
    uint64_t *weights = pairs.weights;
    for (int block = 0; block < pairs.blocks; block++, apart += pairs.stride, weights += GN_LANES) {
        __m512i found = _mm512_setzero_si512();
        for (ptrdiff_t w = 0; w < words; w++) {
            found += _mm512_popcnt_epi64(load(apart + w * GN_LANES) & others[w]);
        }
        found = _mm512_maskz_mov_epi64(((const uint8_t *)pairs.own_free)[block], found);
        _mm512_storeu_si512(weights, load(weights) + found);
        total += found;
    }
    return (uint64_t)_mm512_reduce_add_epi64(total);
}

static TARGET uint64_t count_pairs(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

/* The row */

static void read_tokens(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                        int count, int16_t *codes)
{
    gn_avx2_kernel.read_tokens(vocabulary, column, start, count, codes);
}

static uint64_t count_trios(const gn_trio *trio)
{
    return gn_avx2_kernel.count.trios(trio);
}

static bool is_supported(void)
{
    return gn_avx2_kernel.is_supported() && __builtin_cpu_supports("avx512bw") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vbmi") &&
           __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq");
}

const gn_kernel gn_avx512_kernel = {"avx512", is_supported, read_tokens,
                                    skim,     lay_out_64,   {count_pairs, count_trios}};

#endif
