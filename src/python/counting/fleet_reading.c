/* Reads and checks the ships and the shots that are given to Layouts. */
#include "fleet_reading.h"

#define TRY_DENSITY "; density() counts each ship alone, and takes any fleet"

typedef struct {
    const Kind *coords;
    gn_fleet *fleet;
    PyObject **words;
} FleetReader;

/* Returns the outcome that a word or a ship's name stands for, or -1 if there is none. */
static int outcome_of(const FleetReader *reader, PyObject *word)
{
    for (int i = 0; PyUnicode_Check(word) && i < GN_SUNK_SHIP_0 + reader->fleet->ship_count; i++) {
        if (PyUnicode_Compare(word, reader->words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static int refuse_ship(const FleetReader *reader, gn_reason reason, PyObject *name,
                       const char *detail)
{
    refuse(reader->coords->state, reason, "ship", name, "%s", detail);
    return -1;
}

static int take_orientation(void *context, PyObject *shape)
{
    const FleetReader *reader = context;
    int ship = reader->fleet->ship_count;
    PyObject *name = reader->words[GN_SUNK_SHIP_0 + ship];
    gn_bits bits = {0};
    if (as_bits(reader->coords, shape, "each orientation of a ship", &bits) < 0) {
        return -1;
    }
    if (!gn_any(bits)) {
        return refuse_ship(reader, GN_INVALID_FLEET, name, "its shape has no squares");
    }
    if (!gn_add_orientation(&reader->fleet->ships[ship], bits)) {
        return refuse_ship(reader, GN_TOO_MANY_LAYOUTS, name,
                           "it has more than 8 different orientations" TRY_DENSITY);
    }
    return 0;
}

static int take_ship(void *context, PyObject *name, PyObject *shapes)
{
    const FleetReader *reader = context;
    int ship = reader->fleet->ship_count;
    if (!PyUnicode_Check(name)) {
        return wrong_type("a ship's name", "a str", name);
    }
    if (outcome_of(reader, name) >= 0) {
        return refuse_ship(reader, GN_INVALID_FLEET, name,
                           "that is the name of an outcome, or of another ship");
    }
    if (ship == GN_SHIPS_MAX) {
        return refuse_ship(reader, GN_TOO_MANY_LAYOUTS, name,
                           "a fleet has at most 10 ships" TRY_DENSITY);
    }
    /* The name is copied to an exact str. That cannot be part of a reference cycle, so Layouts
     * needs no support for the garbage collector. */
    reader->words[GN_SUNK_SHIP_0 + ship] = PyUnicode_FromObject(name);
    if (!reader->words[GN_SUNK_SHIP_0 + ship]) {
        return -1;
    }
    int status = Py_IS_TYPE(shapes, reader->coords->set_type)
                     ? take_orientation(context, shapes)
                     : for_each(shapes, "a ship, if not a CoordSet,", take_orientation, context);
    if (status < 0) {
        return -1;
    }
    if (reader->fleet->ships[ship].count == 0) {
        return refuse_ship(reader, GN_INVALID_FLEET, name, "it has no shape");
    }
    reader->fleet->ship_count++;
    return 0;
}

static int take_shot(void *context, PyObject *square, PyObject *word)
{
    const FleetReader *reader = context;
    const State *state = reader->coords->state;
    int index = as_index_or_text(reader->coords, square, "the square of a shot");
    if (index < 0) {
        return -1;
    }
    int outcome = outcome_of(reader, word);
    if (outcome < 0) {
        refuse(state, GN_INVALID_OUTCOME, "outcome", word,
               "expected 'miss', 'hit', 'sunk' or the name of a ship of the fleet");
        return -1;
    }
    if (!gn_add_shot(reader->fleet, index, outcome)) {
        refuse(state, GN_DUPLICATE, "shot", square, "that square was shot before");
        return -1;
    }
    return 0;
}

int read_fleet(const Kind *coords, PyObject *ships, PyObject *shots, gn_fleet *fleet,
               Outcomes *outcomes)
{
    static const char *const words[GN_SUNK_SHIP_0] = {"miss", "hit", "sunk"};
    for (int i = 0; i < GN_SUNK_SHIP_0; i++) {
        outcomes->words[i] = text_at((const void *)words, i);
        if (!outcomes->words[i]) {
            return -1;
        }
    }
    FleetReader reader = {coords, fleet, outcomes->words};
    if (for_each_item(ships, "fleet", take_ship, &reader) < 0 ||
        (shots && for_each_pair(shots, "shots", "each shot", take_shot, &reader) < 0)) {
        return -1;
    }
    if (!gn_is_countable(fleet)) {
        refuse(coords->state, GN_TOO_MANY_LAYOUTS, "fleet", ships,
               "counting its layouts could take more than a billion steps, until more shots are "
               "known" TRY_DENSITY);
        return -1;
    }
    return 0;
}

void release_outcomes(Outcomes *outcomes)
{
    for (size_t i = 0; i < GN_COUNT_OF(outcomes->words); i++) {
        Py_CLEAR(outcomes->words[i]);
    }
}
