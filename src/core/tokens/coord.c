/* The vocabulary of squares: "2 9", labels such as "B9", and square numbers. */
#include "coord.h"

#include "lenient.h"

/* Consumes a row or a column, "1" to "10", and returns it. Returns 0 if none comes next. */
static inline int take_coordinate(gn_text *text)
{
    int digit = gn_peek(*text) - '0';
    if (digit < 1 || digit > 9) {
        return 0;
    }
    text->at++;
    return digit == 1 && gn_take(text, '0') ? 10 : digit;
}

static size_t put_coordinate(int coordinate, char *out)
{
    size_t size = 0;
    if (coordinate == 10) {
        out[size++] = '1';
    }
    out[size++] = (char)('0' + coordinate % 10);
    return size;
}

static int index_of_row_col(int row, int col)
{
    return gn_is_on_board(row) && gn_is_on_board(col) ? gn_coord_index(row, col) : GN_INVALID_COORD;
}

static int parse(gn_text text)
{
    int row = take_coordinate(&text);
    int col = gn_take(&text, ' ') ? take_coordinate(&text) : 0;
    return text.at == text.end ? index_of_row_col(row, col) : GN_INVALID_COORD;
}

static size_t format(int index, char *out)
{
    size_t size = put_coordinate(gn_coord_row(index), out);
    out[size++] = ' ';
    return size + put_coordinate(gn_coord_col(index), out + size);
}

static int index_of_label(int lettered, int numbered, gn_letter letter)
{
    int index = letter == GN_LETTER_COL ? index_of_row_col(numbered, lettered)
                                        : index_of_row_col(lettered, numbered);
    return index >= 0 && letter == GN_LETTER_UNKNOWN ? GN_AMBIGUOUS_LABEL : index;
}

static int parse_label(gn_text text, gn_letter letter)
{
    if (text.at == text.end) {
        return GN_INVALID_COORD;
    }
    int lettered = *text.at++ - 'A' + 1;
    int numbered = take_coordinate(&text);
    return text.at == text.end ? index_of_label(lettered, numbered, letter) : GN_INVALID_COORD;
}

size_t gn_format_label(int index, gn_letter letter, char *out)
{
    assert(letter != GN_LETTER_UNKNOWN);
    int row = gn_coord_row(index);
    int col = gn_coord_col(index);
    out[0] = (char)('A' + (letter == GN_LETTER_ROW ? row : col) - 1);
    return 1 + put_coordinate(letter == GN_LETTER_ROW ? col : row, out + 1);
}

static int take_label(gn_text *folded, gn_letter letter)
{
    int lettered = (int)gn_alphabet_place(*folded->at++) + 1;
    gn_take_separator(folded, "-");
    return index_of_label(lettered, gn_take_number(folded), letter);
}

/* Consumes the rest of a label that has its number first, such as the "-b" of "7-b", and returns
 * the letter's place from 1. The letter must stand alone, so that "4-Jun" and "1e5" are no labels.
 * Otherwise this consumes nothing and returns 0. */
static int take_closing_letter(gn_text *folded)
{
    gn_text rest = *folded;
    gn_take_separator(&rest, "-");
    if (!gn_is_letter(gn_peek(rest))) {
        return 0;
    }
    int lettered = (int)gn_alphabet_place(*rest.at++) + 1;
    if (gn_is_letter(gn_peek(rest)) || gn_is_digit(gn_peek(rest))) {
        return 0;
    }
    *folded = rest;
    return lettered;
}

/* Consumes a square that starts with a number: a row and a column, or a label such as "7b". */
static int take_number_first(gn_text *folded, gn_letter letter)
{
    int number = gn_take_number(folded);
    int lettered = take_closing_letter(folded);
    if (lettered) {
        return index_of_label(lettered, number, letter);
    }
    if (!gn_take_separator(folded, ",;")) {
        return GN_INVALID_COORD;
    }
    return index_of_row_col(number, gn_take_number(folded));
}

static int scan(gn_text *folded, gn_letter letter)
{
    char closing = gn_take_opening(folded);
    int code = gn_is_letter(gn_peek(*folded)) ? take_label(folded, letter)
                                              : take_number_first(folded, letter);
    return gn_take_closing(folded, closing) ? code : GN_INVALID_COORD;
}

static int index_of_square(int64_t square)
{
    return square >= 1 && square <= GN_COORD_COUNT ? (int)square - 1 : GN_INVALID_SQUARE_NUMBER;
}

static const gn_numbering numberings[] = {
    {"square", index_of_square, "a square number from 1 to 100"},
    {NULL, NULL, NULL},
};

const gn_numbering *const gn_square_numbers = &numberings[0];

const gn_vocabulary gn_coords = {
    .noun = "coord",
    .count = GN_COORD_COUNT,
    .invalid = GN_INVALID_COORD,
    .expected = "a row and a column 1-10, as in '2 9'",
    .pattern = "(10|[1-9]) (10|[1-9])",
    .example = "2 9",
    .parse = parse,
    .format = format,
    .scan = scan,
    .parse_label = parse_label,
    .numberings = numberings,
    .number_meanings = "a number could be a square, an index, or a row and a column",
    .separator = ", ",
};
