/* The ChessGame type: making one, playing a move, and how the game stands. */
#include "chess_game.h"

#include "python/positions/position.h"
#include "python/support/hooks.h"

#include "core/chess/fen_writer.h"
#include "core/chess/san_writer.h"
#include "core/chess/typed_move.h"
#include "core/endings/finish.h"

enum {
    /* The text of so many moves stays within GN_GAME_BYTES_MAX, so every game can be read back. */
    PLIES_MAX = 1000000,
    BATCH_MAX = 64,
};

/* Memory. No game is part of a cycle, so none is tracked. The type supports the garbage collector
 * only because CPython then frees a long chain of games without deep recursion. */

static ChessGame *new_game(PyTypeObject *type, const State *state,
                           const gn_chess_position *position)
{
    ChessGame *game = PyObject_GC_New(ChessGame, type);
    if (game) {
        game->state = state;
        game->before = NULL;
        game->plies = 0;
        game->position = *position;
    }
    return game;
}

static void chess_game_dealloc(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    Py_TRASHCAN_BEGIN(self, chess_game_dealloc);
    Py_XDECREF(((ChessGame *)self)->before);
    PyObject_GC_Del(self);
    Py_DECREF(type);
    Py_TRASHCAN_END;
}

static int chess_game_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    Py_VISIT(((ChessGame *)self)->before);
    return 0;
}

/* Returns a new game with one more move. `given` is the text that an error would quote. */
static GN_ALWAYS_INLINE ChessGame *extend(ChessGame *self, gn_move move, PyObject *given)
{
    if (self->plies == PLIES_MAX || self->position.move_number >= INT32_MAX ||
        self->position.halfmove_clock >= INT32_MAX) {
        refuse(self->state, GN_INVALID_MOVES, "moves", given,
               "a game has at most %d plies, and the clocks of its FEN go up to %d", PLIES_MAX,
               INT32_MAX);
        return NULL;
    }
    ChessGame *game = new_game(Py_TYPE(self), self->state, &self->position);
    if (game) {
        game->before = (ChessGame *)Py_NewRef(self);
        game->move = move;
        game->plies = self->plies + 1;
        gn_play(&game->position, move);
    }
    return game;
}

/* Construction */

static PyObject *replay_text(PyTypeObject *type, PyObject *given, gn_game_source source,
                             gn_position_buffer *scratch)
{
    const State *state = PyType_GetModuleState(type);
    gn_game game;
    gn_game_source filled = source;
    int32_t count = gn_open_game(&game, &filled, scratch);
    ChessGame *self = count == 0 ? new_game(type, state, &game.position) : NULL;
    gn_ply plies[BATCH_MAX];
    for (bool has_more = true; self && has_more; has_more = count == BATCH_MAX) {
        count = gn_play_moves(&game, BATCH_MAX, plies, NULL);
        for (int32_t i = 0; self && i < count; i++) {
            Py_SETREF(self, extend(self, plies[i].move, given));
        }
    }
    if (count >= 0) {
        return (PyObject *)self;
    }
    Py_XDECREF(self);
    char message[GN_GAME_MESSAGE_MAX];
    gn_explain_game(source, scratch, message);
    return refuse(state, (gn_reason)count, "game", given, "%s", message);
}

static PyObject *from_text(PyTypeObject *type, PyObject *given, PyObject *start)
{
    const State *state = PyType_GetModuleState(type);
    const gn_text none = gn_text_of("", 0);
    gn_game_source source = {none, {none, none, NULL},   none, none,
                             none, state->kernel->lexer, NULL};
    Utf8 text = {none, NULL};
    Utf8 fen = {none, NULL};
    int status = utf8_open_at_most(given, "text", GN_GAME_BYTES_MAX + 1, &text);
    if (status == 0 && Py_IS_TYPE(start, state->position)) {
        source.start.position = position_of(start);
    } else if (status == 0 && start != Py_None) {
        status = PyUnicode_Check(start)
                     ? utf8_open_at_most(start, "start", GN_POSITION_BYTES_MAX + 1, &fen)
                     : wrong_type("start", "a FEN, a Position or None", start);
    }
    PyObject *self = NULL;
    if (status == 0) {
        source.text = text.text;
        source.start.fen = fen.text;
        gn_position_buffer *scratch = PyMem_Malloc(sizeof *scratch);
        if (scratch) {
            gn_init_position_buffer(scratch);
        }
        self = scratch ? replay_text(type, given, source, scratch) : PyErr_NoMemory();
        PyMem_Free(scratch);
    }
    utf8_close(&fen);
    utf8_close(&text);
    return self;
}

