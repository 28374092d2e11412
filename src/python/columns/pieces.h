/* The readers of the kinds of piece that gamenote/columns/_sources.py cuts a column into.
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

/* A dict from the number of a side to its cells for the rows that follow: None if all are missing,
 * bytes for one text in every row, or the buffers (types, offsets, text) that copy_side made. */
int set_sides(Scan *scan, PyObject *sides);

void release_sides(Scan *scan);

#endif
