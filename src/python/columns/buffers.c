/* Cells from a NumPy array, which is read where it lies, whatever its stride. */
#include "pieces.h"

#include "core/columns/input/format.h"

static bool is_column(const Py_buffer *view, size_t width)
{
    return view->ndim == 1 && (size_t)view->itemsize == width;
}

int scan_buffer(Scan *scan, PyObject *piece)
{
    const char *format;
    PyObject *array;
    PyObject *mask;
    Py_buffer items = {0};
    Py_buffer missing = {0};
    gn_column column = {0};
    int status = -1;
    if (!PyArg_ParseTuple(piece, "sOO", &format, &array, &mask) ||
        PyObject_GetBuffer(array, &items, PyBUF_STRIDES) < 0 ||
        (mask != Py_None && PyObject_GetBuffer(mask, &missing, PyBUF_STRIDES) < 0)) {
        goto done;
    }
    if (!gn_column_describe(&column, format) || gn_is_arrow_text(&column) || column.width == 0 ||
        !is_column(&items, column.width) ||
        (missing.obj && (!is_column(&missing, 1) || missing.shape[0] != items.shape[0]))) {
        PyErr_Format(PyExc_TypeError, "cannot read this array as one of format '%s'", format);
        goto done;
    }
    column.values = items.buf;
    column.length = items.shape[0];
    column.stride = items.strides[0];
    column.mask = missing.buf;
    column.mask_stride = missing.obj ? missing.strides[0] : 0;
    status = scan_columns(scan, &(gn_segment){&column, 0}, 1);
    acquire_gil(scan);
done:
    PyBuffer_Release(&missing);
    PyBuffer_Release(&items);
    return status;
}
