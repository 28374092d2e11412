/* Cells that are Python objects, beside other inputs. A group of them is converted and held, so
 * that the job can read it without the GIL, and at the pace of the other inputs. */
#include "cells.h"
#include "pieces.h"

enum {
    GROUP_ROWS = 4096,
    GROUP_BYTES = 1 << 20, /* of text, since a generator may be making its cells */
};

typedef struct {
    Piece piece;
    PyObject *source;   /* the list, the iterator, or the tuple of a constant */
    Py_ssize_t size;    /* that the list had at first */
    PyObject *iterator; /* NULL once it has ended */
    PyObject *copies;   /* a list of what the cells point into, where that is not the object */
    gn_column column;
    gn_segment segment;
    Converter converter;
    gn_cell cells[GROUP_ROWS];
} Held;

/* Makes a cell that lasts as long as the object and the group's copies do. */
static int convert(Held *self, PyObject *object, gn_cell *cell)
{
    int16_t code;
    if (borrow_plain_ascii(object, &cell->text)) {
        cell->type = GN_CELL_TEXT;
        return 0;
    }
    if (!PyUnicode_Check(object) && convert_plain(&self->converter, &object, 1, cell, &code)) {
        return 0;
    }
    PyObject *copy = convert_any(&self->converter, object, cell, &code);
    int status = copy ? PyList_Append(self->copies, copy) : -1;
    Py_XDECREF(copy);
    return status;
}

/* Returns how many objects it has taken, or -1. */
static Py_ssize_t fill_group(Held *self)
{
    Py_XSETREF(self->piece.objects, PyList_New(0));
    Py_XSETREF(self->copies, self->piece.objects ? PyList_New(0) : NULL);
    if (!self->copies) {
        return -1;
    }
    /* Code that runs meanwhile could find the lists through the collector, and change them. */
    PyObject_GC_UnTrack(self->piece.objects);
    PyObject_GC_UnTrack(self->copies);
    Py_ssize_t count = 0;
    for (size_t bytes = 0; count < GROUP_ROWS && bytes < GROUP_BYTES; count++) {
        PyObject *object = PyIter_Next(self->iterator);
        if (!object) {
            Py_CLEAR(self->iterator);
            return PyErr_Occurred() ? -1 : count;
        }
        bool is_held = PyList_Append(self->piece.objects, object) == 0 &&
                       convert(self, object, &self->cells[count]) == 0;
        Py_DECREF(object);
        if (!is_held) {
            return -1;
        }
        bytes += gn_cell_size(&self->cells[count]);
    }
    return count;
}

static int feed(Scan *scan, Piece *piece, int input)
{
    Held *self = (Held *)piece;
    acquire_gil(scan);
    Py_ssize_t count = self->iterator ? fill_group(self) : 0;
    if (count >= 0 && PyList_CheckExact(self->source) && PyList_Size(self->source) != self->size) {
        return refuse_changed_list();
    }
    if (count <= 0) {
        return (int)count;
    }
    bool is_constant = PyTuple_CheckExact(self->source);
    self->column = (gn_column){.layout = GN_LAYOUT_CELLS,
                               .stride = is_constant ? 0 : sizeof(gn_cell),
                               .length = is_constant ? GN_ENDLESS : count,
                               .values = (const char *)self->cells};
    self->segment.column = &self->column;
    return feed_input(scan, input, &self->segment, 1);
}

static void close_held(Piece *piece)
{
    Held *self = (Held *)piece;
    close_converter(&self->converter);
    Py_XDECREF(piece->objects);
    Py_XDECREF(self->copies);
    Py_XDECREF(self->iterator);
    Py_DECREF(self->source);
    PyMem_Free(self);
}

Piece *open_objects(Scan *scan, PyObject *objects, int input)
{
    Held *self = new_piece(sizeof *self, (Piece){feed, close_held, NULL});
    if (!self) {
        return NULL;
    }
    open_converter(&self->converter, scan, input);
    self->source = Py_NewRef(objects);
    self->size = PyList_CheckExact(objects) ? PyList_Size(objects) : 0;
    self->iterator = PyObject_GetIter(objects);
    if (!self->iterator) {
        close_held(&self->piece);
        return NULL;
    }
    return &self->piece;
}
