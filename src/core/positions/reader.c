#include "reader.h"

#include <stdio.h>

#include "board_reader.h"
#include "doubts.h"
#include "fields.h"
#include "hands.h"

/* The board */

/* The positions of a column mostly have the shape of the one before. Otherwise this counts the
 * first rank. A wrong guess costs only time. */
static GN_ALWAYS_INLINE int guess_width(const gn_parser *p)
{
    if (p->position->shape.dimensions == 2) {
        return p->position->shape.sizes[1];
    }
    int width = 0;
    for (const char *at = p->text.at; at < p->text.end && *at != '/'; at++) {
        width += gn_is_digit(*at) ? *at - '0' : *at != '+';
    }
    return width;
}

static gn_text first_ranks(gn_text text, int count)
{
    const char *end = text.at;
    for (int slashes = 0; end < text.end && (slashes += *end == '/') < count;) {
        end++;
    }
    return (gn_text){text.at, end};
}

/* Returns false, with nothing taken, if the kernel leaves the board to gn_read_board. */
static GN_ALWAYS_INLINE bool try_plain_board(gn_parser *p, gn_plain_board_reader read)
{
    gn_position *out = p->position;
    int side = p->dialect->side;
    int width = side ? side : guess_width(p);
    bool has_promotions = p->dialect->board_states[0] != '\0';
    size_t size = width > 0 && width < 128 ? read(p->text, width, has_promotions, out) : 0;
    if (side && !GN_LIKELY(size && out->shape.sizes[0] == side)) {
        /* One more rank may be the pocket. */
        size = read(first_ranks(p->text, side), width, has_promotions, out);
    }
    int ranks = out->shape.sizes[0];
    int next = size < gn_size(p->text) ? p->text.at[size] : ' ';
    bool ends_well =
        next == ' ' || (p->dialect->syntax != GN_SYNTAX_FEEN && gn_is_one_of(next, "[/_"));
    /* A single rank may be a board of one dimension. */
    if (size == 0 || !ends_well || (side ? ranks != side : ranks < 2)) {
        return false;
    }
    out->shape = (gn_shape){2, {ranks, width}};
    out->square_count = ranks * width;
    p->text.at += size;
    return true;
}

/* After the board */

static GN_ALWAYS_INLINE bool read_turn(gn_parser *p)
{
    if (!gn_at_word_end(p->text)) {
        return gn_unexpected(p, "a space");
    }
    p->field = "turn";
    if (!gn_skip_separators(&p->text)) {
        return true;
    }
    /* Whose turn it is cannot be predicted, so no branch depends on it. */
    const char *turns = p->dialect->turns;
    char letter = *p->text.at;
    bool is_second = letter == turns[0];
    if (is_second + (letter == turns[1]) + (letter == turns[2]) == 0) {
        return gn_unexpected(p, turns[2] == 'r' ? "'w', 'r' or 'b'" : "'w' or 'b'");
    }
    gn_text rest = {p->text.at + 1, p->text.end};
    bool is_one_letter = gn_at_field_end(rest);
    gn_skip_separators(&rest);
    p->text = rest;
    p->position->turn = is_second ? GN_SECOND : GN_FIRST;
    p->position->spelling.is_red = letter == 'r';
    return is_one_letter || gn_unexpected(p, "a space after one letter");
}

/* A second board needs a |, and a list of moves the v of "moves". This looks for those two among a
 * fixed number of bytes at the end of the text, which compilers turn into a few vector instructions
 * without a branch. */
static GN_ALWAYS_INLINE bool may_have_trailing_doubt(gn_text whole, gn_text after_turn)
{
    enum {
        WINDOW = 32
    };
    if (gn_size(whole) < WINDOW || gn_size(after_turn) > WINDOW) {
        return true;
    }
    unsigned char found[WINDOW / 2];
    for (int i = 0; i < WINDOW / 2; i++) {
        char a = whole.end[i - WINDOW];
        char b = whole.end[i - WINDOW / 2];
        found[i] = (unsigned char)-((a == 'v') | (a == '|') | (b == 'v') | (b == '|'));
    }
    uint64_t words[2];
    memcpy(words, found, sizeof words);
    return words[0] | words[1];
}

/* Notes what a FEN and an SFEN can both have at their end. */
static GN_ALWAYS_INLINE void inspect_ending(gn_text whole, gn_text after_turn, gn_position *out)
{
    if (gn_may_be_any_word(out)) {
        out->doubts |= GN_DOUBT_WORD;
    }
    if (may_have_trailing_doubt(whole, after_turn)) {
        out->doubts |= gn_find_trailing_doubt(after_turn);
    }
    if (out->spelling.remainder.at) {
        gn_text before = {whole.at, out->spelling.remainder.at};
        out->spelling.is_remainder_attached = !gn_is_separator(gn_take_last_character(&before));
    }
}

