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
        {"wild/fr", CHESS960},
    };
    for (size_t i = 0; i < GN_COUNT_OF(variants); i++) {
        if (is_name(text, variants[i].name)) {
            return variants[i].type;
        }
    }
    return OTHER_VARIANT;
}

/* Positions */

/* Why no game can start from a position, or NULL. */
static const char *fault_of(const gn_chess_position *position)
{
    int side = position->turn;
    uint64_t other_king = gn_pieces_of(position, !side, GN_KING);
    if (gn_count_bits(gn_pieces_of(position, side, GN_KING)) != 1 ||
        gn_count_bits(other_king) != 1) {
        return "each side needs one king";
    }
    uint64_t pawns = gn_pieces_of(position, side, GN_PAWN) | gn_pieces_of(position, !side, GN_PAWN);
    if (pawns & (GN_RANK_1 | GN_RANK_8)) {
        return "a pawn stands on the first or the last rank";
    }
    bool can_take_king =
        gn_is_attacked(position, gn_lowest_bit(other_king), side, gn_occupied(position), 0);
    return can_take_king ? "the player to move could take the king" : NULL;
}

static void drop_en_passant_without_pawn(gn_chess_position *position)
{
    int side = position->turn;
    if (position->en_passant != GN_ABSENT &&
        position->board.squares[position->en_passant - gn_pawn_step(side)] !=
            gn_chess_code(!side, GN_PAWN)) {
        position->en_passant = GN_ABSENT;
    }
}

static int read_fen(gn_text fen, gn_position *scratch, gn_chess_position *out, char *message)
{
    gn_reading how = {.dialect = &gn_dialects[GN_FEN]};
    char why[GN_MESSAGE_MAX];
    if (!gn_read_with_message(&how, fen.at, gn_size(fen), scratch, message ? why : NULL)) {
        return fail(GN_INVALID_POSITION, "start", fen, why, message);
    }
    int reason = gn_set_up_position(scratch, out);
    if (reason == GN_UNSUPPORTED_VARIANT) {
        return fail(reason, "start", fen, gn_why_not_chess(scratch), message);
    }
    if (scratch->doubts) {
        return fail(GN_AMBIGUOUS_POSITION, "start", fen, gn_explain_doubts(scratch->doubts),
                    message);
    }
    const char *fault = reason == GN_NO_TURN ? "it does not say who moves" : fault_of(out);
    if (fault) {
        return fail(GN_INVALID_POSITION, "start", fen, fault, message);
    }
    drop_en_passant_without_pawn(out);
    return 0;
}

int gn_read_start(gn_text fen, gn_text variant, gn_position_buffer *scratch, gn_chess_position *out,
                  char message[GN_GAME_MESSAGE_MAX])
{
    variant = gn_trim(variant);
    variant_type type = read_variant(variant);
    if (type == OTHER_VARIANT) {
        return fail(GN_UNSUPPORTED_VARIANT, "variant", variant,
                    "only standard chess and Chess960 can be replayed", message);
    }
    fen = gn_trim(fen);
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
