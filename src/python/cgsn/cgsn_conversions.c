/* The functions of gamenote.cgsn that find statuses in other data: endings and positions. */
#include "cgsn.h"
#include "inference.h"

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

static PyObject *cgsn_from_position(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                                    PyObject *kwnames)
{
    static const Signature signature = {"from_position", 1, 1, {"position", "terminal", "rules"}};
    const State *state = PyModule_GetState(module);
    PyObject *given[3] = {NULL};
    if (unpack(&signature, args, nargs, kwnames, given) < 0) {
        return NULL;
    }
    if (!Py_IS_TYPE(given[0], state->position)) {
        wrong_type("position", state->position->tp_name, given[0]);
        return NULL;
    }
    const gn_position *position = position_of(given[0]);
    gn_inference inference;
    if (as_inference(state, given[1], given[2], position->dialect, &inference) < 0 ||
        require_certain(given[0], gn_usage_of(&inference)) < 0) {
        return NULL;
    }
    int statuses = gn_infer_statuses(&inference, position);
    if (gn_is_fault(statuses)) {
        return refuse_inference(state, statuses, given[0], position);
    }
    return status_list(state, (unsigned)statuses);
}

static PyMethodDef functions[] = {
    {"candidates", WITH_KEYWORDS(cgsn_candidates),
     "candidates($module, /, word, source)\n--\n\n"
     "A list of the statuses that a source's word for an ending can mean.\n\n"
     "None in it stands for an ending that CGSN has no word for."},
    {"convert", WITH_KEYWORDS(cgsn_convert),
     "convert($module, /, word, source)\n--\n\n"
     "The status for a source's word if that has exactly one candidate, and otherwise None."},
    {"sources", cgsn_sources, METH_NOARGS,
     "sources($module, /)\n--\n\nA new list of the sources that convert and candidates know."},
    {"from_position", WITH_KEYWORDS(cgsn_from_position),
     "from_position($module, /, position, *, terminal=None, rules=None)\n--\n\n"
     "A list of the statuses that can be inferred from a Position, in the order of statuses().\n\n"
     "With rules='chess' it looks for all eight, as from_chess does. Without rules it looks for\n"
     "'bareking' and 'mareking', and hands do not count. Only FEEN marks terminal pieces. For other\n"
     "dialects, terminal lists their tokens, which count for both sides: ['K'], or ['K', '+E'] in\n"
     "chu shogi."},
    {NULL, NULL, 0, NULL},
};

int add_cgsn_conversions(PyObject *module)
{
    return add_functions(module, "gamenote.cgsn", functions);
}
