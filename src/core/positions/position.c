#include "position.h"

#include <stdarg.h>
#include <stdio.h>

const char *const gn_dialect_names[GN_DIALECT_COUNT + 1] = {
    [GN_FEEN] = "feen", [GN_SFEN] = "sfen", [GN_FEN] = "fen", [GN_FAIRY] = "fairy", NULL,
};

typedef struct reader reader;

typedef struct {
    const char *prefixes; /* the states that a piece may have */
    const char *dropped;  /* marks after a piece that a Pin cannot keep */
    const char *walls;
    bool is_loose; /* fields may be joined by any white space or by _, not just a space */
    char turns[3]; /* the second player's letter, then two for the first's */
    int side;      /* of the board, or 0 for any size */
    bool has_terminals;
    bool has_layers; /* 1 to 3 dimensions, and not always 2 */
    bool has_ninth_rank;
    bool (*read_rest)(reader *); /* what follows the board */
} rules;

struct reader {
    const rules *rules;
    gn_text text;
    gn_position *position;
    const char *field;
    char *complaint; /* NULL if only the verdict is wanted */
};

/* Faults */

GN_PRINTF(2, 3) static bool fail(const reader *r, const char *format, ...)
{
    if (r->complaint) {
        int size = snprintf(r->complaint, GN_COMPLAINT_MAX, "%s: ", r->field);
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(r->complaint + size, GN_COMPLAINT_MAX - (size_t)size, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool unexpected(const reader *r, const char *expected)
{
    gn_text rest = r->text;
    if (rest.at == rest.end) {
        return fail(r, "expected %s, but the text ends", expected);
    }
    unsigned found = gn_take_character(&rest);
    if (found >= ' ' && found <= '~') {
        return fail(r, "expected %s, found '%c'", expected, (char)found);
    }
    return fail(r, "expected %s, found U+%04X", expected, found);
}

/* Tokens */

static bool at_joiner(const reader *r)
{
    int c = gn_peek(r->text);
    return c == ' ' || (r->rules->is_loose && (c == '_' || (c >= '\t' && c <= '\r')));
}

static bool at_field_end(const reader *r)
{
    return r->text.at == r->text.end || at_joiner(r);
}

/* Moves on to the next field, if there is one. */
static bool next_field(reader *r, const char *name)
{
    while (at_joiner(r)) {
        r->text.at++;
    }
    r->field = name;
    return r->text.at < r->text.end;
}

/* The index of a Pin; negative, with nothing taken, if the dialect has no such token here. */
static int take_piece(reader *r)
{
    gn_text rest = r->text;
    bool may_start = gn_is_letter(gn_peek(rest)) || gn_is_one_of(gn_peek(rest), r->rules->prefixes);
    int pin = may_start ? gn_take_pin(&rest) : -1;
    if (pin >= 0 && gn_pin_at(pin).terminal && !r->rules->has_terminals) {
        rest.at--; /* whoever reads on will refuse the ^ */
        pin -= GN_PIN_INDEX(0, 0, 0, 1);
    }
    r->text = pin >= 0 ? rest : r->text;
    return pin;
}

/* Each piece takes a byte of the text or more, so there is room. */
static void add_piece(reader *r, int pin, int number, int side)
{
    assert(r->position->piece_count < GN_POSITION_BYTES_MAX);
    r->position->pieces[r->position->piece_count++] =
        (gn_piece){(uint16_t)number, (int16_t)(pin + side * GN_PIN_COUNT)};
}

/* The board */

static bool at_rank_end(const reader *r)
{
    return at_field_end(r) || gn_is_one_of(gn_peek(r->text), "/[");
}

/* Reads one rank. `width` is what it must have, or 0 to be set by it. */
static bool read_rank(reader *r, int rank, int *width)
{
    char expected[64];
    const char *start = r->text.at;
    int squares = 0;
    do {
        int pin = take_piece(r);
        if (pin >= 0) {
            add_piece(r, pin, r->position->square_count + squares++, 0);
            gn_take_one_of(&r->text, r->rules->dropped);
        } else if (gn_take_one_of(&r->text, r->rules->walls)) {
            squares++;
        } else if (gn_is_digit(gn_peek(r->text)) && gn_peek(r->text) != '0') {
            squares += gn_take_digits(&r->text);
        } else {
            (void)snprintf(expected, sizeof expected, "a piece or a gap in rank %d from the top",
                           rank);
            return unexpected(r, expected);
        }
        if (squares > GN_DIMENSION_MAX) {
            return fail(r, "rank %d from the top is past the limit of %d squares", rank,
                        GN_DIMENSION_MAX);
        }
    } while (!at_rank_end(r));
    if (*width && squares != *width) {
        int size = (int)(r->text.at - start);
        return fail(r, "rank %d from the top, '%.*s%s', has %d squares, not %d", rank,
                    size > 30 ? 30 : size, start, size > 30 ? "..." : "", squares, *width);
    }
    *width = squares;
    r->position->square_count += squares;
    return r->position->square_count <= GN_SQUARES_MAX ||
           fail(r, "it is past the limit of %d squares", GN_SQUARES_MAX);
}

/* Reads ranks up to a "//" or the end of the board, and returns how many; 0 after a fault. */
static int read_layer(reader *r, int ranks_before, int *width)
{
    for (int ranks = 1; ranks <= GN_DIMENSION_MAX; ranks++) {
        if (!read_rank(r, ranks_before + ranks, width)) {
            return 0;
        }
        bool at_layer_end = r->rules->has_layers && gn_starts_with(r->text, "//");
        if (ranks == r->rules->side || at_layer_end || !gn_take(&r->text, '/')) {
            return ranks;
        }
    }
    return fail(r, "it is past the limit of %d ranks", GN_DIMENSION_MAX);
}

static bool read_board(reader *r)
{
    int width = r->rules->side;
    int ranks = read_layer(r, 0, &width);
    if (!ranks) {
        return false;
    }
    if (ranks < r->rules->side) {
        return fail(r, "expected %d ranks, found %d", r->rules->side, ranks);
    }
    int layers = 1;
    for (; r->rules->has_layers && gn_starts_with(r->text, "//"); layers++) {
        r->text.at += 2;
        if (gn_peek(r->text) == '/') {
            return fail(r, "it is past the limit of %d dimensions", GN_DIMENSIONS_MAX);
        }
        int more = read_layer(r, layers * ranks, &width);
        if (!more) {
            return false;
        }
        if (ranks < 2) {
            return fail(r, "a layer needs at least two ranks");
        }
        if (more != ranks) {
            return fail(r, "layer %d has %d ranks, not %d", layers + 1, more, ranks);
        }
    }
    if (layers > GN_DIMENSION_MAX) {
        return fail(r, "it is past the limit of %d layers", GN_DIMENSION_MAX);
    }
    if (layers > 1) {
        r->position->shape = (gn_shape){3, {layers, ranks, width}};
    } else {
        r->position->shape = r->rules->has_layers && ranks == 1 ? (gn_shape){1, {width}}
                                                                : (gn_shape){2, {ranks, width}};
    }
    return true;
}

/* After the board: FEN and SFEN */

static bool read_turn(reader *r)
{
    if (!at_field_end(r)) {
        return unexpected(r, "a space");
    }
    if (!next_field(r, "turn")) {
        return true;
    }
    /* Whose turn it is cannot be predicted, so it is not branched on. */
    const char *turns = r->rules->turns;
    int letter = gn_peek(r->text);
    if ((letter == turns[0]) + (letter == turns[1]) + (letter == turns[2]) == 0) {
        return unexpected(r, turns[2] == 'r' ? "'w', 'r' or 'b'" : "'w' or 'b'");
    }
    r->position->turn = letter == turns[0] ? GN_SECOND : GN_FIRST;
    r->text.at++;
    return at_field_end(r) || unexpected(r, "a space after one letter");
}

static void take_pocket(reader *r)
{
    r->field = "pocket";
    for (int pin = take_piece(r); pin >= 0; pin = take_piece(r)) {
        add_piece(r, pin, 1, gn_pin_at(pin).side);
    }
}

static bool read_fen_rest(reader *r)
{
    if (gn_take(&r->text, '[')) {
        r->field = "pocket";
        if (!gn_take(&r->text, '-')) {
            take_pocket(r);
        }
        if (!gn_take(&r->text, ']')) {
            return unexpected(r, "a piece or ']'");
        }
    } else if (r->rules->has_ninth_rank && gn_take(&r->text, '/')) {
        take_pocket(r);
        if (!at_field_end(r)) {
            return unexpected(r, "only 8 ranks, or a ninth with nothing but pieces in hand");
        }
    }
    return read_turn(r);
}

/* A count of at least `least`, or 1 if none is written; 0 after a fault. */
static int take_count(reader *r, int least)
{
    if (!gn_is_digit(gn_peek(r->text))) {
        return 1;
    }
    int count = gn_take_number(&r->text);
    if (count < least || count > GN_COUNT_MAX) {
        return fail(r, "expected a count from %d to %d, with no leading zero", least, GN_COUNT_MAX);
    }
    return count;
}

static bool read_sfen_rest(reader *r)
{
    if (!read_turn(r)) {
        return false;
    }
    if (!next_field(r, "hands")) {
        return true;
    }
    bool is_empty = gn_take(&r->text, '-');
    while (!is_empty && !at_field_end(r)) {
        int count = take_count(r, 1);
        if (!count) {
            return false;
        }
        if (!gn_is_letter(gn_peek(r->text))) {
            return unexpected(r, "the letter of a piece");
        }
        int pin = take_piece(r);
        add_piece(r, pin, count, gn_pin_at(pin).side);
    }
    if (!at_field_end(r)) {
        return unexpected(r, "a space after '-'");
    }
    /* The move number is not checked, but a FEN would pass for an SFEN with KQkq in hand. */
    next_field(r, "move number");
    bool is_square =
        gn_size(r->text) > 1 && gn_is_letter(r->text.at[0]) && gn_is_digit(r->text.at[1]);
    bool is_en_passant = is_square || (gn_take(&r->text, '-') && at_field_end(r));
    return !is_en_passant || fail(r, "it looks like FEN's en passant field");
}

/* After the board: FEEN */

enum {
    FEEN_TOKENS = 2 * GN_PIN_COUNT
};

/* Among equal counts: by letter, upper case first, then -, + and none, then by ^, then by '. */
static int feen_order(int index, bool is_derived)
{
    static const int states[] = {[GN_DIMINISHED] = 0, [GN_ENHANCED] = 1, [GN_NORMAL] = 2};
    gn_pin pin = gn_pin_at(index);
    pin.state = states[pin.state];
    return 2 * gn_pin_index(pin) + is_derived;
}

static bool read_feen_hand(reader *r, int side, char closing, int *room)
{
    bool seen[FEEN_TOKENS] = {false};
    int last_count = GN_COUNT_MAX;
    int last_order = -1;
    while (!gn_take(&r->text, closing)) {
        const char *start = r->text.at;
        int count = take_count(r, 2);
        if (!count) {
            return false;
        }
        int pin = take_piece(r);
        if (pin < 0) {
            const char *or_end = side == GN_FIRST ? "a piece or '/'" : "a piece or a space";
            return unexpected(r, r->text.at == start ? or_end : "a piece after the count");
        }
        int order = feen_order(pin, gn_take_one_of(&r->text, r->rules->dropped));
        int size = (int)(r->text.at - start);
        if (seen[order]) {
            return fail(r, "'%.*s' repeats a piece, where canonical form has one count", size,
                        start);
        }
        if (count > last_count || (count == last_count && order < last_order)) {
            return fail(r, "'%.*s' is out of canonical order", size, start);
        }
        if (count > *room) {
            return fail(r, "there are more pieces than squares");
        }
        add_piece(r, pin, count, side);
        seen[order] = true;
        *room -= count;
        last_count = count;
        last_order = order;
    }
    return true;
}

/* The side whose style this is; -1 after a fault. */
static int take_style(reader *r)
{
    int letter = gn_peek(r->text);
    if (!gn_is_letter(letter)) {
        unexpected(r, "one letter for a style");
        return -1;
    }
    r->text.at++;
    return letter >= 'a' ? GN_SECOND : GN_FIRST;
}

static bool read_feen_rest(reader *r)
{
    if (!gn_take(&r->text, ' ')) {
        return unexpected(r, "a space and then the hands");
    }
    r->field = "hands";
    int room = r->position->square_count - r->position->on_board;
    if (!read_feen_hand(r, GN_FIRST, '/', &room) || !read_feen_hand(r, GN_SECOND, ' ', &room)) {
        return false;
    }
    r->field = "styles and turn";
    int mover = take_style(r);
    if (mover < 0 || (!gn_take(&r->text, '/') && !unexpected(r, "'/' after one letter"))) {
        return false;
    }
    int other = take_style(r);
    if (other < 0 || (r->text.at < r->text.end && !unexpected(r, "nothing after one letter"))) {
        return false;
    }
    r->position->turn = mover;
    return mover != other || fail(r, "expected one letter in upper case and one in lower case");
}

/* The dialects */

static const rules dialects[GN_DIALECT_COUNT] = {
    [GN_FEEN] = {.prefixes = "+-",
                 .dropped = "'",
                 .walls = "",

                 .has_terminals = true,
                 .has_layers = true,
                 .read_rest = read_feen_rest},
    [GN_SFEN] = {.prefixes = "+",
                 .dropped = "",
                 .walls = "",
                 .is_loose = true,
                 .turns = {'w', 'b', 'b'},
                 .read_rest = read_sfen_rest},
    [GN_FEN] = {.prefixes = "",
                .dropped = "~",
                .walls = "",
                .is_loose = true,
                .turns = {'b', 'w', 'w'},
                .side = 8,
                .has_ninth_rank = true,
                .read_rest = read_fen_rest},
    [GN_FAIRY] = {.prefixes = "+",
                  .dropped = "~",
                  .walls = "*",
                  .is_loose = true,
                  .turns = {'b', 'w', 'r'},
                  .read_rest = read_fen_rest},
};

static bool read_position(reader *r)
{
    gn_position *out = r->position;
    if (gn_size(r->text) > GN_POSITION_BYTES_MAX) {
        return fail(r, "it is past the limit of %d bytes", GN_POSITION_BYTES_MAX);
    }
    r->text = gn_trim(r->text);
    r->field = "board";
    out->square_count = out->piece_count = 0;
    out->turn = GN_NO_TURN;
    if (gn_same_text(r->text, gn_text_of("startpos", 8))) { /* it would pass for one rank */
        return fail(r,
                    "this is an engine's word for the first position, which only the rules know");
    }
    if (!read_board(r)) {
        return false;
    }
    out->on_board = out->piece_count;
    return r->rules->read_rest(r);
}

bool gn_read_position(gn_dialect dialect, gn_text text, gn_position *out)
{
    return read_position(&(reader){&dialects[dialect], text, out, "text", NULL});
}

void gn_explain_position(gn_dialect dialect, gn_text text, gn_position *scratch,
                         char out[GN_COMPLAINT_MAX])
{
    reader r = {&dialects[dialect], text, scratch, "text", out};
    out[0] = '\0';
    read_position(&r);
    /* The dialects after SFEN would "read" its hands by ignoring them, which is bad advice. */
    bool has_sfen_hands = dialect == GN_SFEN && strcmp(r.field, "hands") == 0;
    bool suggested = false;
    for (gn_dialect other = 0; other < GN_DIALECT_COUNT && !(has_sfen_hands && other > GN_SFEN);
         other++) {
        /* Any word at all is a board of one rank, which is no reason to suggest a dialect. */
        if (other != dialect && gn_read_position(other, text, scratch) &&
            (other == GN_FEEN || scratch->shape.sizes[0] > 1)) {
            size_t size = strlen(out);
            (void)snprintf(out + size, GN_COMPLAINT_MAX - size,
                           suggested ? ", and so does '%s'" : "; the dialect '%s' reads this text",
                           gn_dialect_names[other]);
            suggested = true;
            has_sfen_hands = other == GN_SFEN && scratch->piece_count > scratch->on_board;
        }
    }
}
