/* Geometry on sets of squares. Square (row, col), counted from 0, is bit 10 * row + col. */
#include "square_set.h"

enum {
    SIDE = GN_BOARD_SIDE
};

/* Returns the squares in the first `count` columns of the board. */
static gn_bits left_columns(int count)
{
    const uint64_t five_rows = 0x10040100401; /* bits 0, 10, 20, 30 and 40 */
    gn_bits half = {five_rows * (((uint64_t)1 << count) - 1), 0};
    return gn_or(half, gn_shift_bits(half, 5 * SIDE));
}

gn_bits gn_shift_squares(gn_bits squares, int64_t rows, int64_t cols)
{
    if (rows <= -SIDE || rows >= SIDE || cols <= -SIDE || cols >= SIDE) {
        return (gn_bits){0};
    }
    gn_bits staying = cols >= 0 ? gn_and(squares, left_columns(SIDE - (int)cols))
                                : gn_minus(squares, left_columns((int)-cols));
    return gn_and(gn_shift_bits(staying, (int)(rows * SIDE + cols)), gn_bits_below(GN_COORD_COUNT));
}

gn_bits gn_neighbors(gn_bits squares, bool diagonal)
{
    gn_bits beside = gn_or(gn_shift_squares(squares, 0, -1), gn_shift_squares(squares, 0, 1));
    gn_bits row = diagonal ? gn_or(squares, beside) : squares;
    return gn_minus(gn_or(beside, gn_or(gn_shift_squares(row, -1, 0), gn_shift_squares(row, 1, 0))),
                    squares);
}

/* A shape moved to the top left, with the size of the box around it. */
typedef struct {
    gn_bits cells;
    int height;
    int width;
} boxed_shape;

static boxed_shape box_shape(gn_bits shape)
{
    if (!gn_any(shape)) {
        return (boxed_shape){shape, 0, 0};
    }
    int top = SIDE;
    int bottom = 0;
    int left = SIDE;
    int right = 0;
    for (gn_bits rest = shape; gn_any(rest);) {
        int index = gn_pop_lowest(&rest);
        int col = index % SIDE;
        bottom = index / SIDE;
        top = bottom < top ? bottom : top;
        left = col < left ? col : left;
        right = col > right ? col : right;
    }
    return (boxed_shape){gn_shift_bits(shape, -(top * SIDE + left)), bottom - top + 1,
                         right - left + 1};
}

gn_bits gn_at_top_left(gn_bits shape)
{
    return box_shape(shape).cells;
}

static gn_bits rotate_clockwise(gn_bits shape)
{
    gn_bits result = {0};
    while (gn_any(shape)) {
        int index = gn_pop_lowest(&shape);
        result = gn_or(result, gn_single_bit(index % SIDE * SIDE + (SIDE - 1 - index / SIDE)));
    }
    return gn_at_top_left(result);
}

int gn_rotations(gn_bits shape, gn_bits out[4])
{
    int count = 0;
    shape = gn_at_top_left(shape);
    do {
        out[count++] = shape;
        shape = rotate_clockwise(shape);
    } while (count < 4 && gn_any(gn_xor(shape, out[0])));
    return count;
}

/* The origin of a placement is the square under the top left corner of the shape's box. This
 * returns the origins at which the shape covers one of `squares`. */

static gn_bits origins_covering(gn_bits cells, gn_bits squares)
{
    gn_bits origins = {0};
    while (gn_any(cells)) {
        origins = gn_or(origins, gn_shift_bits(squares, -gn_pop_lowest(&cells)));
    }
    return origins; /* This may include origins at which the box does not fit the board. */
}

/* Returns the origins at which the shape fits the board and covers nothing in `avoid`. */
static gn_bits free_origins(boxed_shape shape, gn_bits avoid)
{
    if (!gn_any(shape.cells)) {
        return shape.cells;
    }
    gn_bits fitting = gn_and(left_columns(SIDE + 1 - shape.width),
                             gn_bits_below((SIDE + 1 - shape.height) * SIDE));
    return gn_minus(fitting, origins_covering(shape.cells, avoid));
}

int gn_placements(gn_bits shape, gn_bits avoid, gn_bits out[GN_COORD_COUNT])
{
    boxed_shape box = box_shape(shape);
    int count = 0;
    for (gn_bits origins = free_origins(box, avoid); gn_any(origins);) {
        out[count++] = gn_shift_bits(box.cells, gn_pop_lowest(&origins));
    }
    return count;
}

/* Returns the origins at which the shape touches one of `squares` without covering that one. */
static gn_bits origins_beside(gn_bits cells, gn_bits squares)
{
    gn_bits origins = {0};
    while (gn_any(squares)) {
        gn_bits square = gn_single_bit(gn_pop_lowest(&squares));
        gn_bits near = origins_covering(cells, gn_neighbors(square, true));
        origins = gn_or(origins, gn_minus(near, origins_covering(cells, square)));
    }
    return origins;
}

void gn_density_add(gn_density *density, gn_bits shape, gn_bits avoid, gn_bits hits)
{
    boxed_shape box = box_shape(shape);
    gn_bits origins = free_origins(box, avoid);
    if (gn_any(hits)) {
        origins = gn_and(origins, origins_covering(box.cells, hits));
    }
    if (density->is_apart) {
        origins = gn_minus(origins, origins_beside(box.cells, hits));
    }
    while (gn_any(box.cells)) {
        gn_bits carry = gn_minus(gn_shift_bits(origins, gn_pop_lowest(&box.cells)), hits);
        int plane = 0;
        for (; plane < density->used || (gn_any(carry) && plane < 64); plane++) {
            gn_bits before = density->planes[plane];
            density->planes[plane] = gn_xor(before, carry);
            carry = gn_and(before, carry);
        }
        density->used = plane;
    }
}

/* Moves bit i of a byte to the lowest bit of byte i of a word. The product copies the byte eight
 * times, the mask keeps bit i of copy i, and adding 0x7F carries any kept bit to the top of its
 * byte. */
static uint64_t bits_to_bytes(uint64_t byte)
{
    uint64_t picked = (byte * 0x0101010101010101U) & 0x8040201008040201U;
    return (picked + 0x7F7F7F7F7F7F7F7FU) >> 7 & 0x0101010101010101U;
}

void gn_density_counts(const gn_density *density, uint64_t out[GN_COORD_COUNT])
{
    memset(out, 0, GN_COORD_COUNT * sizeof *out);
    /* Each step transposes eight planes of eight squares, which gives one byte of each of eight
     * counts. */
    for (int first = 0; first < density->used; first += 8) {
        for (int square = 0; square < GN_COORD_COUNT; square += 8) {
            uint64_t bytes = 0;
            for (int k = 0; k < 8 && first + k < density->used; k++) {
                bytes |=
                    bits_to_bytes(gn_shift_bits(density->planes[first + k], -square).low & 0xFF)
                    << k;
            }
            for (int i = 0; i < 8 && square + i < GN_COORD_COUNT; i++) {
                out[square + i] |= (bytes >> 8 * i & 0xFF) << first;
            }
        }
    }
}
