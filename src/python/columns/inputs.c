#include "inputs.h"

#include "pieces.h"

#include "python/support/errors.h"

/* The request lists its inputs as (name, label, pieces). */
static PyObject *find_input(const Scan *scan, const char *name)
{
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(scan->given_inputs); i++) {
        PyObject *given = PyTuple_GET_ITEM(scan->given_inputs, i);
        if (PyTuple_Check(given) && PyTuple_GET_SIZE(given) == 3 &&
            PyUnicode_Check(PyTuple_GET_ITEM(given, 0)) &&
            PyUnicode_CompareWithASCIIString(PyTuple_GET_ITEM(given, 0), name) == 0) {
            return given;
        }
    }
    return NULL;
}

bool has_input(const Scan *scan, const char *name)
{
    return find_input(scan, name) != NULL;
}

/* Returns the number of the input that the request lists first, or -1. */
static int open_inputs(Scan *scan)
{
    const gn_job *job = scan->job;
    int first = -1;
    for (int i = 0; i < gn_count_inputs(job); i++) {
        PyObject *given = find_input(scan, job->input_names ? job->input_names[i] : "data");
        if (!given) {
            continue;
        }
        first = given == PyTuple_GET_ITEM(scan->given_inputs, 0) ? i : first;
        scan->inputs[i].label = PyTuple_GET_ITEM(given, 1);
        scan->inputs[i].pieces = PyObject_GetIter(PyTuple_GET_ITEM(given, 2));
        if (!scan->inputs[i].pieces || feed_input(scan, i, NULL, 0) < 0) {
            return -1;
        }
    }
    if (first < 0) {
        PyErr_SetString(PyExc_TypeError, "the request must start with one of the job's inputs");
    }
    return first;
}

static void close_piece(Input *input)
{
    if (input->piece) {
        input->piece->close(input->piece);
        input->piece = NULL;
    }
}

static int open_piece(Scan *scan, int which, PyObject *object)
{
    Input *input = &scan->inputs[which];
    Py_ssize_t size = PyTuple_CheckExact(object) ? PyTuple_GET_SIZE(object) : 0;
    bool has_objects = PyList_CheckExact(object) || PyIter_Check(object);
    if (has_objects && !scan->job->input_names) {
        return scan_objects(scan, object);
    }
    if (has_objects || size == 1) {
        input->piece = open_objects(scan, object, which);
    } else {
        input->piece = size == 3 ? open_buffer(object) : open_arrow(scan, object);
    }
    return input->piece ? 0 : -1;
}

/* Feeds an input one group of rows, which may be empty, or moves it on to its next piece. */
static int advance(Scan *scan, int which)
{
    Input *input = &scan->inputs[which];
    int status = input->piece ? input->piece->feed(scan, input->piece, which) : 0;
    if (status != 0) {
        return status < 0 ? -1 : check_signals_if_due(scan);
    }
    acquire_gil(scan);
    close_piece(input);
    PyObject *object = PyIter_Next(input->pieces);
    if (!object) {
        Py_CLEAR(input->pieces);
        return PyErr_Occurred() ? -1 : 0;
    }
    status = open_piece(scan, which, object);
    Py_DECREF(object);
    return status;
}

/* Gives new rows to each input that has none left, unless it has ended. */
static int refill_inputs(Scan *scan)
{
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        while (scan->inputs[i].pieces && scan->driver.inputs[i].end == scan->driver.rows) {
            if (advance(scan, i) < 0) {
                return -1;
            }
        }
    }
    return 0;
}

/* Once one input has ended, counts what is left of the others. All must be as long as the first. */
static int check_lengths(Scan *scan, int first)
{
    const gn_input *fed = scan->driver.inputs;
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        while (scan->inputs[i].pieces && fed[i].end < GN_ENDLESS) {
            if (advance(scan, i) < 0) {
                return -1;
            }
        }
    }
    acquire_gil(scan);
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        if (fed[i].is_given && fed[i].end < GN_ENDLESS && fed[i].end != fed[first].end) {
            PyObject *length = PyLong_FromLongLong(fed[i].end);
            if (length) {
                refuse(scan->state, GN_INVALID_OPTION, "length", length,
                       "%S has that many rows, and %S has %lld", scan->inputs[i].label,
                       scan->inputs[first].label, (long long)fed[first].end);
                Py_DECREF(length);
            }
            return -1;
        }
    }
    return 0;
}

int read_inputs(Scan *scan)
{
    int first = open_inputs(scan);
    int status = first < 0 ? -1 : refill_inputs(scan);
    while (status == 0 && scan->driver.rows < scan->driver.end) {
        status = read_fed_rows(scan) < 0 ? -1 : refill_inputs(scan);
    }
    status = status < 0 ? -1 : check_lengths(scan, first);
    PyObject *error = take_exception(); /* closing a piece may run Python code */
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        close_piece(&scan->inputs[i]);
        Py_CLEAR(scan->inputs[i].pieces);
    }
    restore_exception(error);
    return status;
}
