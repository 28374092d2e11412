/* The public name of each reason. Several codes share a name where only their messages differ. */
#include "reason.h"

#include <assert.h>
#include <stddef.h>

static const char *const names[] = {
    [-GN_INVALID_PIN] = "invalid_pin",
    [-GN_INVALID_TYPE] = "invalid_type",
    [-GN_INVALID_SIDE] = "invalid_side",
    [-GN_INVALID_STATE] = "invalid_state",
    [-GN_INVALID_TILE] = "invalid_tile",
    [-GN_INVALID_TILE_ID] = "invalid_tile_id",
    [-GN_INVALID_FACE] = "invalid_face",
    [-GN_UNSORTED_FACES] = "unsorted_faces",
    [-GN_MISSING_FACE] = "missing_face",
    [-GN_INVALID_COORD] = "invalid_coord",
    [-GN_INVALID_COORDINATES] = "invalid_coordinates",
    [-GN_INVALID_SQUARE_NUMBER] = "invalid_square_number",
    [-GN_INVALID_STATUS] = "invalid_status",
    [-GN_INVALID_INDEX] = "invalid_index",
    [-GN_INVALID_OPTION] = "invalid_option",
    [-GN_AMBIGUOUS_LABEL] = "ambiguous_label",
    [-GN_AMBIGUOUS_NUMBER] = "ambiguous_number",
    [-GN_SPREADSHEET_DATE] = "spreadsheet_date",
    [-GN_SPREADSHEET_FORMULA] = "spreadsheet_formula",
    [-GN_DUPLICATE] = "duplicate",
    [-GN_INVALID_SIZES] = "invalid_sizes",
    [-GN_NO_DEALS] = "no_deals",
    [-GN_INVALID_POSITION] = "invalid_position",
    [-GN_INVALID_SQUARE] = "invalid_square",
    [-GN_UNKNOWN_ENDING] = "unknown_ending",
    [-GN_AMBIGUOUS_ENDING] = "ambiguous_ending",
    [-GN_NO_STATUS] = "no_status",
    [-GN_INEXPRESSIBLE] = "inexpressible",
    [-GN_AMBIGUOUS_POSITION] = "ambiguous_position",
    [-GN_UNLISTED_PIECE] = "unlisted_piece",
    [-GN_NO_TURN] = "invalid_position",
    [-GN_INVALID_FLEET] = "invalid_fleet",
    [-GN_INVALID_OUTCOME] = "invalid_outcome",
    [-GN_NO_LAYOUTS] = "no_layouts",
    [-GN_TOO_MANY_LAYOUTS] = "too_many_layouts",
    [-GN_INVALID_RESULT] = "invalid_result",
    [-GN_CONFLICTING_RESULT] = "conflicting_ending",
    [-GN_CONFLICTING_CODES] = "conflicting_ending",
    [-GN_CONFLICTING_MATE] = "conflicting_ending",
    [-GN_CONFLICTING_CHECKMATE] = "conflicting_ending",
    [-GN_CONFLICTING_STALEMATE] = "conflicting_ending",
    [-GN_CONFLICTING_CLOSING_RESULT] = "conflicting_ending",
    [-GN_NO_LAST_MOVE] = "invalid_moves",
    [-GN_INVALID_MOVES] = "invalid_moves",
    [-GN_RUN_NOT_STRAIGHT] = "invalid_coord",
    [-GN_ILLEGAL_MOVE] = "illegal_move",
    [-GN_AMBIGUOUS_MOVE] = "ambiguous_move",
    [-GN_UNSUPPORTED_VARIANT] = "unsupported_variant",
    [-GN_INVALID_PGN] = "invalid_pgn",
    [-GN_UNKNOWN_SHIP] = "unknown_ship",
    [-GN_MISSING_SHIP] = "missing_ship",
    [-GN_OFF_BOARD] = "off_board",
    [-GN_WRONG_SHAPE] = "wrong_shape",
    [-GN_OVERLAPPING_SHIPS] = "overlapping_ships",
    [-GN_TOUCHING_SHIPS] = "touching_ships",
};

const char *gn_reason_name(int reason)
{
    assert(gn_is_fault(reason) && (size_t)-reason < sizeof names / sizeof *names);
    return names[-reason];
}
