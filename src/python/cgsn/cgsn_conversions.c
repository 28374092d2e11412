/* The functions of gamenote.cgsn that find statuses in other data: endings and positions. */
#include "cgsn.h"

#include "python/positions/position.h"

#include "core/endings/endings.h"

/* Endings */

/* Returns the candidates for the arguments (word, source), or 0 with an exception. */
static unsigned candidates_from_arguments(const State *state, const Signature *signature,
                                          PyObject *const *args, Py_ssize_t nargs,
                                          PyObject *kwnames)
{
    PyObject *given[2] = {NULL};
    const gn_ending *source;
    Utf8 utf8;
    if (unpack(signature, args, nargs, kwnames, given) < 0 ||
        as_source(state, given[1], &source) < 0 || utf8_open(given[0], "word", &utf8) < 0) {
        return 0;
    }
    unsigned candidates = gn_candidates(source, utf8.text);
    utf8_close(&utf8);
    if (!candidates) {
        refuse_ending(state, GN_UNKNOWN_ENDING, given[0], source);
    }
    return candidates;
}

static PyObject *cgsn_candidates(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                                 PyObject *kwnames)
{
    static const Signature signature = {"candidates", 2, 2, {"word", "source"}};
    const State *state = PyModule_GetState(module);
    unsigned candidates = candidates_from_arguments(state, &signature, args, nargs, kwnames);
    return candidates ? status_list(state, candidates) : NULL;
}

static PyObject *cgsn_convert(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                              PyObject *kwnames)
{
    static const Signature signature = {"convert", 2, 2, {"word", "source"}};
    const State *state = PyModule_GetState(module);
    unsigned candidates = candidates_from_arguments(state, &signature, args, nargs, kwnames);
    if (!candidates) {
        return NULL;
    }
    int code = gn_only_status(candidates);
    return code < 0 ? Py_NewRef(Py_None) : value_at(&state->kinds[STATUS], code);
}

static PyObject *cgsn_sources(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused))
{
    gn_sources sources;
    gn_list_sources(&sources);
    return build_list(sources.count, text_at, (const void *)sources.names);
}

/* Positions */

typedef struct {
    const Kind *pins;
    bool listed[GN_PIN_COUNT]; /* indexed by without_side_or_marker */
} Terminals;

static int without_side_or_marker(int index)
{
    gn_pin pin = gn_pin_at(index);
    return gn_pin_index((gn_pin){pin.type, GN_FIRST, pin.state, false});
}

static int take_terminal(void *context, PyObject *token)
{
    Terminals *terminals = context;
    int index = as_index_or_text(terminals->pins, token, "each of terminal");
    if (index < 0) {
        return -1;
    }
    terminals->listed[without_side_or_marker(index)] = true;
    return 0;
}

/* Returns a bit for each of GN_BAREKING and GN_MAREKING that holds in the position. */
static unsigned material_statuses(const gn_position *position, const Terminals *terminals)
{
    int counts[GN_PIN_COUNT];
    int pieces[2] = {0};
    int terminal_pieces[2] = {0};
    gn_count_pins(position, counts);
    for (int index = 0; index < GN_PIN_COUNT; index++) {
        gn_pin pin = gn_pin_at(index);
        pieces[pin.side] += counts[index];
        terminal_pieces[pin.side] +=
            pin.terminal || terminals->listed[without_side_or_marker(index)] ? counts[index] : 0;
    }
    unsigned bits = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        bits |= (unsigned)(pieces[side] == 1 && terminal_pieces[side] == 1) << GN_BAREKING;
        bits |= (unsigned)(terminal_pieces[side] == 0) << GN_MAREKING;
    }
    return bits;
}

static PyObject *cgsn_from_position(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                                    PyObject *kwnames)
{
    static const Signature signature = {"from_position", 1, 1, {"position", "terminal"}};
    const State *state = PyModule_GetState(module);
    PyObject *given[2] = {NULL};
    if (unpack(&signature, args, nargs, kwnames, given) < 0) {
        return NULL;
    }
    if (!Py_IS_TYPE(given[0], state->position)) {
        wrong_type("position", state->position->tp_name, given[0]);
        return NULL;
    }
    const gn_position *position = position_of(given[0]);
    Terminals terminals = {.pins = &state->kinds[PIN]};
    if (given[1] && given[1] != Py_None) {
        if (for_each(given[1], "terminal", take_terminal, &terminals) < 0) {
            return NULL;
        }
    } else if (!position->dialect->has_terminal_marker) {
        return refuse(state, GN_INVALID_OPTION, "terminal", Py_None,
                      "'%s' does not mark terminal pieces: list their tokens, as in terminal=['K']",
                      position->dialect->name);
    }
    return status_list(state, material_statuses(position, &terminals));
}

static PyMethodDef functions[] = {
    {"candidates", WITH_KEYWORDS(cgsn_candidates),
     "candidates($module, /, word, source)\n--\n\n"
     "A list of the statuses that a source's word for an ending can mean.\n\n"
     "None in it stands for an ending that CGSN has no word for."},
    {"convert", WITH_KEYWORDS(cgsn_convert),
     "convert($module, /, word, source)\n--\n\n"
     "The status for a source's word, or None unless exactly one is its only candidate."},
    {"sources", cgsn_sources, METH_NOARGS,
     "sources($module, /)\n--\n\nA new list of the sources that convert and candidates know."},
    {"from_position", WITH_KEYWORDS(cgsn_from_position),
     "from_position($module, /, position, *, terminal=None)\n--\n\n"
     "A list of which of 'bareking' and 'mareking' hold. Hands do not count.\n\n"
     "Only FEEN marks terminal pieces. For other dialects, terminal lists their tokens, which\n"
     "count for both sides: ['K'], or ['K', '+E'] in chu shogi."},
    {NULL, NULL, 0, NULL},
};

int add_cgsn_conversions(PyObject *module)
{
    return add_functions(module, "gamenote.cgsn", functions);
}
