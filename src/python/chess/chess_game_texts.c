/* The texts of a ChessGame: its moves, its legal moves and its PGN. */
#include "chess_game.h"

#include "core/chess/fen_writer.h"
#include "core/chess/legal_moves.h"
#include "core/chess/san_writer.h"
#include "core/chess/setup.h"

/* One move */

static PyObject *new_uci_object(const void *moves, Py_ssize_t i)
{
    char text[GN_UCI_MAX];
    return ascii_object(text, gn_write_uci(((const gn_move *)moves)[i], text));
}

int add_chess_moves(PyObject *module)
{
    State *state = PyModule_GetState(module);
    gn_fill_move_indices(&state->move_indices);
    state->chess_moves =
        build_tuple(GN_MOVE_INDEX_COUNT, new_uci_object, state->move_indices.moves);
    return PyModule_AddObjectRef(module, "CHESS_MOVES", state->chess_moves);
}

static GN_ALWAYS_INLINE PyObject *uci_object(const State *state, gn_move move)
{
    if (move.type == GN_NULL_MOVE) {
        return new_uci_object(&move, 0);
    }
    return Py_NewRef(
        PyTuple_GET_ITEM(state->chess_moves, gn_move_index(&state->move_indices, move)));
}

static PyObject *san_object(const gn_chess_position *position, gn_move move)
{
    char text[GN_SAN_MAX];
    gn_chess_position copy = *position;
    return ascii_object(text, gn_write_san_and_play(&copy, move, text));
}

/* Lists of moves */

static int as_notation(const ChessGame *self, const char *function, PyObject *const *args,
                       Py_ssize_t nargs, PyObject *kwnames, int *is_san)
{
    static const char *const notations[] = {"uci", "san", NULL};
    *is_san = false;
    if (nargs == 0 && !kwnames) {
        return 0;
    }
    PyObject *given[1] = {NULL};
    if (unpack(&(Signature){function, 0, 1, {"notation"}}, args, nargs, kwnames, given) < 0) {
        return -1;
    }
    return given[0]
               ? as_choice(self->state, given[0], "notation", notations, GN_INVALID_OPTION, is_san)
               : 0;
}

/* Returns a new array of the game after each of its moves. */
static const ChessGame **history_of(const ChessGame *game)
{
    const ChessGame **history = PyMem_New(const ChessGame *, (size_t)game->plies);
    if (!history) {
        PyErr_NoMemory();
        return NULL;
    }
    for (; game->before; game = game->before) {
        history[game->plies - 1] = game;
    }
    return history;
}

static PyObject *played_uci(const void *history, Py_ssize_t i)
{
    const ChessGame *game = ((const ChessGame *const *)history)[i];
    return uci_object(game->state, game->move);
}

static PyObject *played_san(const void *history, Py_ssize_t i)
{
    const ChessGame *game = ((const ChessGame *const *)history)[i];
    return san_object(&game->before->position, game->move);
}

PyObject *chess_game_moves(PyObject *object, PyObject *const *args, Py_ssize_t nargs,
                           PyObject *kwnames)
{
    const ChessGame *self = (const ChessGame *)object;
    int is_san;
    const ChessGame **history =
        as_notation(self, "moves", args, nargs, kwnames, &is_san) < 0 ? NULL : history_of(self);
    if (!history) {
        return NULL;
    }
    PyObject *list =
        build_list(self->plies, is_san ? played_san : played_uci, (const void *)history);
    PyMem_Free((void *)history);
    return list;
}

/* Making a str cannot start the garbage collector, so nothing sees the list's empty slots. */
typedef struct {
    const ChessGame *game;
    PyObject **next;
    bool has_failed;
} Slots;

static GN_ALWAYS_INLINE void put_uci(void *context, gn_move move)
{
    Slots *slots = context;
    *slots->next++ = uci_object(slots->game->state, move);
}

static void put_san(void *context, gn_move move)
{
    Slots *slots = context;
    const gn_chess_position *position = &slots->game->position;
    move.type = gn_move_to(position, move.from, move.to).type;
    *slots->next = slots->has_failed ? NULL : san_object(position, move);
    slots->has_failed = !*slots->next++;
}

PyObject *chess_game_legal_moves(PyObject *object, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames)
{
    const ChessGame *self = (const ChessGame *)object;
    int is_san;
    if (as_notation(self, "legal_moves", args, nargs, kwnames, &is_san) < 0) {
        return NULL;
    }
    gn_legal_moves moves;
    gn_find_legal_moves(&self->position, &moves);
    PyObject *list = PyList_New(gn_count_legal_moves(&moves));
    if (!list) {
        return NULL;
    }
    Slots slots = {self, PySequence_Fast_ITEMS(list), false};
    if (is_san) {
        gn_each_legal_move(&moves, put_san, &slots);
    } else {
        gn_each_legal_move(&moves, put_uci, &slots);
    }
    if (slots.has_failed) {
        Py_CLEAR(list);
    }
    return list;
}

/* PGN */

enum {
    TAGS_MAX = GN_FEN_MAX + 64,
    NUMBERED_MOVE_MAX = sizeof " 4294967295... " + GN_SAN_MAX,
};

/* Whether a right to castle is one that standard chess does not have. */
static bool has_chess960_castling(const gn_chess_position *position)
{
    uint64_t usual = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        uint64_t king =
            gn_pieces_of(position, side, GN_KING) & gn_home_rank(side) & GN_FILE_A << ('e' - 'a');
        usual |= king >> ('e' - 'a') | king << ('h' - 'e');
    }
    return (position->castling_rooks & ~usual) != 0;
}

/* Returns the end of what it wrote, which is nothing for the usual start. */
static char *put_tags(const gn_chess_position *start, char *at)
{
    gn_chess_position usual;
    gn_set_up_start(&usual);
    if (gn_is_same_position(start, &usual) && start->halfmove_clock == 0 &&
        start->move_number == 1) {
        return at;
    }
    char fen[GN_FEN_MAX];
    int size = (int)gn_write_fen(start, fen);
    return at + snprintf(at, TAGS_MAX, "[SetUp \"1\"]\n[FEN \"%.*s\"]%s", size, fen,
                         has_chess960_castling(start) ? "\n[Variant \"Chess960\"]" : "");
}

static char *put_numbered_move(const ChessGame *game, char *at)
{
    gn_chess_position position = game->before->position;
    bool is_first = game->plies == 1;
    *at = ' ';
    at += !is_first;
    if (position.turn == GN_FIRST || is_first) {
        at += snprintf(at, NUMBERED_MOVE_MAX, "%lu%s", (unsigned long)position.move_number,
                       position.turn == GN_FIRST ? ". " : "... ");
    }
    return at + gn_write_san_and_play(&position, game->move, at);
}

PyObject *chess_game_str(PyObject *object)
{
    const ChessGame *self = (const ChessGame *)object;
    const ChessGame **history = history_of(self);
    char *text = history ? PyMem_Malloc(TAGS_MAX + (size_t)self->plies * NUMBERED_MOVE_MAX) : NULL;
    PyObject *result = NULL;
    if (text) {
        char *at = put_tags(self->plies ? &history[0]->before->position : &self->position, text);
        for (int line = 0; at > text && self->plies > 0 && line < 2; line++) {
            *at++ = '\n';
        }
        for (int32_t i = 0; i < self->plies; i++) {
            at = put_numbered_move(history[i], at);
        }
        result = ascii_object(text, (size_t)(at - text));
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(text);
    PyMem_Free((void *)history);
    return result;
}