static void find_open_ended_doubts(const gn_reading *how, gn_text after_turn, gn_position *out)
{
    if (gn_may_be_sfen(out, after_turn)) {
        out->doubts |= GN_DOUBT_SFEN;
    }
    if (out->square_count != 9 * 8 || !gn_may_end_in_pocket(out)) {
        return;
    }
    if (!how->expected_shape) {
        out->doubts |= GN_DOUBT_POCKET;
    } else if (gn_same_shape(how->expected_shape, &GN_CHESS_SHAPE)) {
        gn_make_last_rank_pocket(out);
    }
}

static GN_ALWAYS_INLINE bool read_fen_rest(gn_parser *p, const gn_reading *how, gn_text whole)
{
    gn_position *out = p->position;
    if ((gn_peek(p->text) != ' ' && !gn_read_pocket(p)) || !read_turn(p)) {
        return false;
    }
    /* This may change the shape, on which the numbers of the en passant squares depend. */
    if (gn_is_open_ended(p->dialect)) {
        find_open_ended_doubts(how, p->text, out);
    }
    if (!how->skips_fields) {
        gn_read_fen_fields(p->text, out);
    }
    if (out->spelling.remainder.at && gn_has_mistyped_field(out)) {
        out->doubts |= GN_DOUBT_MISTYPED_FIELD;
    }
    inspect_ending(whole, p->text, out);
    return true;
}

/* Whether a gap between two fields starts with an ASCII space, and has another kind after it. */
static bool is_mixed_gap(gn_text gap)
{
    for (const char *at = gap.at + 1; at < gap.end && gn_peek(gap) < 0x80; at++) {
        if ((unsigned char)*at >= 0x80) {
            return true;
        }
    }
    return false;
}

/* A FEN would pass for an SFEN with KQkq in hand, so an en passant field after the hands is
 * refused. Released pickles may hold one after a mixed gap, or as an unusual dash after ASCII
 * hands, so those are let through. */
static bool is_en_passant_field(gn_text hands, gn_text after_hands)
{
    gn_text rest = after_hands;
    gn_skip_separators(&rest);
    if (gn_size(rest) > 1 && gn_is_letter(rest.at[0]) && gn_is_digit(rest.at[1])) {
        return !is_mixed_gap((gn_text){after_hands.at, rest.at});
    }
    if (gn_peek(hands) >= 0x80) {
        return gn_take_dash(&rest) && gn_at_word_end(rest);
    }
    return gn_take(&rest, '-') && gn_at_word_end(rest) &&
           !is_mixed_gap((gn_text){after_hands.at, rest.at + (rest.at < rest.end)});
}

static GN_ALWAYS_INLINE bool read_sfen_rest(gn_parser *p, const gn_reading *how, gn_text whole)
{
    if (!read_turn(p)) {
        return false;
    }
    gn_text after_turn = p->text;
    p->field = "hands";
    if (p->text.at < p->text.end && !gn_read_sfen_hands(p)) {
        return false;
    }
    p->field = "move number";
    gn_text after_hands = p->text;
    gn_skip_separators(&p->text);
    if (!gn_is_digit(gn_peek(p->text)) && is_en_passant_field(after_turn, after_hands)) {
        return gn_fail(p, "it looks like FEN's en passant field");
    }
    if (!how->skips_fields) {
        gn_read_sfen_fields(p->text, p->position);
    }
    inspect_ending(whole, after_turn, p->position);
    return true;
}

/* The whole text */

static bool read_unwrapped(const gn_reading *how, const char *start, const char *end,
                           gn_position *out, char *message)
{
    gn_text text = {start, end};
    gn_parser p = {how->dialect, text, out, "board", message};
    out->dialect = how->dialect;
    out->mark_count = out->held_count = out->en_passant_count = 0;
    out->turn = out->lion = GN_ABSENT;
    out->styles[GN_FIRST] = out->styles[GN_SECOND] = '\0';
    out->doubts = 0;
    out->fields = (gn_fields){.halfmove_clock = GN_ABSENT, .move_number = GN_ABSENT};
    out->spelling = (gn_spelling){0};
    if (!how->read_plain_board || !try_plain_board(&p, how->read_plain_board)) {
        if (gn_is_word(text, "startpos")) { /* it would pass for one rank */
            return gn_fail(
                &p, "this is an engine's word for the first position, which only the rules know");
        }
        if (!gn_read_board(&p)) {
            return false;
        }
    }
    switch (how->dialect->syntax) {
    case GN_SYNTAX_FEN:
        return read_fen_rest(&p, how, text);
    case GN_SYNTAX_SFEN:
        return read_sfen_rest(&p, how, text);
    default:
        return gn_read_feen_rest(&p);
    }
}

