/* Matches arguments to parameters, and converts them to C values. */
#include "arguments.h"

static int find_name(const char *const *names, PyObject *name)
{
    gn_text text;
    for (int i = 0, is_ascii = borrow_ascii(name, &text); is_ascii && names[i]; i++) {
        if (gn_peek(text) == *names[i] && gn_is_word(text, names[i])) {
            return i;
        }
    }
    return -1;
}

static Py_ssize_t count_arguments(Py_ssize_t nargs, PyObject *kwnames)
{
    return nargs + (kwnames ? PyTuple_GET_SIZE(kwnames) : 0);
}

bool is_single_argument(const Signature *pair, Py_ssize_t nargs, PyObject *kwnames)
{
    return count_arguments(nargs, kwnames) == 1 &&
           (nargs == 1 || find_name(pair->names, PyTuple_GET_ITEM(kwnames, 0)) < 0);
}

int unpack_keywords(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                    PyObject *kwnames, PyObject **out)
{
    const char *function = signature->function;
    if (nargs > signature->positional) {
        PyErr_Format(PyExc_TypeError, "%s() takes at most %d positional argument%s (%zd given)",
                     function, signature->positional, signature->positional == 1 ? "" : "s", nargs);
        return -1;
    }
    for (Py_ssize_t i = 0; i < nargs; i++) {
        out[i] = args[i];
    }
    for (Py_ssize_t i = nargs; i < count_arguments(nargs, kwnames); i++) {
        PyObject *name = PyTuple_GET_ITEM(kwnames, i - nargs);
        int position = find_name(signature->names, name);
        if (position < 0 || out[position]) {
            PyErr_Format(PyExc_TypeError, "%s() got %s argument '%U'", function,
                         position < 0 ? "an unexpected keyword" : "multiple values for", name);
            return -1;
        }
        out[position] = args[i];
    }
    for (int i = 0; i < signature->required; i++) {
        if (!out[i]) {
            PyErr_Format(PyExc_TypeError, "%s() missing required argument '%s'", function,
                         signature->names[i]);
            return -1;
        }
    }
    return 0;
}

/* NumPy's bool is recognised by its name, so that NumPy need not be imported. */
static bool is_bool(PyObject *object)
{
    const char *name = Py_TYPE(object)->tp_name;
    return PyBool_Check(object) || strcmp(name, "numpy.bool") == 0 ||
           strcmp(name, "numpy.bool_") == 0;
}

PyObject *as_exact_integer(PyObject *object, const char *name)
{
    if (!PyLong_CheckExact(object) && (!PyIndex_Check(object) || is_bool(object))) {
        wrong_type(name, "an integer", object);
        return NULL;
    }
    return PyNumber_Index(object);
}

int as_any_integer(PyObject *object, const char *name, int64_t *out)
{
    PyObject *integer = as_exact_integer(object, name);
    if (!integer) {
        return -1;
    }
    int overflow;
    *out = PyLong_AsLongLongAndOverflow(integer, &overflow);
    if (overflow) {
        *out = overflow < 0 ? INT64_MIN : INT64_MAX;
    }
    Py_DECREF(integer);
    return 0;
}

int as_sequence_index(PyObject *object, int64_t length, int64_t *out)
{
    if (as_integer(object, "an index", out) < 0) {
        return -1;
    }
    *out += *out < 0 ? length : 0;
    if (*out < 0 || *out >= length) {
        PyErr_Format(PyExc_IndexError, "index out of range for a length of %lld",
                     (long long)length);
        return -1;
    }
    return 0;
}

int as_flag(PyObject *object, const char *name, bool *out)
{
    if (!object) {
        return 0;
    }
    if (!is_bool(object)) {
        return wrong_type(name, "True or False", object);
    }
    int truth = PyObject_IsTrue(object);
    if (truth < 0) {
        return -1;
    }
    *out = truth > 0;
    return 0;
}

int as_choice(const State *state, PyObject *object, const char *name, const char *const *choices,
              gn_reason reason, int *out)
{
    if (!PyUnicode_Check(object)) {
        return wrong_type(name, "a str", object);
    }
    *out = find_name(choices, object);
    if (*out >= 0) {
        return 0;
    }
    char listed[512] = "";
    for (size_t i = 0, size = 0; choices[i] && size < sizeof listed; i++) {
        const char *separator = choices[i + 1] ? ", " : " or ";
        size += (size_t)snprintf(listed + size, sizeof listed - size, "%s'%s'", i ? separator : "",
                                 choices[i]);
    }
    refuse(state, reason, name, object, "expected %s", listed);
    return -1;
}

