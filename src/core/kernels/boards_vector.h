/* Plain boards with AVX2 and NEON. Every byte of a vector of text is classified at once. A
 * running sum of the squares that each byte covers gives each piece its square, and a shuffle
 * packs the pieces together. For a board of width 4:
 *
 *     text        k  2  r  /  1  +  P  2
 *     widths      1  2  1  0  1  0  1  2    the squares that the byte covers
 *     squares     1  3  4  4  5  5  6  8    their running sum: a piece is on this square less 1
 *     files       1  3  4  0  1  1  2  4    the same, but a slash subtracts the board's width
 *
 * So a rank has the right width if `files` is 0 at the slash that ends it.
 *
 * A file includes its instruction set's header, then this one, and defines the functions that
 * are only declared here. */
#ifndef GN_BOARDS_VECTOR_H
#define GN_BOARDS_VECTOR_H

#include "kernels.h"

/* Loads the bytes from `at` on, with zeros past the end. The text must have at least 16 bytes. */
VECTOR_INLINE bytes load_text(gn_text text, size_t at);

/* Gives each place the byte before it. The first place gets the last byte of `before`. */
VECTOR_INLINE bytes previous_bytes(bytes before, bytes items);

/* Fills a vector with the last byte of this one. */
VECTOR_INLINE bytes broadcast_last(bytes items);

/* Adds to `start` each step and all the steps before it. The sums wrap round at 256. */
VECTOR_INLINE bytes running_sum(bytes start, bytes steps);

/* Does the same for steps under 16, but a sum that would pass 255 stays there. */
VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps);

/* Turns a mask into a number with one bit for each byte. The first byte gives the lowest bit. */
VECTOR_INLINE uint32_t to_bitmask(bytes condition);

/* Appends a piece for each bit of `wanted`, from its square and half its Pin's index, and
 * returns the new end of the list. It may overwrite up to eight entries past that end. */
VECTOR_INLINE gn_placed *pack_pieces(gn_placed *out, bytes squares, bytes halves, uint32_t wanted);

VECTOR_INLINE size_t read_plain_board(gn_text text, int width, bool has_promotions,
                                      gn_position *out)
{
    char padded[16] = {0};
    if (gn_size(text) < sizeof padded) {
        gn_copy_short(padded, text.at, gn_size(text));
        text = gn_text_of(padded, sizeof padded);
    }
    gn_placed *pieces = out->pieces;
    int slashes = 0;
    /* These four carry over from one vector to the next. */
    bytes squares = zeros();
    bytes files = zeros();
    bytes gaps = zeros();
    bytes pluses = zeros();
    for (size_t at = 0;; at += sizeof(bytes)) {
        assert(at <= gn_size(text)); /* the zeros past the text end the board */
        bytes chars = load_text(text, at);
        bytes is_piece = is_at_most(piece_types(chars), GN_PIN_TYPES - 1);
        bytes is_gap = is_at_most(minus(chars, '1'), '9' - '1');
        bytes is_slash = is_equal(chars, '/');
        bytes is_plus = has_promotions ? is_equal(chars, '+') : zeros();
        bytes promoted = previous_bytes(pluses, is_plus);
        bytes widths = subtract_bytes(bit_and(is_gap, minus(chars, '0')), is_piece);
        bytes steps = subtract_bytes(widths, only_bits(is_slash, (uint8_t)width));
        squares = saturating_sum(broadcast_last(squares), widths);
        files = running_sum(broadcast_last(files), steps);
        bytes is_in_board = bit_or(bit_or(is_piece, is_gap), bit_or(is_plus, is_slash));
        /* A fault is a gap of two digits, a + without a piece, or a rank of the wrong width. */
        bytes faults =
            bit_or3(bit_and(is_gap, previous_bytes(gaps, is_gap)), bit_and_not(promoted, is_piece),
                    bit_and_not(is_slash, is_equal(files, 0)));
        gaps = is_gap;
        pluses = is_plus;

        uint32_t ends = to_bitmask(is_equal(is_in_board, 0));
        /* The bits up to and including the first end: 0101000 gives 0001111, and 0 gives all. */
        uint32_t relevant = ends ^ (ends - 1);
        if (to_bitmask(faults) & relevant) {
            return 0;
        }
        bytes halves = subtract_bytes(half_pin_indices(chars), promoted);
        pieces = pack_pieces(pieces, add_bytes(squares, is_piece), halves,
                             to_bitmask(is_piece) & relevant);
        slashes += count_bits(to_bitmask(is_slash) & relevant);
        if (ends) {
            int end = gn_lowest_bit(ends);
            out->piece_count = (int)(pieces - out->pieces);
            out->shape.sizes[0] = slashes + 1;
            uint8_t sums[sizeof squares];
            memcpy(sums, &squares, sizeof sums);
            /* A sum of 255 may stand for any larger one, so it proves nothing. */
            bool is_full = sums[end] == (slashes + 1) * width && sums[end] < UINT8_MAX;
            return GN_LIKELY(is_full) ? at + (size_t)end : 0;
        }
    }
}

#endif
