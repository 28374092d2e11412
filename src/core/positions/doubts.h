/* Texts that can be read, but that probably mean something else. They are not refused, because
 * released pickles may hold them. What is refused is any answer that they leave in doubt. */
#ifndef GN_DOUBTS_H
#define GN_DOUBTS_H

#include "position.h"

/* How much of a position an answer depends on. Each level includes those before it. */
typedef enum {
    GN_USES_BOARD,
    GN_USES_TURN_AND_HANDS,
    GN_USES_RIGHTS, /* castling, en passant and a check counter */
    GN_USES_CLOCKS,
} gn_usage;

enum {
    GN_DOUBTS_OF_SHAPE = GN_DOUBT_POCKET | GN_DOUBT_WORD /* a shape that is given settles these */
};

/* The doubts that bear on such an answer, for a Position and for a column alike. An SFEN that is
 * read as a FEN has the right board, and a mistyped field comes after the turn. */
static inline unsigned gn_doubts_about(gn_usage usage)
{
    return ~((usage < GN_USES_TURN_AND_HANDS ? GN_DOUBT_SFEN : 0U) |
             (usage < GN_USES_RIGHTS ? GN_DOUBT_MISTYPED_FIELD : 0U));
}

/* Whether the text has only a board of one rank. */
static inline bool gn_may_be_any_word(const gn_position *position)
{
    return position->turn == GN_ABSENT && position->shape.sizes[0] == 1 &&
           position->spelling.pocket == GN_NO_POCKET;
}

/* Looks through all that follows the turn for moves and for a second board, and returns the doubt
 * that it finds, or 0. */
unsigned gn_find_trailing_doubt(gn_text after_turn);

/* Whether what follows the turn is just what an SFEN would have there. */
bool gn_may_be_sfen(const gn_position *position, gn_text after_turn);

/* Whether a FEN's clocks seem to be in its remainder, because a field before them did not fit. */
bool gn_has_mistyped_field(const gn_position *position);

/* Whether the board's ninth rank could be the pocket of a chess board. */
bool gn_may_end_in_pocket(const gn_position *position);

/* Moves the pieces of that ninth rank into the hands. */
void gn_make_last_rank_pocket(gn_position *position);

/* The cause of the first of these doubts, and how to fix the text. */
const char *gn_explain_doubts(unsigned doubts);

#endif
