/* The readers of the three kinds of piece that gamenote/columns/_sources.py cuts a column into.
 * Each starts with the GIL, and returns as the functions of scan.h do. */
#ifndef GAMENOTE_PIECES_H
#define GAMENOTE_PIECES_H

#include "scan.h"

/* A list or an iterator. */
int scan_objects(Scan *scan, PyObject *objects);

/* A NumPy array, as (format, items, mask or None). */
int scan_buffer(Scan *scan, PyObject *piece);

/* What the Arrow PyCapsule interface exports: a stream, or a schema and an array. */
int scan_arrow(Scan *scan, PyObject *exported);

#endif
