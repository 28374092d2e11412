/* From a Python object to a cell. */
#ifndef GAMENOTE_CELLS_H
#define GAMENOTE_CELLS_H

#include "scan.h"

#include "python/support/utf8.h"

enum {
    SCALAR_TYPES_MAX = 16,
    ARENA_SIZE = 1 << 14,
};

typedef struct {
    const Scan *scan;
    PyTypeObject *value_type; /* whose objects are GN_CELL_VALUE in this input, or NULL */
    /* Other libraries' types that _cells.py has been asked about, and what it said. */
    int type_count;
    PyTypeObject *types[SCALAR_TYPES_MAX];
    int scalar_kinds[SCALAR_TYPES_MAX];
    size_t used;
    char arena[GN_CELL_REACH + ARENA_SIZE]; /* texts that cannot be borrowed where they are */
} Converter;

void open_converter(Converter *converter, const Scan *scan, int input);
void close_converter(Converter *converter);

/* Converts as many of the first objects as it can without running any Python code, but stops
 * once their texts pass GN_RANGE_BYTES. Their cells last as long as they do, and until the next
 * call. For a job with a coder it also writes `codes`, and makes no cell where that is good: a
 * second pass would wait for the same memory again. */
Py_ssize_t convert_plain(Converter *converter, PyObject *const *objects, Py_ssize_t count,
                         gn_cell *cells, int16_t *codes);

/* Converts any object, and gives a new reference to what the cell may borrow from, or NULL with an
 * exception. */
PyObject *convert_any(Converter *converter, PyObject *object, gn_cell *cell, int16_t *code);

#endif
