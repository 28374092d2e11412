/* The ChessGame object: what its files share. */
#ifndef GAMENOTE_CHESS_GAME_H
#define GAMENOTE_CHESS_GAME_H

#include "python/support/arguments.h"
#include "python/support/objects.h"

/* A game is its last move and the game before that, so games share their earlier moves, and neither
 * a move nor its undoing depends on their number. */
typedef struct ChessGame ChessGame;

struct ChessGame {
    PyObject_HEAD
    const State *state;
    ChessGame *before; /* NULL for a game without moves */
    gn_move move;
    int32_t plies;
    gn_chess_position position;
};

/* In chess_game_texts.c. */
PyObject *chess_game_str(PyObject *self);
PyObject *chess_game_moves(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                           PyObject *kwnames);
PyObject *chess_game_legal_moves(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames);

/* Makes the tuple CHESS_MOVES, and the table that finds a move in it. */
int add_chess_moves(PyObject *module);

#endif
