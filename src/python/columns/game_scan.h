/* What the bindings of the jobs on games share. */
#ifndef GAMENOTE_GAME_SCAN_H
#define GAMENOTE_GAME_SCAN_H

#include "run.h"

/* Raises the error for a game that cannot be replayed. It replays the game again to find the ply.
 */
void refuse_game(const Scan *scan, const BadRow *row);

/* As run_scan, for a job whose starts may be Positions. Unless the scan has a `refuse`, that is
 * refuse_game. */
PyObject *run_game_scan(Scan *scan, gn_job *job, PyObject *about);

#endif
