#include "squares.h"

/* These two take a small letter or a number, and return its place from 0, or -1 unless that is
 * below `count`. */

static int take_letter(gn_text *text, int count)
{
    int place = gn_peek(*text) - 'a';
    bool fits = place >= 0 && place < GN_MIN(count, 26);
    text->at += fits;
    return fits ? place : -1;
}

static int take_number(gn_text *text, int count)
{
    int number = gn_take_number(text);
    return number >= 1 && number <= count ? number - 1 : -1;
}

int gn_take_chess_square(const gn_shape *shape, gn_text *text)
{
    int file = shape->dimensions == 2 ? take_letter(text, shape->sizes[1]) : -1;
    int rank = file < 0 ? -1 : take_number(text, shape->sizes[0]);
    return rank < 0 ? GN_ABSENT : (shape->sizes[0] - 1 - rank) * shape->sizes[1] + file;
}

int gn_take_shogi_square(const gn_shape *shape, gn_text *text)
{
    int file = shape->dimensions == 2 ? take_number(text, shape->sizes[1]) : -1;
    int rank = file < 0 ? -1 : take_letter(text, shape->sizes[0]);
    return rank < 0 ? GN_ABSENT : (rank + 1) * shape->sizes[1] - 1 - file;
}

int gn_read_square(const gn_shape *shape, gn_text text)
{
    int square =
        (gn_is_digit(gn_peek(text)) ? gn_take_shogi_square : gn_take_chess_square)(shape, &text);
    return text.at == text.end ? square : GN_ABSENT;
}

size_t gn_format_square(const gn_shape *shape, int square, bool is_shogi, char *out)
{
    int row = square / gn_width(shape);
    int column = square % gn_width(shape);
    if (shape->dimensions != 2 || (is_shogi ? row : column) >= 26) {
        return 0;
    }
    size_t digits =
        gn_put_digits(is_shogi ? shape->sizes[1] - column : shape->sizes[0] - row, out + !is_shogi);
    out[is_shogi ? digits : 0] = (char)('a' + (is_shogi ? row : column));
    return digits + 1;
}
