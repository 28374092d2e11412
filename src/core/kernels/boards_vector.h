/* Boards in vectors. Every byte of the text is classified at once, a running sum of their widths
 * gives each piece its square, and a shuffle packs the pieces together.
 *
 * A file includes its instruction set's header, then this one, and defines the functions that are
 * only declared here. */
#ifndef GN_BOARDS_VECTOR_H
#define GN_BOARDS_VECTOR_H

#include "kernels.h"

VECTOR_INLINE bytes load_text(gn_text text, size_t at);
VECTOR_INLINE bytes after(bytes before, bytes vector);
VECTOR_INLINE bytes last_of(bytes vector);
VECTOR_INLINE bytes running_sum(bytes start, bytes steps);
VECTOR_INLINE bytes saturating_sum(bytes start, bytes steps);
VECTOR_INLINE uint32_t bits_of(bytes condition);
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
    bytes squares = {0}; /* up to and including each byte */
    bytes files = {0};   /* the same, less a rank for each slash: so 0 at each */
    bytes gaps = {0};
    int slashes = 0;
    bytes pluses = {0};
    for (size_t at = 0;; at += sizeof(bytes)) {
        bytes b = load_text(text, at);
        bytes type = (b | 0x20) - 'a';
        bytes is_piece = at_most(type, GN_PIN_TYPES - 1);
        bytes is_gap = at_most(b - '1', 8);
        bytes is_slash = is(b, '/');
        bytes is_plus = has_promotions ? is(b, '+') : (bytes){0};
        bytes promoted = after(pluses, is_plus);
        bytes widths = (is_gap & (b - '0')) - is_piece;
        squares = saturating_sum(last_of(squares), widths);
        files = running_sum(last_of(files), widths - (is_slash & (uint8_t)width));
        bytes goes_on = is_piece | is_gap | is_plus | is_slash;
        bytes faults =
            (is_gap & after(gaps, is_gap)) | (promoted & ~is_piece) | (is_slash & ~is(files, 0));
        gaps = is_gap;
        pluses = is_plus;

        uint32_t ends = bits_of(~goes_on);
        uint32_t seen = ends ^ (ends - 1); /* up to and including the first */
        if (bits_of(faults) & seen) {
            return 0;
        }
        /* Half of a Pin's index fits a byte, and no piece here is terminal. */
        bytes thrice = type + type + type;
        bytes halves = thrice + thrice + (is(b & 0x20, 0x20) & 3) + GN_NORMAL - promoted;
        pieces = pack_pieces(pieces, squares + is_piece, halves, bits_of(is_piece) & seen);
        slashes += __builtin_popcount(bits_of(is_slash) & seen);
        if (ends) {
            int end = gn_lowest_bit(ends);
            out->piece_count = (int)(pieces - out->pieces);
            out->shape.sizes[0] = slashes + 1;
            bool is_full = squares[end] == (slashes + 1) * width && squares[end] < 255;
            return GN_LIKELY(is_full) ? at + (size_t)end : 0;
        }
    }
}

#endif
