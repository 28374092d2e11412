/* Fleet.check and Fleet.outcome. */
#include "fleet_play.h"

#include "core/counting/referee.h"

/* Raises an error that names the ships in a bit mask. */
static int refuse_layout(const Fleet *self, PyObject *layout, gn_layout_fault fault)
{
    PyObject *names = PyUnicode_FromString("");
    for (unsigned rest = fault.ships; names && rest; rest &= rest - 1) {
        const char *joint = rest == fault.ships ? "" : gn_has_several_bits(rest) ? ", " : " and ";
        PyObject *name = quote(self->names.of[gn_lowest_bit(rest)]);
        Py_SETREF(names, name ? PyUnicode_FromFormat("%U%s%U", names, joint, name) : NULL);
        Py_XDECREF(name);
    }
    if (!names) {
        return -1;
    }
    static const char *const details[] = {
        [-GN_MISSING_SHIP] = "it does not place %U",
        [-GN_OFF_BOARD] = "%U must lie within the board's %d rows and %d columns",
        [-GN_WRONG_SHAPE] = "%U must have the shape that the fleet gives",
        [-GN_OVERLAPPING_SHIPS] = "%U must not overlap",
        [-GN_TOUCHING_SHIPS] = "%U must not touch, even at a corner",
    };
    refuse(self->state, fault.reason, "layout", layout, details[-fault.reason], names,
           self->rules.rows, self->rules.cols);
    Py_DECREF(names);
    return -1;
}

typedef struct {
    const Fleet *fleet;
    unsigned placed;
    PyObject *given[GN_SHIPS_MAX]; /* owned; NULL for a ship that is not placed */
} LayoutReader;

static int take_placed_ship(void *context, PyObject *name, PyObject *squares)
{
    LayoutReader *reader = context;
    const State *state = reader->fleet->state;
    int ship = outcome_named(&reader->fleet->names, name) - GN_SUNK_SHIP_0;
    if (ship < 0) {
        PyObject *known = PyDict_Keys(reader->fleet->ships);
        if (known) {
            refuse(state, GN_UNKNOWN_SHIP, "ship", name, "the fleet has only %R", known);
            Py_DECREF(known);
        }
        return -1;
    }
    if (reader->given[ship]) {
        refuse(state, GN_DUPLICATE, "ship", name, "the layout places it twice");
        return -1;
    }
    reader->given[ship] = Py_NewRef(squares);
    reader->placed |= 1U << ship;
    return 0;
}

static int read_squares(const State *state, PyObject *given, gn_bits *out)
{
    PyTypeObject *type = state->kinds[COORD].set_type;
    PyObject *set =
        Py_IS_TYPE(given, type) ? Py_NewRef(given) : PyObject_CallOneArg((PyObject *)type, given);
    if (!set) {
        return -1;
    }
    *out = bits_of(set);
    Py_DECREF(set);
    return 0;
}

/* Writes the squares of each ship, if the layout keeps the rules. */
static int read_layout(const Fleet *self, PyObject *layout, bool is_partial, gn_bits *ships)
{
    LayoutReader reader = {.fleet = self};
    int status = for_each_item(layout, "layout", take_placed_ship, &reader);
    unsigned missing = ((1U << self->names.count) - 1) & ~reader.placed;
    if (status == 0 && missing && !is_partial) {
        status = refuse_layout(self, layout, (gn_layout_fault){GN_MISSING_SHIP, missing});
    }
    for (int ship = 0; ship < GN_SHIPS_MAX; ship++) {
        ships[ship] = (gn_bits){0};
        if (status == 0 && reader.given[ship]) {
            status = read_squares(self->state, reader.given[ship], &ships[ship]);
        }
        Py_XDECREF(reader.given[ship]);
    }
    if (status < 0) {
        return -1;
    }
    gn_layout_fault fault = gn_check_layout(&self->rules, ships, reader.placed);
    return fault.reason ? refuse_layout(self, layout, fault) : 0;
}

PyObject *fleet_check(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"check", 1, 1, {"layout", "partial"}};
    const Fleet *fleet = (Fleet *)self;
    PyObject *given[2] = {NULL};
    bool is_partial = false;
    gn_bits ships[GN_SHIPS_MAX];
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        as_flag(given[1], "partial", &is_partial) < 0 ||
        read_layout(fleet, given[0], is_partial, ships) < 0) {
        return NULL;
    }
    return new_layout(fleet->state, &fleet->names, ships);
}

PyObject *fleet_outcome(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"outcome", 3, 3, {"layout", "shots", "square"}};
    const Fleet *fleet = (Fleet *)self;
    PyObject *given[3] = {NULL};
    gn_bits ships[GN_SHIPS_MAX];
    gn_bits shot_before;
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        read_layout(fleet, given[0], false, ships) < 0 ||
        read_shot_squares(fleet->state, given[1], &fleet->rules, &shot_before) < 0) {
        return NULL;
    }
    int square = read_target(fleet->state, &fleet->rules, shot_before, given[2]);
    if (square < 0) {
        return NULL;
    }
    return outcome_word(&fleet->names, gn_shot_outcome(&fleet->rules, ships, shot_before, square));
}
