/* The reasons why input is refused. Every reader returns either an index or one of these negative
 * codes. */
#ifndef GN_REASON_H
#define GN_REASON_H

#include <stdbool.h>

typedef enum {
    GN_MISSING = -1, /* a blank cell, which has no value but is not an error */
    GN_INVALID_PIN = -3,
    GN_INVALID_TYPE = -4,
    GN_INVALID_SIDE = -5,
    GN_INVALID_STATE = -6,
    GN_INVALID_TILE = -7,
    GN_INVALID_TILE_ID = -8,
    GN_INVALID_FACE = -9,
    GN_UNSORTED_FACES = -10,
    GN_MISSING_FACE = -11,
    GN_INVALID_COORD = -12,
    GN_INVALID_COORDINATES = -13,
    GN_INVALID_SQUARE_NUMBER = -14,
    GN_INVALID_STATUS = -15,
    GN_INVALID_INDEX = -16,
    GN_INVALID_OPTION = -17,
    GN_AMBIGUOUS_LABEL = -18,
    GN_AMBIGUOUS_NUMBER = -19,
    GN_SPREADSHEET_DATE = -20,
    GN_SPREADSHEET_FORMULA = -21,
    GN_DUPLICATE = -22,
    GN_INVALID_SIZES = -23,
    GN_NO_DEALS = -24,
    GN_INVALID_POSITION = -25,
    GN_INVALID_SQUARE = -26,
    GN_UNKNOWN_ENDING = -27,
    GN_AMBIGUOUS_ENDING = -28,
    GN_NO_STATUS = -29,
    GN_INEXPRESSIBLE = -30,
    GN_AMBIGUOUS_POSITION = -31,
    GN_UNLISTED_PIECE = -32,
    GN_NO_TURN = -33,
    GN_INVALID_FLEET = -34,
    GN_INVALID_OUTCOME = -35,
    GN_NO_LAYOUTS = -36,
    GN_TOO_MANY_LAYOUTS = -37,
    GN_INVALID_RESULT = -38,
    GN_CONFLICTING_RESULT = -39,
    GN_INVALID_MOVES = -40,
    GN_RUN_NOT_STRAIGHT = -41,
    GN_CONFLICTING_CODES = -42,
    GN_CONFLICTING_MATE = -43,
    GN_ILLEGAL_MOVE = -44,
    GN_AMBIGUOUS_MOVE = -45,
    GN_UNSUPPORTED_VARIANT = -46,
    GN_INVALID_PGN = -47,
    GN_UNKNOWN_SHIP = -48,
    GN_MISSING_SHIP = -49,
    GN_OFF_BOARD = -50,
    GN_WRONG_SHAPE = -51,
    GN_OVERLAPPING_SHIPS = -52,
    GN_TOUCHING_SHIPS = -53,
    GN_CONFLICTING_CHECKMATE = -60,
    GN_CONFLICTING_STALEMATE = -61,
    GN_NO_LAST_MOVE = -62,
    GN_CONFLICTING_CLOSING_RESULT = -63,
    GN_MALFORMED = -99, /* an Arrow cell that points outside its buffers */
} gn_reason;

static inline bool gn_is_fault(int code)
{
    return code < GN_MISSING;
}

/* Returns the name that programs see as NotationError.reason. The names never change between
 * releases, but the codes may. */
const char *gn_reason_name(int reason);

#endif
