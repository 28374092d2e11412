/* Cells that are Python objects. */
#include "scan.h"

#include "python/support/arguments.h"

enum {
    LIST_STRIDE = 1 << 15, /* cells between two looks for Ctrl-C */
};

/* 1 if the object is of a built-in type that makes a cell, 0 if not, -1 with an exception. */
static int builtin_cell(PyObject *object, gn_cell *cell, Utf8 *utf8)
{
    if (object == Py_None) {
        cell->type = GN_CELL_MISSING;
    } else if (PyUnicode_Check(object)) {
        if (utf8_open(object, "a cell", utf8) < 0) {
            return -1;
        }
        *cell = (gn_cell){GN_CELL_TEXT, utf8->text, 0};
    } else if (PyBytes_Check(object)) {
        *cell =
            (gn_cell){GN_CELL_TEXT,
                      gn_text_of(PyBytes_AS_STRING(object), (size_t)PyBytes_GET_SIZE(object)), 0};
    } else if (PyFloat_Check(object)) {
        *cell = gn_real_cell(PyFloat_AS_DOUBLE(object));
    } else if (PyLong_Check(object) && !PyBool_Check(object)) {
        cell->type = GN_CELL_NUMBER;
        return as_integer(object, "a cell", &cell->number) < 0 ? -1 : 1;
    } else {
        return 0;
    }
    return 1;
}

/* The host knows other libraries' scalars. It gives a built-in equivalent, or Ellipsis for a date
 * or a time, or else the object back. */
static int scan_object(Scan *scan, PyObject *object)
{
    gn_cell cell = {.type = GN_CELL_OTHER};
    Utf8 utf8 = {.copy = NULL};
    PyObject *plain = NULL;
    int status = builtin_cell(object, &cell, &utf8);
    if (status == 0) {
        plain = PyObject_CallMethod(scan->host, "simplify", "(O)", object);
        cell.type = plain == Py_Ellipsis ? GN_CELL_TIME : GN_CELL_OTHER;
        status = plain ? builtin_cell(plain, &cell, &utf8) : -1;
    }
    if (status >= 0) {
        scan->reader->read_cell(scan, &cell, scan->rows);
        status = is_bad_row(scan, scan->rows) ? settle_bad_row(scan, scan->rows, object, &cell) : 0;
        scan->rows++;
    }
    utf8_close(&utf8);
    Py_XDECREF(plain);
    return status;
}

/* Reads plain cells up to `stop`, and gives a new reference to the first other one in `odd`. Code
 * that ran since the last call may have changed the list, so nothing about it is remembered. */
static int scan_run(Scan *scan, PyObject *list, Py_ssize_t size, Py_ssize_t *at, Py_ssize_t stop,
                    PyObject **odd)
{
    bool changed;
    Py_BEGIN_CRITICAL_SECTION(list);
    changed = PyList_GET_SIZE(list) != size;
    if (!changed && *at < stop) {
        PyObject **items = PySequence_Fast_ITEMS(list);
        Py_ssize_t count = scan->reader->read_objects(scan, items + *at, stop - *at, scan->rows);
        scan->rows += count;
        *at += count;
        *odd = *at < stop ? Py_NewRef(items[(*at)++]) : NULL;
    }
    Py_END_CRITICAL_SECTION();
    if (changed) {
        PyErr_SetString(PyExc_RuntimeError, "the list changed size while it was read");
        return -1;
    }
    return 0;
}

int scan_list(Scan *scan, PyObject *list)
{
    Py_ssize_t size = PyList_Size(list);
    int status = reserve_rows(scan, size);
    for (Py_ssize_t at = 0; status == 0 && at < size;) {
        Py_ssize_t stop = Py_MIN(size, at + LIST_STRIDE);
        PyObject *odd;
        do {
            odd = NULL;
            status = scan_run(scan, list, size, &at, stop, &odd);
            status = odd ? scan_object(scan, odd) : status;
            Py_XDECREF(odd);
        } while (status == 0 && odd);
        status = status < 0 ? status : PyErr_CheckSignals();
    }
    return status;
}
