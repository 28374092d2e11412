#include "start.h"

#include <stdio.h>

#include "setup.h"

#include "core/base/reason.h"
#include "core/positions/doubts.h"
#include "core/positions/reader.h"

/* `noun` says what the text at fault is. */
static int fail(int reason, const char *noun, gn_text text, const char *why, char *message)
{
    if (message) {
        (void)snprintf(message, GN_GAME_MESSAGE_MAX, "the %s '%.*s': %s", noun,
                       gn_quotable_size(text, 100), text.at, why);
    }
    return reason;
}

/* Variants */

typedef enum {
    OTHER_VARIANT,
    STANDARD,
    CHESS960,
    WITH_DROPS,
} variant_type;

/* Whether a text is a name of small letters, apart from its case and its spaces. */
static bool is_name(gn_text text, const char *name)
{
    for (; text.at < text.end; text.at++) {
        int c = gn_is_letter(*text.at) ? 'a' + (int)gn_alphabet_place(*text.at) : *text.at;
        if (c == ' ') {
            continue;
        }
        if (*name == '\0' || c != *name) {
            return false;
        }
        name++;
    }
    return *name == '\0';
}

static variant_type read_variant(gn_text text)
{
    static const struct {
        const char *name;
        variant_type type;
    } variants[] = {
        {"", STANDARD},         {"standard", STANDARD},     {"chess", STANDARD},
        {"normal", STANDARD},   {"classical", STANDARD},    {"fromposition", STANDARD},
        {"chess960", CHESS960}, {"fischerandom", CHESS960}, {"fischerrandom", CHESS960},
        {"wild/fr", CHESS960},  {"crazyhouse", WITH_DROPS}, {"bughouse", WITH_DROPS},
    };
    for (size_t i = 0; i < GN_COUNT_OF(variants); i++) {
        if (is_name(text, variants[i].name)) {
            return variants[i].type;
        }
    }
    return OTHER_VARIANT;
}

/* Positions */

static bool is_single(uint64_t squares)
{
    return squares && !gn_has_several_bits(squares);
}

const char *gn_check_board(gn_chess_position *position)
{
    int side = position->turn;
    uint64_t other_king = gn_pieces_of(position, !side, GN_KING);
    if (!is_single(gn_pieces_of(position, side, GN_KING)) || !is_single(other_king)) {
        return "each side needs one king";
    }
    uint64_t pawns = gn_pieces_of(position, side, GN_PAWN) | gn_pieces_of(position, !side, GN_PAWN);
    if (pawns & (GN_RANK_1 | GN_RANK_8)) {
        return "a pawn stands on the first or the last rank";
    }
    if (gn_is_attacked(position, gn_lowest_bit(other_king), side, gn_occupied(position), 0)) {
        return "the player to move could take the king";
    }
    if (position->en_passant != GN_ABSENT &&
        position->board.squares[position->en_passant - gn_pawn_step(side)] !=
            gn_chess_code(!side, GN_PAWN)) {
        position->en_passant = GN_ABSENT;
    }
    return NULL;
}

int gn_check_position(const gn_position *position, gn_chess_position *out, const char **why)
{
    if (position->dialect != &gn_dialects[GN_FEN]) {
        *why = "only 'fen' can be replayed";
        return GN_UNSUPPORTED_VARIANT;
    }
    int reason = gn_set_up_position(position, out);
    if (reason == GN_UNSUPPORTED_VARIANT) {
        *why = gn_why_not_chess(position);
        return reason;
    }
    if (position->doubts) {
        *why = gn_explain_doubts(position->doubts);
        return GN_AMBIGUOUS_POSITION;
    }
    *why = reason == GN_NO_TURN ? "it does not say who moves" : gn_check_board(out);
    return *why ? GN_INVALID_POSITION : 0;
}

/* `noun` and `text` are for the message. */
static int set_up(const gn_position *position, const char *noun, gn_text text,
                  gn_chess_position *out, char *message)
{
    const char *why;
    int reason = gn_check_position(position, out, &why);
    return reason ? fail(reason, noun, text, why, message) : 0;
}

static int read_fen(gn_text fen, gn_position *scratch, gn_chess_position *out, char *message)
{
    gn_reading how = {.dialect = &gn_dialects[GN_FEN]};
    char why[GN_MESSAGE_MAX];
    if (!gn_read_with_message(&how, fen.at, gn_size(fen), scratch, message ? why : NULL)) {
        return fail(GN_INVALID_POSITION, "start", fen, why, message);
    }
    return set_up(scratch, "start", fen, out, message);
}

int gn_read_start(gn_start start, gn_position_buffer *scratch, gn_chess_position *out,
                  char message[GN_GAME_MESSAGE_MAX])
{
    gn_text variant = gn_trim(start.variant);
    variant_type type = read_variant(variant);
    if (type == OTHER_VARIANT || type == WITH_DROPS) {
        return fail(GN_UNSUPPORTED_VARIANT, "variant", variant,
                    "only standard chess and Chess960 can be replayed", message);
    }
    if (start.position) {
        const char *dialect = start.position->dialect->name;
        return set_up(start.position, "start, a Position in", gn_text_of(dialect, strlen(dialect)),
                      out, message);
    }
    gn_text fen = gn_trim(start.fen);
    if (gn_size(fen) > 0 && !gn_is_word(fen, "startpos")) {
        return read_fen(fen, &scratch->position, out, message);
    }
    if (type == CHESS960) {
        return fail(GN_INVALID_POSITION, "variant", variant,
                    "it needs its FEN, or start=", message);
    }
    gn_set_up_start(out);
    return 0;
}

bool gn_marks_only_mates(gn_start start, gn_position_buffer *scratch)
{
    variant_type type = read_variant(gn_trim(start.variant));
    if (type == OTHER_VARIANT || type == WITH_DROPS || !gn_names_position(start)) {
        return type != OTHER_VARIANT;
    }
    /* Where no variant is named, a start that is not chess tells it. */
    gn_chess_position unused;
    const gn_position *position = start.position ? start.position : &scratch->position;
    return gn_read_start(start, scratch, &unused, NULL) != GN_UNSUPPORTED_VARIANT ||
           (position->dialect == &gn_dialects[GN_FEN] && position->spelling.pocket != GN_NO_POCKET);
}
