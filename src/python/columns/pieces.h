/* The kinds of piece that the adapters of gamenote/columns/_libraries cut a column into. Each of
 * these functions starts with the GIL. Those that open a piece give NULL with an exception. */
#ifndef GAMENOTE_PIECES_H
#define GAMENOTE_PIECES_H

#include "scan.h"

/* What the Arrow PyCapsule interface exports: a stream, or a schema and an array. */
Piece *open_arrow(Scan *scan, PyObject *exported);

/* A NumPy array, as (format, items, mask or None). */
Piece *open_buffer(PyObject *described);

/* A list or an iterator; or a tuple of one object, which is then the cell of every row. */
Piece *open_objects(Scan *scan, PyObject *objects, int input);

/* Runs a job that has a single input on a whole list or iterator. That is quicker than holding the
 * objects, since each is looked at only once. It returns as the functions of scan.h do. */
int scan_objects(Scan *scan, PyObject *objects);

static inline int refuse_changed_list(void)
{
    PyErr_SetString(PyExc_RuntimeError, "the list changed size while it was read");
    return -1;
}

/* Allocates a cleared piece of `size` bytes, for PyMem_Free. */
static inline void *new_piece(size_t size, Piece start)
{
    Piece *piece = PyMem_Calloc(1, size);
    if (!piece) {
        return PyErr_NoMemory();
    }
    *piece = start;
    return piece;
}

#endif
