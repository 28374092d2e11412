#include "reader.h"

#include <stdio.h>

#include "board_reader.h"
#include "doubts.h"
#include "fields.h"
#include "hands.h"

/* The board */

/* A guess. Positions in a column mostly have the shape of the one before. */
static GN_ALWAYS_INLINE int likely_width(const gn_parser *p)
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

/* A chess board without the ninth rank that may be its pocket. */
static gn_text first_eight_ranks(gn_text text)
{
    const char *end = text.at;
    for (int slashes = 0; end < text.end && (slashes += *end == '/') < 8;) {
        end++;
    }
    return (gn_text){text.at, end};
}

static GN_ALWAYS_INLINE bool skim_board(gn_parser *p, gn_plain_board_reader skim, bool is_chess)
{
    gn_position *out = p->position;
    int width = is_chess ? 8 : likely_width(p);
    size_t size = width > 0 && width < 128 ? skim(p->text, width, !is_chess, out) : 0;
    if (is_chess && !GN_LIKELY(size && out->shape.sizes[0] == 8)) {
        size = skim(first_eight_ranks(p->text), width, false, out);
    }
    int ranks = out->shape.sizes[0];
    int next = size < gn_size(p->text) ? p->text.at[size] : ' ';
    bool ends_well = next == ' ' || (out->dialect != GN_FEEN && gn_is_one_of(next, "[/_"));
    /* One rank is FEEN's other shape. */
    if (size == 0 || !ends_well || (is_chess ? ranks != 8 : ranks < 2)) {
        return false;
    }
    out->shape = (gn_shape){2, {ranks, width}};
    out->square_count = ranks * width;
    p->text.at += size;
    return true;
}

/* After the board */

static GN_ALWAYS_INLINE bool read_turn(gn_parser *p, const char turns[3])
{
    if (!gn_at_field_end(p->text)) {
        return gn_unexpected(p, "a space");
    }
    p->field = "turn";
    if (!gn_skip_joiners(&p->text)) {
        return true;
    }
    /* Whose turn it is cannot be predicted, so it is not branched on. */
    char letter = *p->text.at;
    bool is_second = letter == turns[0];
    if (is_second + (letter == turns[1]) + (letter == turns[2]) == 0) {
        return gn_unexpected(p, turns[2] == 'r' ? "'w', 'r' or 'b'" : "'w' or 'b'");
    }
    gn_text rest = {p->text.at + 1, p->text.end};
    bool is_one_letter = gn_at_field_end(rest);
    gn_skip_joiners(&rest);
    p->text = rest;
    p->position->turn = is_second ? GN_SECOND : GN_FIRST;
    p->position->is_red = letter == 'r';
    return is_one_letter || gn_unexpected(p, "a space after one letter");
}

/* Whether the fields surely lack two characters. Looking at the text's last bytes,
 * a fixed number, whether or not they are fields, takes a few vector instructions and no branch. */
static GN_ALWAYS_INLINE bool lacks(gn_text whole, gn_text fields, char one, char other)
{
    enum {
        WINDOW = 32
    };
    if (gn_size(whole) < WINDOW || gn_size(fields) > WINDOW) {
        return false;
    }
    unsigned char found[WINDOW / 2];
    for (int i = 0; i < WINDOW / 2; i++) {
        char a = whole.end[i - WINDOW];
        char b = whole.end[i - WINDOW / 2];
        found[i] = (unsigned char)-((a == one) | (a == other) | (b == one) | (b == other));
    }
    uint64_t words[2];
    memcpy(words, found, sizeof words);
    return !(words[0] | words[1]);
}

/* A plain space and then another kind: pickles from release 0.1.0 may have anything after that. */
static bool is_stored_oddity(gn_text gap)
{
    for (const char *at = gap.at + 1; at < gap.end && gn_peek(gap) < 0x80; at++) {
        if ((unsigned char)*at >= 0x80) {
            return true;
        }
    }
    return false;
}

static bool read_sfen_rest(gn_parser *p, const gn_reading *how)
{
    p->field = "hands";
    if (p->text.at < p->text.end && !gn_read_sfen_hands(p)) {
        return false;
    }
    /* The move number is never refused, but a FEN would pass for an SFEN with KQkq in hand. */
    p->field = "move number";
    const char *start = p->text.at;
    gn_skip_joiners(&p->text);
    gn_text rest = p->text;
    bool is_square = gn_size(rest) > 1 && gn_is_letter(rest.at[0]) && gn_is_digit(rest.at[1]);
    if ((is_square || (gn_take(&rest, '-') && gn_at_field_end(rest))) &&
        !is_stored_oddity((gn_text){start, rest.at + (!is_square && rest.at < rest.end)})) {
        return gn_fail(p, "it looks like FEN's en passant field");
    }
    if (how->depth == GN_READ_ALL) {
        gn_read_sfen_fields(p->text, &p->position->fields);
    }
    return true;
}

static void settle_ninth_rank(gn_position *out, const gn_shape *expected)
{
    if (expected && gn_same_shape(expected, &GN_CHESS_SHAPE)) {
        gn_make_last_rank_pocket(out);
    } else if (!expected && (!out->doubt || out->doubt == GN_DOUBT_SFEN)) {
        out->doubt = GN_DOUBT_POCKET;
    }
}