static PyObject *chess_game_new(PyObject *type, PyObject *const *args, size_t nargsf,
                                PyObject *kwnames)
{
    static const Signature signature = {"ChessGame", 0, 1, {"text", "start"}};
    PyObject *given[2] = {NULL};
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, given) < 0) {
        return NULL;
    }
    PyObject *text = given[0] ? Py_NewRef(given[0]) : PyUnicode_FromString("");
    PyObject *self =
        text ? from_text((PyTypeObject *)type, text, given[1] ? given[1] : Py_None) : NULL;
    Py_XDECREF(text);
    return self;
}

/* Playing */

static PyObject *refuse_move(const ChessGame *self, PyObject *given, gn_move_status status,
                             const gn_fitting_moves *found)
{
    char fen[GN_FEN_MAX + 1];
    fen[gn_write_fen(&self->position, fen)] = '\0';
    char list[GN_FITTING_MAX * (GN_SAN_MAX + 2) + 1];
    char *at = list;
    for (int i = 0; status == GN_MOVE_AMBIGUOUS && i < found->count; i++) {
        gn_chess_position position = self->position;
        *at++ = i == 0 ? ':' : ',';
        *at++ = ' ';
        at += gn_write_san_and_play(&position, found->moves[i], at);
    }
    *at = '\0';
    const gn_move_fault *fault = &gn_move_faults[status];
    return refuse(self->state, (gn_reason)fault->reason, "move", given, "%s%s, in the position %s",
                  fault->why, list, fen);
}

static PyObject *chess_game_play(PyObject *object, PyObject *given)
{
    ChessGame *self = (ChessGame *)object;
    Utf8 move = {.copy = NULL};
    if (!borrow_plain_ascii(given, &move.text) &&
        utf8_open_at_most(given, "move", GN_GAME_BYTES_MAX + 1, &move) < 0) {
        return NULL;
    }
    gn_fitting_moves found;
    gn_move_status status = gn_size(move.text) > GN_GAME_BYTES_MAX
                                ? GN_MOVE_NOT_ALONE
                                : gn_find_typed_move(&self->position, move.text, &found);
    utf8_close(&move);
    return status == GN_MOVE_FOUND ? (PyObject *)extend(self, found.moves[0], given)
                                   : refuse_move(self, given, status, &found);
}

static PyObject *chess_game_undo(PyObject *object, PyObject *Py_UNUSED(unused))
{
    ChessGame *self = (ChessGame *)object;
    return self->before ? Py_NewRef(self->before)
                        : refuse(self->state, GN_ILLEGAL_MOVE, "undo of", object, "it has no move");
}

/* How the game stands */

static PyObject *get_position(PyObject *object, void *Py_UNUSED(closure))
{
    const ChessGame *self = (const ChessGame *)object;
    char fen[GN_FEN_MAX];
    Py_ssize_t size = (Py_ssize_t)gn_write_fen(&self->position, fen);
    return PyObject_CallFunction((PyObject *)self->state->position, "s#s", fen, size, "fen");
}

static PyObject *get_start(PyObject *object, void *closure)
{
    ChessGame *game = (ChessGame *)object;
    while (game->before) {
        game = game->before;
    }
    return get_position((PyObject *)game, closure);
}

static PyObject *side_object(const ChessGame *self, int side)
{
    return Py_NewRef(PyTuple_GET_ITEM(self->state->sides, side));
}

static PyObject *get_turn(PyObject *object, void *Py_UNUSED(closure))
{
    const ChessGame *self = (const ChessGame *)object;
    return side_object(self, self->position.turn);
}

static PyObject *get_is_check(PyObject *self, void *Py_UNUSED(closure))
{
    return bool_object(gn_is_in_check(&((const ChessGame *)self)->position));
}

/* Only the positions since the last capture or move of a pawn can be the same. */
static bool is_repeated(const ChessGame *self)
{
    int earlier_times = 0;
    for (const ChessGame *game = self;
         game->before && game->position.halfmove_clock > 0 && earlier_times < 2;) {
        game = game->before;
        earlier_times += gn_is_same_position(&game->position, &self->position);
    }
    return earlier_times == 2;
}

/* Returns a status, or GN_MISSING while the game goes on. */
static int ending_of(const ChessGame *self)
{
    gn_moves_summary summary = gn_summarize_position(&self->position);
    if (summary.finish == GN_ENDS_IN_CHECKMATE) {
        return GN_CHECKMATE;
    }
    if (summary.draws & (GN_IS_STALEMATE | GN_IS_INSUFFICIENT)) {
        return summary.draws & GN_IS_STALEMATE ? GN_STALEMATE : GN_INSUFFICIENT;
    }
    if (is_repeated(self)) {
        return GN_REPETITION;
    }
    return summary.draws & GN_IS_AT_MOVE_LIMIT ? GN_MOVELIMIT : GN_MISSING;
}

