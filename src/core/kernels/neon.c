#include "kernels.h"

#ifdef GN_HAS_NEON

#include <arm_neon.h>

#include "shuffles.h"

#define STEP static GN_ALWAYS_INLINE
#define ENTRY static

/* Tokens */

enum {
    LANES = 4
};

typedef int32_t lanes __attribute__((vector_size(16)));
typedef uint32_t unsigned_lanes __attribute__((vector_size(16)));
typedef uint8_t bytes __attribute__((vector_size(16)));

typedef struct {
    lanes size, head, middle, tail;
} tokens;

STEP uint8x16_t load(const void *at)
{
    return vld1q_u8(at);
}

/* Of large offsets, the low halves. */
STEP lanes load_offsets(const char *at, size_t width)
{
    return width == 4 ? (lanes)load(at)
                      : (lanes)vuzp1q_u32((uint32x4_t)load(at), (uint32x4_t)load(at + 16));
}

/* The four ends of four rows, less `first`. One that does not fit 32 bits becomes the largest. */
STEP unsigned_lanes load_ends(const char *offsets, size_t width, uint64_t first)
{
    if (width == 4) {
        return (unsigned_lanes)load(offsets + 4) - (uint32_t)first;
    }
    uint64x2_t low = vsubq_u64((uint64x2_t)load(offsets + 8), vdupq_n_u64(first));
    uint64x2_t high = vsubq_u64((uint64x2_t)load(offsets + 24), vdupq_n_u64(first));
    return (unsigned_lanes)vqmovn_high_u64(vqmovn_u64(low), high);
}

/* The four rows must share a load of 16 bytes. There is no tail. */
STEP tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    if (first > column->data_size - 16) {
        return (tokens){.size = {0}};
    }
    gn_prefetch_ahead(column->data + first);
    uint8x16_t window = load(column->data + first);
    unsigned_lanes end = load_ends(offsets, width, first);
    unsigned_lanes begin = (unsigned_lanes)vextq_u32(vdupq_n_u32(0), (uint32x4_t)end, 3);
    unsigned_lanes picks = begin * 0x01010101;
    return (tokens){
        .size = (lanes)vqsubq_u32((uint32x4_t)end, (uint32x4_t)begin) & (end <= 16),
        .head = (lanes)vqtbl1q_u8(window, (uint8x16_t)(picks + 0x03020100)),
        .middle = (lanes)vqtbl1q_u8(window, (uint8x16_t)(picks + 0x07060504)),
    };
}

/* words[i] gets word i of the 16 bytes at each row. */
STEP void load_rows(const char *const rows[LANES], lanes words[4])
{
    uint32x4x2_t ab = vzipq_u32((uint32x4_t)load(rows[0]), (uint32x4_t)load(rows[1]));
    uint32x4x2_t cd = vzipq_u32((uint32x4_t)load(rows[2]), (uint32x4_t)load(rows[3]));
    for (size_t i = 0; i < 2; i++) {
        words[2 * i] = (lanes)vzip1q_u64((uint64x2_t)ab.val[i], (uint64x2_t)cd.val[i]);
        words[2 * i + 1] = (lanes)vzip2q_u64((uint64x2_t)ab.val[i], (uint64x2_t)cd.val[i]);
    }
}

STEP void store_codes(int16_t *out, lanes codes)
{
    vst1_s16(out, vmovn_s32((int32x4_t)codes));
}

/* planes[i] gets byte i of every lane. */
STEP void to_planes(const lanes words[4], bytes planes[4])
{
    uint8x16x2_t ab = vuzpq_u8((uint8x16_t)words[0], (uint8x16_t)words[1]);
    uint8x16x2_t cd = vuzpq_u8((uint8x16_t)words[2], (uint8x16_t)words[3]);
    for (size_t i = 0; i < 2; i++) {
        planes[i] = (bytes)vuzp1q_u8(ab.val[i], cd.val[i]);
        planes[i + 2] = (bytes)vuzp2q_u8(ab.val[i], cd.val[i]);
    }
}

STEP void store_planes(int16_t *out, bytes low, bytes high)
{
    vst2q_u8((uint8_t *)out, ((uint8x16x2_t){{(uint8x16_t)low, (uint8x16_t)high}}));
}

STEP bytes larger(bytes a, bytes b)
{
    return (bytes)vmaxq_u8((uint8x16_t)a, (uint8x16_t)b);
}

STEP lanes clamp_size(lanes size)
{
    return (lanes)vminq_u32((uint32x4_t)size, vdupq_n_u32(17));
}

