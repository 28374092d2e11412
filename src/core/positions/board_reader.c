#include "board_reader.h"

#include <stdio.h>

static bool at_rank_end(const gn_parser *p)
{
    int c = gn_peek(p->text);
    bool takes_only_spaces = p->dialect->syntax == GN_SYNTAX_FEEN;
    return c == '/' || c == '[' ||
           (takes_only_spaces ? c == ' ' || c < 0 : gn_at_word_end(p->text));
}

static unsigned take_mark(gn_parser *p, unsigned mark)
{
    bool is_there =
        p->dialect->marks & mark && gn_take(&p->text, GN_MARK_SIGNS[gn_lowest_bit(mark)]);
    return is_there ? mark : 0;
}

/* Takes a piece or a wall. Each takes a byte of the text or more, so the lists cannot overflow. */
static bool take_square(gn_parser *p, int square)
{
    gn_position *position = p->position;
    gn_text start = p->text;
    unsigned marks = take_mark(p, GN_MIRRORED);
    int pin = gn_take_piece(p);
    if (pin >= 0) {
        position->pieces[position->piece_count++] = (gn_placed){(uint16_t)square, (int16_t)pin};
        marks |= take_mark(p, p->dialect->marks & GN_DERIVED ? GN_DERIVED : GN_PROMOTED);
    } else {
        p->text = start;
        marks = take_mark(p, GN_WALL);
    }
    if (marks) {
        position->marks[position->mark_count++] = (gn_placed){(uint16_t)square, (int16_t)marks};
    }
    return pin >= 0 || marks;
}

/* Reads one rank. It must have `*width` squares, unless that is 0: then it sets the width. */
static bool read_rank(gn_parser *p, int rank, int *width)
{
    char expected[64];
    const char *start = p->text.at;
    int squares = 0;
    do {
        if (gn_is_digit(gn_peek(p->text)) && gn_peek(p->text) != '0') {
            squares += gn_take_digits(&p->text);
        } else if (take_square(p, p->position->square_count + squares)) {
            squares++;
        } else {
            (void)snprintf(expected, sizeof expected, "a piece or a gap in rank %d from the top",
                           rank);
            return gn_unexpected(p, expected);
        }
        if (squares > GN_DIMENSION_MAX) {
            return gn_fail(p, "rank %d from the top is past the limit of %d squares", rank,
                           GN_DIMENSION_MAX);
        }
    } while (!at_rank_end(p));
    if (*width && squares != *width) {
        int size = (int)(p->text.at - start);
        return gn_fail(p, "rank %d from the top, '%.*s%s', has %d squares, not %d", rank,
                       size > 30 ? 30 : size, start, size > 30 ? "..." : "", squares, *width);
    }
    *width = squares;
    p->position->square_count += squares;
    return p->position->square_count <= GN_SQUARES_MAX ||
           gn_fail(p, "it is past the limit of %d squares", GN_SQUARES_MAX);
}

/* Whether the slash at the front leads to a pocket. Where a board may have any number of ranks,
 * a pocket must be empty, or else follow a chess board and not have eight pieces. */
static bool at_pocket(const gn_parser *p, int ranks, int width)
{
    if (!gn_is_open_ended(p->dialect)) {
        return ranks == p->dialect->side;
    }
    gn_parser ahead = *p;
    bool follows_chess = ranks == 8 && width == 8;
    int count = 0;
    ahead.text.at++;
    while (follows_chess && gn_take_piece(&ahead) >= 0) {
        count++;
    }
    return gn_at_word_end(ahead.text) && count != 8;
}

/* Reads ranks up to a "//" or the end of the board, and returns how many, or 0 for an error. */
static int read_layer(gn_parser *p, int ranks_before, int *width)
{
    for (int ranks = 1; ranks <= GN_DIMENSION_MAX; ranks++) {
        if (!read_rank(p, ranks_before + ranks, width)) {
            return 0;
        }
        if (gn_peek(p->text) != '/' || (p->dialect->has_layers ? gn_starts_with(p->text, "//")
                                                               : at_pocket(p, ranks, *width))) {
            return ranks;
        }
        p->text.at++;
    }
    return gn_fail(p, "it is past the limit of %d ranks", GN_DIMENSION_MAX);
}

bool gn_read_board(gn_parser *p)
{
    p->position->square_count = p->position->piece_count = 0;
    int width = p->dialect->side;
    int ranks = read_layer(p, 0, &width);
    if (!ranks) {
        return false;
    }
    if (ranks < p->dialect->side) {
        return gn_fail(p, "expected %d ranks, found %d", p->dialect->side, ranks);
    }
    int layers = 1;
    for (; p->dialect->has_layers && gn_starts_with(p->text, "//"); layers++) {
        p->text.at += 2;
        if (gn_peek(p->text) == '/') {
            return gn_fail(p, "it is past the limit of %d dimensions", GN_DIMENSIONS_MAX);
        }
        int more = read_layer(p, layers * ranks, &width);
        if (!more) {
            return false;
        }
        if (ranks < 2) {
            return gn_fail(p, "a layer needs at least two ranks");
        }
        if (more != ranks) {
            return gn_fail(p, "layer %d has %d ranks, not %d", layers + 1, more, ranks);
        }
    }
    if (layers > GN_DIMENSION_MAX) {
        return gn_fail(p, "it is past the limit of %d layers", GN_DIMENSION_MAX);
    }
    if (layers > 1) {
        p->position->shape = (gn_shape){3, {layers, ranks, width}};
    } else {
        p->position->shape = p->dialect->has_layers && ranks == 1 ? (gn_shape){1, {width}}
                                                                  : (gn_shape){2, {ranks, width}};
    }
    return true;
}