static bool take_fen_in_any_case(gn_text *text)
{
    return gn_take_one_of(text, "Ff") && gn_take_one_of(text, "Ee") && gn_take_one_of(text, "Nn");
}

/* Each of these three gives the position within a wrapping, or else a text at NULL. */

static gn_text within_label(gn_text text)
{
    return take_fen_in_any_case(&text) && gn_take(&text, ':') ? gn_trim(text) : (gn_text){0};
}

static gn_text within_pgn_tag(gn_text text)
{
    if (!gn_take(&text, '[') || text.end[-1] != ']') {
        return (gn_text){0};
    }
    text = gn_trim((gn_text){text.at, text.end - 1});
    if (!take_fen_in_any_case(&text)) {
        return (gn_text){0};
    }
    text = gn_trim(text);
    bool is_quoted = gn_size(text) >= 2 && text.at[0] == '"' && text.end[-1] == '"';
    return is_quoted ? gn_trim((gn_text){text.at + 1, text.end - 1}) : (gn_text){0};
}

static gn_text within_engine_command(gn_text text)
{
    gn_text word = gn_take_word(&text);
    word = gn_is_word(word, "position") ? gn_take_word(&text) : word;
    if (gn_is_word(word, "startpos")) {
        return word;
    }
    bool is_command = text.at < text.end && (gn_is_word(word, "fen") || gn_is_word(word, "sfen"));
    return is_command ? text : (gn_text){0};
}

static GN_NEVER_INLINE bool read_wrapped(const gn_reading *how, const char *start, const char *end,
                                         gn_position *out, char *message)
{
    static gn_text (*const unwrappers[])(gn_text) = {within_engine_command, within_label,
                                                     within_pgn_tag};
    for (size_t i = 0; i < GN_COUNT_OF(unwrappers); i++) {
        gn_text inner = unwrappers[i]((gn_text){start, end});
        if (inner.at) {
            return read_unwrapped(how, inner.at, inner.end, out, message);
        }
    }
    return false;
}

bool gn_read_with_message(const gn_reading *how, const char *bytes, size_t size, gn_position *out,
                          char *message)
{
    if (size > GN_POSITION_BYTES_MAX) {
        return gn_fail(&(gn_parser){.field = "text", .message = message},
                       "it is past the limit of %d bytes", GN_POSITION_BYTES_MAX);
    }
    gn_text text = gn_trim(gn_text_of(bytes, size));
    /* A wrapping is looked for second, since "fen w" is also a board of one rank. */
    return read_unwrapped(how, text.at, text.end, out, message) ||
           read_wrapped(how, text.at, text.end, out, message);
}

void gn_explain_position(const gn_dialect *dialect, gn_text text, gn_position *scratch,
                         char out[GN_MESSAGE_MAX])
{
    if (gn_read_with_message(&(gn_reading){.dialect = dialect}, text.at, gn_size(text), scratch,
                             out)) {
        (void)snprintf(out, GN_MESSAGE_MAX, "text: it changed while it was read");
        return;
    }
    /* FEN's syntax would read an SFEN's hands only by ignoring them, which is bad advice. */
    bool has_sfen_hands = dialect->syntax == GN_SYNTAX_SFEN && strncmp(out, "hands", 5) == 0;
    bool has_suggested = false;
    for (const gn_dialect *other = gn_dialects; other < gn_dialects + GN_DIALECT_COUNT; other++) {
        if (other == dialect || (has_sfen_hands && other->syntax == GN_SYNTAX_FEN) ||
            !gn_read_position(&(gn_reading){.dialect = other}, text, scratch)) {
            continue;
        }
        /* Any word at all is a board of one rank, which is no reason to suggest a dialect. */
        bool is_any_word = !other->has_styles && scratch->shape.sizes[0] == 1;
        if (!is_any_word && !(scratch->doubts & GN_DOUBT_SFEN)) {
            size_t size = strlen(out);
            (void)snprintf(out + size, GN_MESSAGE_MAX - size,
                           has_suggested ? ", and so does '%s'"
                                         : "; the dialect '%s' reads this text",
                           other->name);
            has_suggested = true;
            has_sfen_hands = other->syntax == GN_SYNTAX_SFEN && scratch->held_count > 0;
        }
    }
}
