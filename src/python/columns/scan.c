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

int handle_fault(Scan *scan, gn_fault fault, PyObject *value, const gn_cell *cell)
{
    if (scan->errors == GN_ERRORS_RAISE) {
        scan->bad_row = fault.row;
        scan->refuse(scan, fault.reason, value, cell);
        set_error_row(scan->state, fault.row);
        return -1;
    }
    PyObject *problem = Py_BuildValue("LON", (long long)fault.row, value,
                                      PyUnicode_InternFromString(gn_reason_name(fault.reason)));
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

static int handle_buffer_fault(Scan *scan, gn_fault fault)
{
    if (fault.reason == GN_MALFORMED) {
        PyErr_Format(PyExc_ValueError,
                     "row %lld: the Arrow array is corrupt: the cell points outside its buffers",
                     (long long)fault.row);
        return -1;
    }
    const gn_segment *segment = gn_segment_of(&scan->driver.input, fault.row);
    const gn_column *column = segment->column;
    int64_t row = fault.row - segment->row;
    gn_cell cell = gn_cell_at(column, row, scan->driver.workers[0]->worker.utf8.bytes);
    PyObject *value = cell_object(scan, gn_locate(column, row), cell);
    /* These layouts can store one long text for any number of rows. */
    if (value && cell.type == GN_CELL_TEXT &&
        (column->entries || column->layout == GN_LAYOUT_VIEWS)) {
        value = shared_text(scan, value);
    }
    int status = value ? handle_fault(scan, fault, value, &cell) : -1;
    Py_XDECREF(value);
    return status;
}

/* Reading */

int scan_columns(Scan *scan, gn_segment *segments, int count)
{
    gn_driver *driver = &scan->driver;
    if (!gn_feed(driver, segments, count)) {
        return out_of_memory(scan);
    }
    while (driver->rows < driver->end) {
        if (!scan->threads && gn_work_left(driver) / GN_THREAD_WORK >= 2) {
            acquire_gil(scan);
            scan->threads = default_threads();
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
            if (handle_buffer_fault(scan, fault) < 0 || PyErr_CheckSignals() < 0) {
                return -1;
            }
        }
        if (check_signals_if_due(scan) < 0) {
            return -1;
        }
    }
    return 0;
}