int as_letter(const State *state, PyObject *object, gn_letter *out)
{
    static const char *const choices[] = {"row", "col", NULL};
    *out = GN_LETTER_UNKNOWN;
    if (!object || object == Py_None) {
        return 0;
    }
    int choice = 0;
    if (as_choice(state, object, "letter", choices, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    *out = choice == 0 ? GN_LETTER_ROW : GN_LETTER_COL;
    return 0;
}

int refuse_option(const Kind *kind, const char *option, PyObject *value)
{
    refuse(kind->state, GN_INVALID_OPTION, option, value,
           "a %s takes no %s=", kind->vocabulary->noun, option);
    return -1;
}

int as_numbering(const Kind *kind, PyObject *object, const gn_numbering **out)
{
    const gn_numbering *numberings = kind->vocabulary->numberings;
    if (!object || object == Py_None) {
        return 0;
    }
    if (!numberings) {
        return refuse_option(kind, "numbers", object);
    }
    const char *names[GN_NUMBERINGS_MAX + 1] = {NULL};
    for (int i = 0; i < GN_NUMBERINGS_MAX && numberings[i].name; i++) {
        names[i] = numberings[i].name;
    }
    int choice = 0;
    if (as_choice(kind->state, object, "numbers", names, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    *out = &numberings[choice];
    return 0;
}

int as_source(const State *state, PyObject *object, const gn_ending **out)
{
    gn_sources sources;
    gn_list_sources(&sources);
    int choice = 0;
    if (as_choice(state, object, "source", sources.names, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    *out = sources.first_rows[choice];
    return 0;
}

static PyObject *iterator_of(PyObject *iterable, const char *name)
{
    if (PyUnicode_Check(iterable) || (!Py_TYPE(iterable)->tp_iter && !PySequence_Check(iterable))) {
        wrong_type(name, "a list or another iterable", iterable);
        return NULL;
    }
    return PyObject_GetIter(iterable);
}

PyObject *few_items(PyObject *iterable, const char *name, Py_ssize_t most)
{
    PyObject *iterator = iterator_of(iterable, name);
    if (!iterator) {
        return NULL;
    }
    PyObject *items = PyList_New(0);
    PyObject *item;
    while (items && PyList_GET_SIZE(items) <= most && (item = PyIter_Next(iterator))) {
        if (PyList_Append(items, item) < 0) {
            Py_CLEAR(items);
        }
        Py_DECREF(item);
    }
    Py_DECREF(iterator);
    if (!items || PyErr_Occurred()) {
        Py_XDECREF(items);
        return NULL;
    }
    Py_SETREF(items, PyList_AsTuple(items));
    return items;
}

int for_each(PyObject *iterable, const char *name, int (*visit)(void *, PyObject *), void *context)
{
    PyObject *iterator = iterator_of(iterable, name);
    if (!iterator) {
        return -1;
    }
    int status = 0;
    PyObject *item;
    for (size_t count = 1; status == 0 && (item = PyIter_Next(iterator)); count++) {
        status = visit(context, item);
        Py_DECREF(item);
        if (status == 0 && count % 1024 == 0) {
            status = PyErr_CheckSignals(); /* The iterable may be endless, so Ctrl-C must work. */
        }
    }
    Py_DECREF(iterator);
    return PyErr_Occurred() ? -1 : 0;
}

bool is_mapping(PyObject *object)
{
    return PyDict_Check(object) || PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_MAPPING);
}

int as_pair(PyObject *object, const char *name, PyObject *out[2])
{
    out[0] = out[1] = NULL;
    PyObject *items = PyTuple_CheckExact(object) ? Py_NewRef(object) : few_items(object, name, 2);
    if (!items) {
        return -1;
    }
    if (PyTuple_GET_SIZE(items) != 2) {
        PyErr_Format(PyExc_TypeError, "%s must be a pair, but this %.100s has %s than two items",
                     name, Py_TYPE(object)->tp_name,
                     PyTuple_GET_SIZE(items) < 2 ? "fewer" : "more");
        Py_DECREF(items);
        return -1;
    }
    out[0] = Py_NewRef(PyTuple_GET_ITEM(items, 0));
    out[1] = Py_NewRef(PyTuple_GET_ITEM(items, 1));
    Py_DECREF(items);
    return 0;
}

typedef struct {
    const char *name;
    PairVisitor visit;
    void *context;
} PairLoop;

static int visit_pair(void *context, PyObject *item)
{
    const PairLoop *loop = context;
    PyObject *pair[2];
    if (as_pair(item, loop->name, pair) < 0) {
        return -1;
    }
    int status = loop->visit(loop->context, pair[0], pair[1]);
    Py_DECREF(pair[0]);
    Py_DECREF(pair[1]);
    return status;
}

/* `visit` may run any Python code, including code that changes the dict. Iterating stays safe, and
 * a change of size is reported as an error. */
static int visit_dict(PyObject *dict, PairVisitor visit, void *context)
{
    int status = 0;
    PyObject *key;
    PyObject *value;
    Py_BEGIN_CRITICAL_SECTION(dict);
    Py_ssize_t size = PyDict_GET_SIZE(dict);
    for (Py_ssize_t position = 0, left = size;
         status == 0 && left-- > 0 && PyDict_Next(dict, &position, &key, &value);) {
        Py_INCREF(key);
        Py_INCREF(value);
        status = visit(context, key, value);
        Py_DECREF(value);
        Py_DECREF(key);
        if (status == 0 && PyDict_GET_SIZE(dict) != size) {
            PyErr_SetString(PyExc_RuntimeError, "the dict changed size while it was read");
            status = -1;
        }
    }
    Py_END_CRITICAL_SECTION();
    return status;
}

int for_each_pair(PyObject *pairs, const char *name, const char *item_name, PairVisitor visit,
                  void *context)
{
    if (PyDict_CheckExact(pairs)) {
        return visit_dict(pairs, visit, context);
    }
    PyObject *items = is_mapping(pairs) ? PyMapping_Items(pairs) : Py_NewRef(pairs);
    if (!items) {
        return -1;
    }
    int status = for_each(items, name, visit_pair, &(PairLoop){item_name, visit, context});
    Py_DECREF(items);
    return status;
}

int for_each_item(PyObject *mapping, const char *name, PairVisitor visit, void *context)
{
    if (!is_mapping(mapping)) {
        return wrong_type(name, "a dict or another mapping", mapping);
    }
    return for_each_pair(mapping, name, "an item", visit, context);
}
