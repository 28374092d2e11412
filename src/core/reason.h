/* Why something was refused. Every reader returns an index, or one of these negative codes. */
#ifndef GN_REASON_H
#define GN_REASON_H

typedef enum {
    GN_MISSING = -1, /* a blank cell: no value, and no fault either */
    GN_INVALID_PIN = -2,
    GN_INVALID_TYPE = -3,
    GN_INVALID_SIDE = -4,
    GN_INVALID_STATE = -5,
    GN_INVALID_TILE = -6,
    GN_INVALID_TILE_ID = -7,
    GN_INVALID_FACE = -8,
    GN_UNSORTED_FACES = -9,
    GN_MISSING_FACE = -10,
    GN_INVALID_COORD = -11,
    GN_INVALID_COORDINATES = -12,
    GN_INVALID_SQUARE_NUMBER = -13,
    GN_INVALID_STATUS = -14,
    GN_INVALID_INDEX = -15,
    GN_INVALID_OPTION = -16,
    GN_AMBIGUOUS_LABEL = -17,
    GN_AMBIGUOUS_NUMBER = -18,
    GN_SPREADSHEET_DATE = -19,
    GN_SPREADSHEET_FORMULA = -20,
    GN_DUPLICATE = -21,
    GN_INVALID_SIZES = -22,
    GN_NO_DEALS = -23,
    GN_INVALID_POSITION = -24,
    GN_INVALID_SQUARE = -25,
    GN_UNKNOWN_ENDING = -26,
    GN_AMBIGUOUS_ENDING = -27,
    GN_NO_STATUS = -28,
} gn_reason;

/* The name that programs see as NotationError.reason. The names are stable; the codes are not. */
const char *gn_reason_name(int reason);

#endif