static GN_ALWAYS_INLINE bool read_rest(gn_parser *p, const gn_reading *how, gn_dialect dialect,
                                       gn_text whole)
{
    gn_position *out = p->position;
    bool is_fen = gn_is_fen_family(dialect);
    if ((is_fen && gn_peek(p->text) != ' ' && !gn_read_pocket(p)) ||
        !read_turn(p, p->grammar->turns)) {
        return false;
    }
    gn_text fields = p->text;
    if (!is_fen && !read_sfen_rest(p, how)) {
        return false;
    }
    if (is_fen && how->depth != GN_READ_PIECES) {
        bool lacks_checks = how->depth == GN_READ_KEYED && lacks(whole, fields, '+', '+');
        gn_read_fen_fields(&out->shape, fields, lacks_checks, &out->fields);
    }
    if (!lacks(whole, fields, 'v', '|')) { /* the v is that of "moves" */
        out->doubt = gn_doubt_sequel(fields);
    }
    if (dialect == GN_FAIRY && !out->doubt && gn_may_be_sfen(out, fields)) {
        out->doubt = GN_DOUBT_SFEN;
    }
    if (dialect == GN_FAIRY && out->square_count == 9 * 8 && gn_may_end_in_pocket(out)) {
        settle_ninth_rank(out, how->expected);
    }
    return true;
}

/* The whole */

static GN_ALWAYS_INLINE bool read_bare(const gn_reading *how, gn_dialect dialect, gn_text text,
                                       gn_position *out, char *complaint)
{
    gn_parser p = {&gn_grammars[dialect], text, out, "board", complaint};
    out->dialect = dialect;
    out->mark_count = out->held_count = 0;
    out->turn = out->lion = GN_ABSENT;
    out->is_red = false;
    out->styles[GN_FIRST] = out->styles[GN_SECOND] = '\0';
    out->pocket = GN_NO_POCKET;
    out->doubt = GN_NO_DOUBT;
    if (how->depth != GN_READ_PIECES) {
        out->fields = GN_NO_FIELDS;
    }
    if (!how->read_plain_board || !skim_board(&p, how->read_plain_board, dialect == GN_FEN)) {
        if (gn_is_word(text, "startpos")) { /* it would pass for one rank */
            return gn_fail(
                &p, "this is an engine's word for the first position, which only the rules know");
        }
        if (!gn_read_board(&p)) {
            return false;
        }
    }
    return dialect == GN_FEEN ? gn_read_feen_rest(&p) : read_rest(&p, how, dialect, text);
}

static GN_NEVER_INLINE bool read_any(const gn_reading *how, gn_text text, gn_position *out,
                                     char *complaint)
{
    return read_bare(how, how->dialect, text, out, complaint);
}

/* What follows the command in one to an engine; a text at NULL if there is no such thing. */
static GN_NEVER_INLINE gn_text after_command(gn_text text)
{
    gn_text word = gn_take_field(&text);
    word = gn_is_word(word, "position") ? gn_take_field(&text) : word;
    if (gn_is_word(word, "startpos")) {
        return word;
    }
    bool is_command = text.at < text.end && (gn_is_word(word, "fen") || gn_is_word(word, "sfen"));
    return is_command ? text : (gn_text){0};
}

bool gn_read_or_complain(const gn_reading *how, const char *bytes, size_t size, gn_position *out,
                         char *complaint)
{
    if (size > GN_POSITION_BYTES_MAX) {
        return gn_fail(&(gn_parser){.field = "text", .complaint = complaint},
                       "it is past the limit of %d bytes", GN_POSITION_BYTES_MAX);
    }
    gn_text text = gn_trim(gn_text_of(bytes, size));
    /* Chess has a copy of its own, without the tests for other dialects. */
    bool is_read = how->dialect == GN_FEN ? read_bare(how, GN_FEN, text, out, complaint)
                                          : read_any(how, text, out, complaint);
    /* A command is looked for only now, since "fen w" is also a board of one rank. */
    text = is_read ? text : after_command(text);
    return is_read || (text.at && read_any(how, text, out, complaint));
}

void gn_explain_position(gn_dialect dialect, gn_text text, gn_position *scratch,
                         char out[GN_COMPLAINT_MAX])
{
    if (gn_read_or_complain(&(gn_reading){.dialect = dialect}, text.at, gn_size(text), scratch,
                            out)) {
        (void)snprintf(out, GN_COMPLAINT_MAX, "text: it changed while it was read");
        return;
    }
    /* The dialects after SFEN would "read" its hands by ignoring them, which is bad advice. */
    bool has_sfen_hands = dialect == GN_SFEN && strncmp(out, "hands", 5) == 0;
    bool suggested = false;
    for (gn_dialect other = 0; other < GN_DIALECT_COUNT && !(has_sfen_hands && other > GN_SFEN);
         other++) {
        /* Any word at all is a board of one rank, which is no reason to suggest a dialect. */
        if (other != dialect && gn_read_position(&(gn_reading){.dialect = other}, text, scratch) &&
            (other == GN_FEEN || scratch->shape.sizes[0] > 1) && scratch->doubt != GN_DOUBT_SFEN) {
            size_t size = strlen(out);
            (void)snprintf(out + size, GN_COMPLAINT_MAX - size,
                           suggested ? ", and so does '%s'" : "; the dialect '%s' reads this text",
                           gn_dialect_names[other]);
            suggested = true;
            has_sfen_hands = other == GN_SFEN && scratch->held_count > 0;
        }
    }
}
