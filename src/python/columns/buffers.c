/* Cells from a NumPy array, which is read where it lies, whatever its stride. */
#include "pieces.h"

#include "core/columns/input/format.h"

typedef struct {
    Piece piece;
    PyObject *described; /* it owns the format */
    Py_buffer items;
    Py_buffer missing;
    gn_column column;
    gn_segment segment;
} Buffer;

static int feed(Scan *scan, Piece *piece, int input)
{
    Buffer *self = (Buffer *)piece;
    if (self->segment.column) {
        return 0;
    }
    self->segment.column = &self->column;
    return feed_input(scan, input, &self->segment, 1);
}

static void close_buffer(Piece *piece)
{
    Buffer *self = (Buffer *)piece;
    PyBuffer_Release(&self->missing);
    PyBuffer_Release(&self->items);
    Py_DECREF(self->described);
    PyMem_Free(self);
}

static bool is_column(const Py_buffer *view, size_t width)
{
    return view->ndim == 1 && (size_t)view->itemsize == width;
}

static int describe(Buffer *self)
{
    const char *format;
    PyObject *array;
    PyObject *mask;
    Py_buffer *items = &self->items;
    Py_buffer *missing = &self->missing;
    if (!PyArg_ParseTuple(self->described, "sOO", &format, &array, &mask) ||
        PyObject_GetBuffer(array, items, PyBUF_STRIDES) < 0 ||
        (mask != Py_None && PyObject_GetBuffer(mask, missing, PyBUF_STRIDES) < 0)) {
        return -1;
    }
    gn_column *column = &self->column;
    if (!gn_column_describe(column, format) || gn_is_arrow_text(column) || column->width == 0 ||
        !is_column(items, column->width) ||
        (missing->obj && (!is_column(missing, 1) || missing->shape[0] != items->shape[0]))) {
        PyErr_Format(PyExc_TypeError, "cannot read this array as one of format '%s'", format);
        return -1;
    }
    column->values = items->buf;
    column->length = items->shape[0];
    column->stride = items->strides[0];
    column->mask = missing->buf;
    column->mask_stride = missing->obj ? missing->strides[0] : 0;
    return 0;
}

Piece *open_buffer(PyObject *described)
{
    Buffer *self = new_piece(sizeof *self, (Piece){feed, close_buffer, NULL});
    if (!self) {
        return NULL;
    }
    self->described = Py_NewRef(described);
    if (describe(self) < 0) {
        close_buffer(&self->piece);
        return NULL;
    }
    return &self->piece;
}
