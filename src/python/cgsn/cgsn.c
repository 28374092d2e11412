/* The functions of gamenote.cgsn. Statuses are plain strings. */
#include "cgsn.h"

#include "python/values/value.h"

#include "core/endings/endings.h"

enum {
    ALL = (1 << GN_STATUS_COUNT) - 1,
    INFERABLE = (1 << GN_INFERABLE_COUNT) - 1,
};

static Kind *statuses_of(PyObject *module)
{
    return &((State *)PyModule_GetState(module))->kinds[STATUS];
}

static PyObject *cgsn_is_valid(PyObject *Py_UNUSED(module), PyObject *status)
{
    return bool_object(exact_index(gn_statuses.parse, status) >= 0);
}

static PyObject *cgsn_is_inferable(PyObject *Py_UNUSED(module), PyObject *status)
{
    int index = exact_index(gn_statuses.parse, status);
    return bool_object(index >= 0 && index < GN_INFERABLE_COUNT);
}

static PyObject *cgsn_is_explicit_only(PyObject *Py_UNUSED(module), PyObject *status)
{
    return bool_object(exact_index(gn_statuses.parse, status) >= GN_INFERABLE_COUNT);
}

PyObject *status_list(const State *state, unsigned bits)
{
    PyObject *list = PyList_New(gn_count_bits(bits));
    for (Py_ssize_t i = 0; list && bits; i++, bits &= bits - 1) {
        int index = gn_lowest_bit(bits);
        PyList_SET_ITEM(list, i,
                        index == GN_NOT_IN_CGSN ? Py_NewRef(Py_None)
                                                : value_at(&state->kinds[STATUS], index));
    }
    return list;
}

static PyObject *cgsn_statuses(PyObject *module, PyObject *Py_UNUSED(unused))
{
    return status_list(PyModule_GetState(module), ALL);
}

static PyObject *cgsn_inferable_statuses(PyObject *module, PyObject *Py_UNUSED(unused))
{
    return status_list(PyModule_GetState(module), INFERABLE);
}

static PyObject *cgsn_explicit_only_statuses(PyObject *module, PyObject *Py_UNUSED(unused))
{
    return status_list(PyModule_GetState(module), ALL - INFERABLE);
}

static PyObject *cgsn_parse(PyObject *module, PyObject *const *args, Py_ssize_t nargs,
                            PyObject *kwnames)
{
    return parse_value(statuses_of(module), args, nargs, kwnames);
}

static PyObject *cgsn_category(PyObject *module, PyObject *status)
{
    int index = read_index(statuses_of(module), status, NULL);
    return index < 0 ? NULL : PyUnicode_FromString(gn_status_category(index));
}

static PyObject *cgsn_describe(PyObject *module, PyObject *status)
{
    int index = read_index(statuses_of(module), status, NULL);
    return index < 0 ? NULL : PyUnicode_FromString(gn_status_description(index));
}

static PyMethodDef functions[] = {
    {"is_valid", cgsn_is_valid, METH_O,
     "is_valid($module, status, /)\n--\n\nWhether this is one of the 14 statuses. Never raises."},
    {"is_inferable", cgsn_is_inferable, METH_O,
     "is_inferable($module, status, /)\n--\n\n"
     "Whether this is a status that a position and the rules decide. Never raises."},
    {"is_explicit_only", cgsn_is_explicit_only, METH_O,
     "is_explicit_only($module, status, /)\n--\n\n"
     "Whether this is a status that only a record can tell. Never raises."},
    {"statuses", cgsn_statuses, METH_NOARGS,
     "statuses($module, /)\n--\n\nA new list of all statuses, in the specification's order."},
    {"inferable_statuses", cgsn_inferable_statuses, METH_NOARGS,
     "inferable_statuses($module, /)\n--\n\nA new list of the 8 inferable statuses."},
    {"explicit_only_statuses", cgsn_explicit_only_statuses, METH_NOARGS,
     "explicit_only_statuses($module, /)\n--\n\nA new list of the 6 explicit-only statuses."},
    {"parse", WITH_KEYWORDS(cgsn_parse),
     "parse($module, /, text, *, strict=True)\n--\n\n"
     "Read a status. strict=False also reads 'Time limit', 'BARE_KING' and the like."},
    {"category", cgsn_category, METH_O,
     "category($module, status, /)\n--\n\n"
     "What a status is about: 'terminal_piece', 'position' or 'external'."},
    {"describe", cgsn_describe, METH_O,
     "describe($module, status, /)\n--\n\nWhat a status means, in a sentence."},
    {NULL, NULL, 0, NULL},
};

int add_cgsn(PyObject *module)
{
    Kind *kind = statuses_of(module);
    kind->values = build_tuple(GN_STATUS_COUNT, canonical_text, kind);
    return kind->values ? add_functions(module, "gamenote.cgsn", functions) : -1;
}
