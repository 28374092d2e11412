#include "scan.h"

#include "python/support/arguments.h"
#include "python/support/errors.h"

/* The output */

static void release_outputs(Scan *scan)
{
    while (scan->held > 0) {
        PyBuffer_Release(&scan->outputs[--scan->held]);
    }
    scan->capacity = 0;
}

static int acquire_outputs(Scan *scan, PyObject *arrays, int64_t needed)
{
    if (!PyTuple_Check(arrays) || PyTuple_GET_SIZE(arrays) != scan->output_count) {
        return wrong_type("the output", "a tuple of arrays", arrays);
    }
    int64_t capacity = INT64_MAX;
    for (; scan->held < scan->output_count; scan->held++) {
        Py_buffer *view = &scan->outputs[scan->held];
        if (PyObject_GetBuffer(PyTuple_GET_ITEM(arrays, scan->held), view, PyBUF_WRITABLE) < 0) {
            return -1;
        }
        capacity = Py_MIN(capacity, view->len / (int64_t)sizeof(int16_t) / scan->width);
    }
    if (capacity < needed) {
        PyErr_SetString(PyExc_SystemError, "the output of a column is too small");
        return -1;
    }
    scan->capacity = capacity;
    return 0;
}

int reserve_rows(Scan *scan, int64_t count)
{
    int64_t needed = scan->rows + count;
    if (needed <= scan->capacity) {
        return 0;
    }
    release_outputs(scan); /* the host is about to move them */
    PyObject *arrays = PyObject_CallMethod(scan->host, "reserve", "L", (long long)needed);
    int status = arrays ? acquire_outputs(scan, arrays, needed) : -1;
    Py_XDECREF(arrays);
    return status;
}

/* Bad rows */

int settle_bad_row(Scan *scan, int64_t row, PyObject *value, const gn_cell *cell)
{
    int16_t *code = output_row(scan, 0, row);
    gn_reason reason = *code;
    *code = scan->missing;
    if (scan->problems) {
        PyObject *problem = Py_BuildValue("LON", (long long)row, value,
                                          PyUnicode_InternFromString(gn_reason_name(reason)));
        int status = problem ? PyList_Append(scan->problems, problem) : -1;
        Py_XDECREF(problem);
        return status;
    }
    if (scan->coerce) {
        return 0;
    }
    scan->reader->refuse(scan, reason, value, cell);
    set_error_row(scan->state, row);
    return -1;
}

/* A cell of a buffer as the Python object that its owner would see. */
static PyObject *cell_object(const Scan *scan, const gn_column *column, int64_t row, gn_cell cell)
{
    if (column->dictionary) {
        row = gn_integer_at(column, row);
        column = column->dictionary;
    }
    if (row < 0 || row >= column->length) {
        Py_RETURN_NONE; /* another thread has written into the buffer since the row was read */
    }
    if (cell.type != GN_CELL_TEXT) {
        return PyObject_CallMethod(scan->host, "unpack", "sy#", column->format,
                                   gn_item(column, row), (Py_ssize_t)column->width);
    }
    if (strpbrk(column->format, "zZwS")) {
        return PyBytes_FromStringAndSize(cell.text.at, (Py_ssize_t)gn_size(cell.text));
    }
    return text_object(cell.text);
}

static int settle_bad_cell(Scan *scan, const gn_column *column, int64_t column_row, int64_t row)
{
    if (*output_row(scan, 0, row) == GN_MALFORMED) {
        PyErr_Format(PyExc_ValueError,
                     "row %lld: the Arrow array is corrupt: the cell points outside its buffers",
                     (long long)row);
        return -1;
    }
    gn_cell cell = gn_cell_at(column, column_row);
    PyObject *value =
        scan->coerce ? Py_NewRef(Py_None) : cell_object(scan, column, column_row, cell);
    int status = value ? settle_bad_row(scan, row, value, &cell) : -1;
    Py_XDECREF(value);
    return status;
}

/* Pieces */

int scan_column(Scan *scan, const gn_column *column)
{
    if (reserve_rows(scan, column->length) < 0) {
        return -1;
    }
    for (int64_t start = 0; start < column->length; start += scan->reader->stride) {
        int64_t count = Py_MIN(scan->reader->stride, column->length - start);
        bool any_bad;
        Py_BEGIN_ALLOW_THREADS
        any_bad = scan->reader->read_column(scan, column, start, count, scan->rows);
        Py_END_ALLOW_THREADS
        for (int64_t i = 0; any_bad && i < count; i++) {
            if (is_bad_row(scan, scan->rows + i) &&
                settle_bad_cell(scan, column, start + i, scan->rows + i) < 0) {
                return -1;
            }
        }
        scan->rows += count;
        if (PyErr_CheckSignals() < 0) {
            return -1;
        }
    }
    return 0;
}

/* A NumPy array, as (format, contiguous items, validity bits or None). */
static int scan_array(Scan *scan, PyObject *piece)
{
    const char *format;
    Py_buffer items;
    Py_buffer bits;
    if (!PyArg_ParseTuple(piece, "sy*z*", &format, &items, &bits)) {
        return -1;
    }
    gn_column column = {.values = items.buf, .valid = {bits.buf, 0}};
    bool is_flat =
        gn_column_describe(&column, format) && column.width > 0 && !gn_is_arrow_text(&column);
    column.length = is_flat ? items.len / (Py_ssize_t)column.width : 0;
    column.scratch = PyMem_Malloc(is_flat ? column.width : 1);
    int status = -1;
    if (!column.scratch) {
        PyErr_NoMemory();
    } else if (!is_flat || (bits.buf && bits.len < (column.length + 7) / 8)) {
        PyErr_Format(PyExc_TypeError, "cannot read an array of format '%s'", format);
    } else {
        status = scan_column(scan, &column);
    }
    PyMem_Free(column.scratch);
    PyBuffer_Release(&bits);
    PyBuffer_Release(&items);
    return status;
}

/* A list, what scan_array takes, or what the Arrow PyCapsule interface exports. */
static int scan_piece(void *scan, PyObject *piece)
{
    if (PyList_Check(piece)) {
        return scan_list(scan, piece);
    }
    bool is_array = PyTuple_Check(piece) && PyTuple_GET_SIZE(piece) == 3;
    return is_array ? scan_array(scan, piece) : scan_arrow(scan, piece);
}

int open_scan(Scan *scan, PyObject *host, PyObject *errors, PyObject *problems)
{
    static const char *const choices[] = {"raise", "coerce", NULL};
    int choice;
    if (as_choice(scan->state, errors, "errors", choices, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    scan->host = host;
    scan->problems = PyList_Check(problems) ? problems : NULL;
    scan->coerce = choice == 1 && !scan->problems;
    return 0;
}

PyObject *run_scan(Scan *scan)
{
    scan->outputs = PyMem_Calloc((size_t)scan->output_count, sizeof *scan->outputs);
    if (!scan->outputs) {
        return PyErr_NoMemory();
    }
    int status = for_each(scan->host, "the host", scan_piece, scan);
    release_outputs(scan);
    PyMem_Free(scan->outputs);
    return status < 0 ? NULL : PyLong_FromLongLong(scan->rows);
}
