#include "scan.h"

#include "python/support/errors.h"
#include "python/support/settings.h"
#include "python/support/threads.h"
#include "python/support/utf8.h"

/* The GIL */

void release_gil(Scan *scan)
{
    if (!scan->released) {
        scan->released = PyEval_SaveThread();
        scan->deadline = next_pause();
        scan->releases++;
    }
}

void acquire_gil(Scan *scan)
{
    if (scan->released) {
        PyEval_RestoreThread(scan->released);
        scan->released = NULL;
    }
}

int check_signals_if_due(Scan *scan)
{
    if (scan->released && platform.now() <= scan->deadline) {
        return 0;
    }
    acquire_gil(scan);
    return PyErr_CheckSignals();
}

int out_of_memory(Scan *scan)
{
    acquire_gil(scan);
    if (scan->job && scan->job->output_count > 0 && scan->job->outputs->is_lent &&
        scan->driver.end > scan->driver.capacity) {
        PyErr_SetString(PyExc_RuntimeError, "the column has more rows than its length said");
        return -1;
    }
    PyErr_NoMemory();
    return -1;
}

/* Bad rows */

int handle_bad_row(Scan *scan, const BadRow *row)
{
    if (scan->errors == GN_ERRORS_RAISE) {
        scan->refuse(scan, row);
        set_error_row(scan->state, row->fault.row);
        return -1;
    }
    PyObject *reason = PyUnicode_InternFromString(gn_reason_name(row->fault.reason));
    PyObject *problem = Py_BuildValue("LON", (long long)row->fault.row, row->value, reason);
    int status = problem ? PyList_Append(scan->problems, problem) : -1;
    Py_XDECREF(problem);
    return status;
}

/* A cell of a buffer as the Python object that its owner would see. */
static PyObject *cell_object(const Scan *scan, gn_place place, gn_cell cell)
{
    if (!place.column || cell.type == GN_CELL_MISSING) {
        Py_RETURN_NONE; /* another thread has written into the buffer since the row was read */
    }
    if (cell.type != GN_CELL_TEXT) {
        return PyObject_CallMethod(scan->cells, "unpack", "sy#", place.column->format,
                                   gn_item(place.column, place.row),
                                   (Py_ssize_t)place.column->width);
    }
    if (strpbrk(place.column->format, "zZwS")) {
        return PyBytes_FromStringAndSize(cell.text.at, (Py_ssize_t)gn_size(cell.text));
    }
    return text_object(cell.text);
}

/* Steals a text, and returns the first equal one, so that equal texts are stored once. */
static PyObject *shared_text(Scan *scan, PyObject *text)
{
    scan->shared_texts = scan->shared_texts ? scan->shared_texts : PyDict_New();
    PyObject *first = scan->shared_texts ? PyDict_SetDefault(scan->shared_texts, text, text) : NULL;
    Py_XINCREF(first);
    Py_DECREF(text);
    return first;
}

/* Where a row lies among the columns that an input was last fed. */
static gn_place place_of(const Scan *scan, int input, int64_t row)
{
    const gn_segment *segment = gn_segment_of(&scan->driver.inputs[input], row);
    return (gn_place){segment->column, row - segment->row};
}

static PyObject *value_of(Scan *scan, const BadRow *row)
{
    int input = row->fault.input;
    if (!scan->driver.inputs[input].is_given) {
        Py_RETURN_NONE;
    }
    gn_place place = place_of(scan, input, row->fault.row);
    PyObject *objects = scan->inputs[input].piece->objects;
    if (objects) {
        return Py_NewRef(PyList_GET_ITEM(objects, place.column->stride ? place.row : 0));
    }
    PyObject *value = cell_object(scan, gn_locate(place.column, place.row), row->cells[input]);
    /* These layouts can store one long text for any number of rows. */
    bool may_be_shared = place.column->entries || place.column->layout == GN_LAYOUT_VIEWS;
    return value && row->cells[input].type == GN_CELL_TEXT && may_be_shared
               ? shared_text(scan, value)
               : value;
}

static int handle_fault(Scan *scan, gn_fault fault)
{
    if (fault.reason == GN_MALFORMED) {
        PyErr_Format(PyExc_ValueError,
                     "row %lld: the Arrow array is corrupt: the cell points outside its buffers",
                     (long long)fault.row);
        return -1;
    }
    BadRow row = {.fault = fault};
    const gn_buffer *utf8 = scan->driver.workers[0]->worker.utf8;
    for (int i = 0; i < GN_INPUTS_MAX; i++) {
        if (scan->driver.inputs[i].is_given) {
            gn_place place = place_of(scan, i, fault.row);
            row.cells[i] = gn_cell_at(place.column, place.row, utf8[i].bytes);
        }
    }
    row.value = value_of(scan, &row);
    int status = row.value ? handle_bad_row(scan, &row) : -1;
    Py_XDECREF(row.value);
    return status;
}

/* Reading */

int feed_input(Scan *scan, int input, gn_segment *segments, int count)
{
    return gn_feed(&scan->driver, input, segments, count) ? 1 : out_of_memory(scan);
}

int read_fed_rows(Scan *scan)
{
    gn_driver *driver = &scan->driver;
    while (driver->rows < driver->end) {
        if (!scan->threads && gn_work_left(driver) / GN_THREAD_WORK >= 2) {
            acquire_gil(scan);
            scan->threads = default_threads(scan->cpu_quota);
        }
        if (gn_work_left(driver) >= GN_THREAD_WORK) {
            release_gil(scan);
        }
        driver->threads = scan->released ? GN_MAX(scan->threads, 1) : 1;
        if (!gn_run_round(driver, scan->released ? scan->deadline : next_pause())) {
            return out_of_memory(scan);
        }
        for (gn_fault fault; gn_take_fault(driver, &fault);) {
            acquire_gil(scan);
            /* The cell is copied for the user, which takes long if it is long. */
            if (handle_fault(scan, fault) < 0 || PyErr_CheckSignals() < 0) {
                return -1;
            }
        }
        if (check_signals_if_due(scan) < 0) {
            return -1;
        }
    }
    return 0;
}