/* table[index], and garbage for an index past 15. */
STEP bytes pick_bytes(const uint8_t table[16], bytes index)
{
    return (bytes)vqtbl1q_u8(load(table), (uint8x16_t)index);
}

STEP lanes pick_word(const int32_t table[16], lanes index)
{
    uint8x16x4_t words = {{load(table), load(table + 4), load(table + 8), load(table + 12)}};
    return (lanes)vqtbl4q_u8(words, (uint8x16_t)((unsigned_lanes)index * 0x04040404 + 0x03020100));
}

/* Boards */

/* The bytes from `at` on, and zeros past the end, of a text of at least 16. */
STEP bytes load_text(gn_text text, size_t at)
{
    size_t start = GN_MIN(at, gn_size(text) - 16);
    return (bytes)vqtbl1q_u8(load(text.at + start), load(gn_shift_down + (at - start)));
}

/* For each byte of a vector, the one before it. */
STEP bytes after(bytes before, bytes vector)
{
    return (bytes)vextq_u8((uint8x16_t)before, (uint8x16_t)vector, 15);
}

STEP bytes last_of(bytes vector)
{
    return (bytes)vdupq_laneq_u8((uint8x16_t)vector, 15);
}

STEP bytes running_sum(bytes start, bytes steps)
{
    const uint8x16_t zeros = vdupq_n_u8(0);
    uint8x16_t sums = (uint8x16_t)steps;
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 15));
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 14));
    sums = vaddq_u8(sums, vextq_u8(zeros, sums, 12));
    return start + (bytes)vaddq_u8(sums, vextq_u8(zeros, sums, 8));
}

/* The same for steps under 16, with sums that stay at 255. */
STEP bytes saturating_sum(bytes start, bytes steps)
{
    return (bytes)vqaddq_u8((uint8x16_t)start, (uint8x16_t)running_sum((bytes){0}, steps));
}

STEP uint32_t bits_of(bytes condition)
{
    const bytes weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t bits = (uint8x16_t)(condition & weights);
    return vaddvq_u16((uint16x8_t)vzip1q_u8(bits, vextq_u8(bits, bits, 8)));
}

/* Appends a piece for each bit of `wanted`, and scribbles on up to eight more. */
STEP gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted)
{
    for (int group = 0; group < 2; group++, wanted >>= 8) {
        uint8x8_t places =
            vadd_u8(vcreate_u8(gn_set_places[wanted & 0xFF]), vdup_n_u8((uint8_t)(8 * group)));
        uint16x8x2_t pieces = {{vmovl_u8(vqtbl1_u8((uint8x16_t)squares, places)),
                                vshll_n_u8(vqtbl1_u8((uint8x16_t)halves, places), 1)}};
        vst2q_u16((uint16_t *)out, pieces);
        out += __builtin_popcount(wanted & 0xFF);
    }
    return out;
}

#include "vector_boards.h"

/* Layouts */

static GN_ALWAYS_INLINE uint64_t count_pairs_of(const gn_pairs *given, int words)
{
    const gn_pairs pairs = *given;
    uint64x2_t total = vdupq_n_u64(0);
    for (int block = 0; block < pairs.blocks; block++) {
        const uint64_t *apart = pairs.apart + (size_t)block * pairs.stride;
        uint64_t *weights = pairs.weights + (ptrdiff_t)block * GN_LANES;
        uint64x2_t own = vdupq_n_u64(gn_free_in_block(&pairs, block));
        GN_UNROLL_ALL
        for (int lane = 0; lane < GN_LANES; lane += 2) {
            uint8x16_t sums = vdupq_n_u8(0);
            for (int w = 0; w < words; w++) {
                uint64x2_t beside =
                    vld1q_u64(&apart[w * GN_LANES + lane]) & vld1q_dup_u64(&pairs.other_free[w]);
                sums += vcntq_u8(vreinterpretq_u8_u64(beside));
            }
            uint64x2_t found = vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(sums))) &
                               vtstq_u64(own, (uint64x2_t){1U << lane, 2U << lane});
            vst1q_u64(weights + lane, vld1q_u64(weights + lane) + found);
            total += found;
        }
    }
    return vaddvq_u64(total);
}

static uint64_t count_pairs(const gn_pairs *pairs)
{
    return GN_BY_WORDS(count_pairs_of, pairs);
}

typedef uint64_t chunk __attribute__((vector_size(16)));

#include "vector_trios.h"

const gn_kernel gn_neon_kernel = {"neon", NULL, read_tokens,
                                  skim,   NULL, {count_pairs, count_trios}};

#endif
