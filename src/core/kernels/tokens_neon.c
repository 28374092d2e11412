/* Tokens with NEON: the loads and shuffles that tokens_vector.h asks for. */
#include "neon.h"

#ifdef GN_HAS_NEON

#include "tokens_vector.h"

VECTOR_INLINE lanes load_offsets(const char *at, size_t width)
{
    return width == 4 ? (lanes)load(at)
                      : (lanes)vuzp1q_u32((uint32x4_t)load(at), (uint32x4_t)load(at + 16));
}

/* Gives where each row ends, counted from the start of its group of four. The offsets 20, 21,
 * 23, 24 and 27 give 1, 3, 4 and 7. An end that does not fit 32 bits becomes the largest number. */
VECTOR_INLINE as_lanes load_ends(const char *offsets, size_t width, uint64_t first)
{
    if (width == 4) {
        return (as_lanes)load(offsets + 4) - (uint32_t)first;
    }
    uint64x2_t low = vsubq_u64((uint64x2_t)load(offsets + 8), vdupq_n_u64(first));
    uint64x2_t high = vsubq_u64((uint64x2_t)load(offsets + 24), vdupq_n_u64(first));
    return (as_lanes)vqmovn_high_u64(vqmovn_u64(low), high);
}

/* Each row begins where the one before it ends, so shifting the ends 1, 3, 4, 7 by a lane gives
 * the beginnings 0, 1, 3, 4. Each beginning is copied to all four bytes of its lane, to make a
 * shuffle. */
VECTOR_INLINE tokens load_short_tokens(const gn_column *column, const char *offsets, size_t width)
{
    uint64_t first = gn_load(offsets, width);
    if (first > column->data_size - WINDOW_SIZE) {
        return (tokens){.size = {0}};
    }
    gn_prefetch_ahead(column->data + first);
    uint8x16_t window = load(column->data + first);
    as_lanes end = load_ends(offsets, width, first);
    as_lanes begin = (as_lanes)vextq_u32(vdupq_n_u32(0), (uint32x4_t)end, 3);
    as_lanes picks = begin * 0x01010101;
    return (tokens){
        .size = bit_and((lanes)vqsubq_u32((uint32x4_t)end, (uint32x4_t)begin),
                        (lanes)(end <= WINDOW_SIZE)),
        .head = (lanes)vqtbl1q_u8(window, (uint8x16_t)(picks + HEAD_BYTES)),
        .middle = (lanes)vqtbl1q_u8(window, (uint8x16_t)(picks + MIDDLE_BYTES)),
    };
}

VECTOR_INLINE void load_rows(const char *const rows[LANES], lanes words[4])
{
    uint32x4x2_t ab = vzipq_u32((uint32x4_t)load(rows[0]), (uint32x4_t)load(rows[1]));
    uint32x4x2_t cd = vzipq_u32((uint32x4_t)load(rows[2]), (uint32x4_t)load(rows[3]));
    for (size_t i = 0; i < 2; i++) {
        words[2 * i] = (lanes)vzip1q_u64((uint64x2_t)ab.val[i], (uint64x2_t)cd.val[i]);
        words[2 * i + 1] = (lanes)vzip2q_u64((uint64x2_t)ab.val[i], (uint64x2_t)cd.val[i]);
    }
}

VECTOR_INLINE void store_codes(int16_t *out, lanes codes)
{
    vst1_s16(out, vmovn_s32((int32x4_t)codes));
}

/* Unzipping parts the even bytes from the odd ones. Done twice, it sorts bytes by their place in
 * a lane: abcd efgh gives aceg and bdfh, and those give ae, cg, bf and dh. */
VECTOR_INLINE void to_planes(const lanes words[4], bytes out[4])
{
    uint8x16x2_t ab = vuzpq_u8((uint8x16_t)words[0], (uint8x16_t)words[1]);
    uint8x16x2_t cd = vuzpq_u8((uint8x16_t)words[2], (uint8x16_t)words[3]);
    for (size_t i = 0; i < 2; i++) {
        out[i] = (bytes)vuzp1q_u8(ab.val[i], cd.val[i]);
        out[i + 2] = (bytes)vuzp2q_u8(ab.val[i], cd.val[i]);
    }
}

VECTOR_INLINE void store_planes(int16_t *out, bytes low, bytes high)
{
    vst2q_u8((uint8_t *)out, ((uint8x16x2_t){{(uint8x16_t)low, (uint8x16_t)high}}));
}

VECTOR_INLINE lanes clamp_size(lanes size)
{
    return (lanes)vminq_u32((uint32x4_t)size, vdupq_n_u32(PAST_WINDOW));
}

VECTOR_INLINE bytes look_up_bytes(const uint8_t table[16], bytes index)
{
    return (bytes)vqtbl1q_u8(load(table), (uint8x16_t)index);
}

/* The table is looked up by bytes. The index 2 becomes 0x0B0A0908, which picks bytes 8 to 11. */
VECTOR_INLINE lanes look_up_words(const int32_t table[16], lanes index)
{
    uint8x16x4_t words = {{load(table), load(table + 4), load(table + 8), load(table + 12)}};
    return (lanes)vqtbl4q_u8(words, (uint8x16_t)((as_lanes)index * 0x04040404 + HEAD_BYTES));
}

VECTOR_TARGET void gn_read_tokens_neon(const gn_vocabulary *vocabulary, const gn_column *column,
                                       int64_t start, int count, int16_t *codes)
{
    read_tokens(vocabulary, column, start, count, codes);
}

#endif
