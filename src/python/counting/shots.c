#include "shots.h"

int read_target(const State *state, const gn_fleet *fleet, gn_bits shot_before, PyObject *square)
{
    int index = as_member(&state->kinds[COORD], square, "the square of a shot");
    if (index < 0) {
        return -1;
    }
    if (index / GN_BOARD_SIDE >= fleet->rows || index % GN_BOARD_SIDE >= fleet->cols) {
        refuse(state, GN_OFF_BOARD, "shot", square, "the board has %d rows and %d columns",
               fleet->rows, fleet->cols);
        return -1;
    }
    if (gn_has(shot_before, index)) {
        refuse(state, GN_DUPLICATE, "shot", square, "that square was shot before");
        return -1;
    }
    return index;
}

/* Shots with outcomes */

typedef struct {
    const State *state;
    const ShipNames *names;
    gn_fleet *fleet;
} ShotReader;

/* A list is taken too, since that is what JSON makes of a tuple. Returns -1 if the object is not
 * such a pair, and -2 with an exception. */
static int read_named_hit(const ShipNames *names, PyObject *object)
{
    if (!PyTuple_Check(object) && !PyList_Check(object)) {
        return -1;
    }
    PyObject *pair = few_items(object, "an outcome", 2);
    if (!pair) {
        return -2;
    }
    bool is_hit =
        PyTuple_GET_SIZE(pair) == 2 && outcome_named(names, PyTuple_GET_ITEM(pair, 0)) == GN_HIT;
    int ship = is_hit ? outcome_named(names, PyTuple_GET_ITEM(pair, 1)) - GN_SUNK_SHIP_0 : -1;
    Py_DECREF(pair);
    return ship < 0 ? -1 : GN_HIT_SHIP_0 + ship;
}

static int take_shot(void *context, PyObject *square, PyObject *said)
{
    const ShotReader *reader = context;
    const State *state = reader->state;
    int index = read_target(state, reader->fleet, reader->fleet->shot_squares, square);
    if (index < 0) {
        return -1;
    }
    bool is_wreck = Py_IS_TYPE(said, state->kinds[COORD].set_type);
    gn_bits wreck = is_wreck ? bits_of(said) : (gn_bits){0};
    if (is_wreck && !gn_has(wreck, index)) {
        refuse(state, GN_INVALID_OUTCOME, "outcome", said,
               "the ship that a shot sinks must cover its square");
        return -1;
    }
    int outcome = is_wreck ? GN_SUNK_SQUARES : outcome_named(reader->names, said);
    outcome = outcome < 0 ? read_named_hit(reader->names, said) : outcome;
    if (outcome == -1) {
        refuse(state, GN_INVALID_OUTCOME, "outcome", said,
               "expected 'miss', 'hit', ('hit', name), 'sunk', or the name or the CoordSet of a "
               "ship of the fleet");
    }
    if (outcome < 0) {
        return -1;
    }
    gn_add_shot(reader->fleet, index, outcome, wreck);
    return 0;
}

int read_shots(const State *state, PyObject *const given[SHOT_ARGUMENTS], const ShipNames *names,
               gn_fleet *fleet)
{
    PyObject *shots = given[0];
    bool is_ordered = true;
    fleet->sinks = true;
    if (as_flag(given[1], "sinks", &fleet->sinks) < 0 ||
        as_flag(given[2], "ordered", &is_ordered) < 0) {
        return -1;
    }
    fleet->is_grid = !is_ordered;
    ShotReader reader = {state, names, fleet};
    return shots ? for_each_pair(shots, "shots", "each shot", take_shot, &reader) : 0;
}

const char *why_no_layout(const gn_fleet *fleet)
{
    return fleet->is_grid ? "no layout of the fleet agrees with the shots. Unless sinks=False, a "
                            "ship whose squares are all shot must be marked as sunk"
                          : "no layout of the fleet agrees with the shots. Unless ordered=False, "
                            "they must be in the order fired, and unless sinks=False, 'hit' says "
                            "that nothing sank";
}

/* Squares alone */

typedef struct {
    const State *state;
    const gn_fleet *fleet;
    gn_bits squares;
} SquareReader;

/* An item may be a square, or a pair of a square and its outcome. A square that is itself a pair
 * starts with a number. */
static int take_square(void *context, PyObject *item)
{
    SquareReader *reader = context;
    PyObject *pair[2] = {NULL, NULL};
    bool is_pair =
        !Py_IS_TYPE(item, reader->state->kinds[COORD].type) && is_non_text_sequence(item);
    if (is_pair && as_pair(item, "each shot", pair) < 0) {
        return -1;
    }
    bool has_outcome = is_pair && (!PyIndex_Check(pair[0]) || PySequence_Check(pair[0]) ||
                                   Py_IS_TYPE(pair[0], reader->state->kinds[COORD].type));
    int index =
        read_target(reader->state, reader->fleet, reader->squares, has_outcome ? pair[0] : item);
    Py_XDECREF(pair[0]);
    Py_XDECREF(pair[1]);
    if (index < 0) {
        return -1;
    }
    reader->squares = gn_or(reader->squares, gn_single_bit(index));
    return 0;
}

int read_shot_squares(const State *state, PyObject *shots, const gn_fleet *fleet, gn_bits *out)
{
    SquareReader reader = {state, fleet, {0}};
    int status = for_each(shots, "shots", take_square, &reader);
    *out = reader.squares;
    return status;
}

/* Writing */

PyObject *outcome_word(const ShipNames *names, int outcome)
{
    return outcome < GN_SUNK_SHIP_0 ? text_at((const void *)outcome_words, outcome)
                                    : Py_NewRef(names->of[outcome - GN_SUNK_SHIP_0]);
}

PyObject *new_shot(const State *state, const ShipNames *names, const gn_fleet *fleet, int i)
{
    const Kind *coords = &state->kinds[COORD];
    int outcome = fleet->outcomes[i];
    PyObject *said = NULL;
    if (outcome == GN_SUNK_SQUARES) {
        said = new_set(coords->set_type, fleet->wrecks[i]);
    } else if (outcome >= GN_HIT_SHIP_0) {
        said = Py_BuildValue("sO", outcome_words[GN_HIT], names->of[outcome - GN_HIT_SHIP_0]);
    } else {
        said = outcome_word(names, outcome);
    }
    return Py_BuildValue("ON", PyTuple_GET_ITEM(coords->values, fleet->squares[i]), said);
}
