/* The error for a game that cannot be replayed. */
#ifndef GAMENOTE_GAME_ERRORS_H
#define GAMENOTE_GAME_ERRORS_H

#include "scan.h"

/* The `refuse` of a scan whose job is on games. It replays the game again to word the error. */
void refuse_game(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell);

#endif
