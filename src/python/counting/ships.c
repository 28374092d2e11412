#include "ships.h"

#define TRY_DENSITY "; density() counts each ship alone, and takes any number of shapes"

const char *const outcome_words[GN_SUNK_SHIP_0] = {"miss", "hit", "sunk"};

int outcome_named(const ShipNames *names, PyObject *word)
{
    for (int i = 0; PyUnicode_Check(word) && i < GN_SUNK_SHIP_0 + names->count; i++) {
        int order = i < GN_SUNK_SHIP_0 ? PyUnicode_CompareWithASCIIString(word, outcome_words[i])
                                       : PyUnicode_Compare(word, names->of[i - GN_SUNK_SHIP_0]);
        if (order == 0) {
            return i;
        }
    }
    return -1;
}

/* Reading */

typedef struct {
    const State *state;
    gn_fleet *fleet;
    ShipNames *names;
} ShipReader;

static int refuse_ship(const ShipReader *reader, gn_reason reason, PyObject *name,
                       const char *detail)
{
    refuse(reader->state, reason, "ship", name, "%s", detail);
    return -1;
}

/* These two add to the ship whose name was the last to be taken. */

static int take_orientation(void *context, PyObject *shape)
{
    const ShipReader *reader = context;
    int ship = reader->names->count - 1;
    gn_bits bits = {0};
    if (as_bits(&reader->state->kinds[COORD], shape, "each orientation of a ship", &bits) < 0) {
        return -1;
    }
    if (!gn_any(bits)) {
        return refuse_ship(reader, GN_INVALID_FLEET, reader->names->of[ship],
                           "its shape has no squares");
    }
    if (!gn_add_orientation(&reader->fleet->ships[ship], bits)) {
        return refuse_ship(reader, GN_TOO_MANY_LAYOUTS, reader->names->of[ship],
                           "it has more than 8 different orientations" TRY_DENSITY);
    }
    return 0;
}

static int take_length(const ShipReader *reader, PyObject *number)
{
    int ship = reader->names->count - 1;
    int64_t length;
    if (as_integer(number, "a ship's length", &length) < 0) {
        return -1;
    }
    if (length < 1 || length > GN_BOARD_SIDE) {
        return refuse_ship(reader, GN_INVALID_FLEET, reader->names->of[ship],
                           "its length must be from 1 to 10");
    }
    gn_ship *out = &reader->fleet->ships[ship];
    out->count = gn_rotations(gn_bits_below((int)length), out->orientations);
    return 0;
}

static int take_shapes(ShipReader *reader, PyObject *shapes)
{
    if (Py_IS_TYPE(shapes, reader->state->kinds[COORD].set_type)) {
        return take_orientation(reader, shapes);
    }
    /* A NumPy array has __index__ too. */
    if (PyIndex_Check(shapes) && !PySequence_Check(shapes)) {
        return take_length(reader, shapes);
    }
    return for_each(shapes, "a ship, if not a length or a CoordSet,", take_orientation, reader);
}

static int take_ship(void *context, PyObject *name, PyObject *shapes)
{
    ShipReader *reader = context;
    ShipNames *names = reader->names;
    if (!PyUnicode_Check(name)) {
        return wrong_type("a ship's name", "a str", name);
    }
    if (outcome_named(names, name) >= 0) {
        return refuse_ship(reader, GN_INVALID_FLEET, name,
                           "that is the name of an outcome, or of another ship");
    }
    if ((unsigned)names->count >= GN_SHIPS_MAX) {
        return refuse_ship(reader, GN_TOO_MANY_LAYOUTS, name,
                           "a fleet has at most 10 ships" TRY_DENSITY);
    }
    names->of[names->count] = PyUnicode_FromObject(name);
    if (!names->of[names->count]) {
        return -1;
    }
    reader->fleet->ship_count = ++names->count;
    if (take_shapes(reader, shapes) < 0) {
        return -1;
    }
    if (reader->fleet->ships[names->count - 1].count == 0) {
        return refuse_ship(reader, GN_INVALID_FLEET, name, "it has no shape");
    }
    return 0;
}

static int take_unnamed_ship(void *context, PyObject *shapes)
{
    const ShipReader *reader = context;
    PyObject *name = PyUnicode_FromFormat("ship%d", reader->names->count + 1);
    int status = name ? take_ship(context, name, shapes) : -1;
    Py_XDECREF(name);
    return status;
}

int read_ships(const State *state, PyObject *ships, const char *name, gn_fleet *fleet,
               ShipNames *names)
{
    if (Py_IS_TYPE(ships, state->fleet)) {
        *fleet = ((Fleet *)ships)->rules;
        copy_names(&((Fleet *)ships)->names, names);
        return 0;
    }
    fleet->rows = fleet->cols = GN_BOARD_SIDE;
    fleet->touching = true;
    ShipReader reader = {state, fleet, names};
    if (is_mapping(ships)) {
        return for_each_item(ships, name, take_ship, &reader);
    }
    /* A set would have lost the ships that have the same length. */
    if (PyAnySet_Check(ships)) {
        return wrong_type(name, "a mapping or a list", ships);
    }
    return for_each(ships, name, take_unnamed_ship, &reader);
}

void copy_names(const ShipNames *names, ShipNames *out)
{
    *out = *names;
    for (int i = 0; i < names->count; i++) {
        Py_INCREF(names->of[i]);
    }
}

void release_names(ShipNames *names)
{
    while (names->count > 0) {
        names->count--;
        Py_DECREF(names->of[names->count]);
    }
}

/* Writing */

typedef struct {
    PyTypeObject *type;
    const gn_ship *ship;
} Orientations;

static PyObject *orientation_at(const void *context, Py_ssize_t i)
{
    const Orientations *orientations = context;
    return new_set(orientations->type, orientations->ship->orientations[i]);
}

PyObject *new_ships(const State *state, const ShipNames *names, const gn_fleet *fleet)
{
    PyObject *dict = PyDict_New();
    for (int i = 0; dict && i < names->count; i++) {
        Orientations all = {state->kinds[COORD].set_type, &fleet->ships[i]};
        put_item(&dict, names->of[i], build_tuple(all.ship->count, orientation_at, &all));
    }
    return dict;
}

PyObject *new_layout(const State *state, const ShipNames *names, const gn_bits *ships)
{
    PyObject *dict = PyDict_New();
    for (int i = 0; dict && i < names->count; i++) {
        if (gn_any(ships[i])) {
            put_item(&dict, names->of[i], new_set(state->kinds[COORD].set_type, ships[i]));
        }
    }
    return dict;
}