static PyObject *get_ending(PyObject *object, void *Py_UNUSED(closure))
{
    const ChessGame *self = (const ChessGame *)object;
    int ending = ending_of(self);
    return ending == GN_MISSING ? Py_NewRef(Py_None)
                                : value_at(&self->state->kinds[STATUS], ending);
}

static PyObject *get_winner(PyObject *object, void *Py_UNUSED(closure))
{
    const ChessGame *self = (const ChessGame *)object;
    int ending = ending_of(self);
    if (ending == GN_CHECKMATE) {
        return side_object(self, !self->position.turn);
    }
    return ending == GN_MISSING ? Py_NewRef(Py_None) : PyUnicode_FromString("draw");
}

/* A game is its text */

static Py_hash_t chess_game_hash(PyObject *self)
{
    return hash_by_key(self, chess_game_str);
}

static PyObject *chess_game_compare(PyObject *self, PyObject *other, int op)
{
    return compare_by_key(self, other, op, chess_game_str);
}

static PyObject *chess_game_repr(PyObject *self)
{
    PyObject *text = chess_game_str(self);
    PyObject *repr = text ? PyUnicode_FromFormat("ChessGame(%R)", text) : NULL;
    Py_XDECREF(text);
    return repr;
}

static PyObject *chess_game_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return reduce_to_loader(self, "_load_chess_game", Py_BuildValue("(N)", chess_game_str(self)));
}

static PyObject *load_chess_game(PyObject *module, PyObject *text)
{
    return from_text(((const State *)PyModule_GetState(module))->chess_game, text, Py_None);
}

static PyMethodDef loaders[] = {
    {"_load_chess_game", load_chess_game, METH_O,
     "_load_chess_game($module, text, /)\n--\n\nWhat the pickle of a ChessGame calls."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef methods[] = {
    {"play", chess_game_play, METH_O,
     "play($self, move, /)\n--\n\n"
     "The game with one more move, in SAN, UCI or long algebraic notation.\n\n"
     "It also reads what people type in a chat: any letter case, and a space between two squares."},
    {"undo", chess_game_undo, METH_NOARGS, "undo($self, /)\n--\n\nThe game without its last move."},
    {"moves", WITH_KEYWORDS(chess_game_moves),
     "moves($self, /, notation='uci')\n--\n\nA list of the moves so far, in 'uci' or 'san'."},
    {"legal_moves", WITH_KEYWORDS(chess_game_legal_moves),
     "legal_moves($self, /, notation='uci')\n--\n\n"
     "A list of the moves that may come next, in 'uci' or 'san', and in no promised order."},
    {"__reduce__", chess_game_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the text."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef attributes[] = {
    {"start", get_start, NULL, "The Position before the first move.", NULL},
    {"position", get_position, NULL, "The Position after the last move.", NULL},
    {"turn", get_turn, NULL, "Who moves next: 'first' for White, or 'second'.", NULL},
    {"is_check", get_is_check, NULL, "Whether the player to move is in check.", NULL},
    {"ending", get_ending, NULL,
     "The first that holds of 'checkmate', 'stalemate', 'insufficient', 'repetition' and "
     "'movelimit', or None.",
     NULL},
    {"winner", get_winner, NULL, "'first', 'second' or 'draw', or None while the game goes on.",
     NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "ChessGame(text='', *, start=None)\n--\n\n"
     "One game of chess or Chess960. It is immutable: play returns a new game.\n\n"
     "text is a movetext or a whole PGN game, and start is a FEN or a Position. Only the start and\n"
     "the main line are kept, and str gives them back as PGN."},
    {Py_tp_new, new_by_vectorcall},
    {Py_tp_dealloc, chess_game_dealloc},
    {Py_tp_traverse, chess_game_traverse},
    {Py_tp_repr, chess_game_repr},
    {Py_tp_str, chess_game_str},
    {Py_tp_hash, chess_game_hash},
    {Py_tp_richcompare, chess_game_compare},
    {Py_tp_methods, methods},
    {Py_tp_getset, attributes},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote.ChessGame", sizeof(ChessGame), 0,
                           FINAL_TYPE | Py_TPFLAGS_HAVE_GC, slots};

int add_chess_game(PyObject *module)
{
    State *state = PyModule_GetState(module);
    state->chess_game =
        add_chess_moves(module) < 0 ? NULL : add_type(module, &spec, chess_game_new);
    if (!state->chess_game || add_hooks(state->chess_game, true) < 0) {
        return -1;
    }
    return add_functions(module, "gamenote", loaders);
}
