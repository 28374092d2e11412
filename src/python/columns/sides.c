/* The columns beside a job's own. gamenote/columns/_sides.py copies them a slice at a time. */
#include "pieces.h"

static void release_side(Scan *scan, int which)
{
    scan->job->sides[which] = (gn_side){0};
    for (size_t i = 0; i < GN_COUNT_OF(scan->side_views[which]); i++) {
        PyBuffer_Release(&scan->side_views[which][i]);
    }
}

void release_sides(Scan *scan)
{
    for (int which = 0; which < GN_SIDES_MAX; which++) {
        release_side(scan, which);
    }
}

static int set_side(Scan *scan, int which, PyObject *cells)
{
    Py_buffer *types = &scan->side_views[which][0];
    Py_buffer *offsets = &scan->side_views[which][1];
    Py_buffer *text = &scan->side_views[which][2];
    release_side(scan, which);
    if (cells == Py_None) {
        return 0;
    }
    bool is_constant = !PyTuple_Check(cells);
    if (is_constant ? PyObject_GetBuffer(cells, text, PyBUF_SIMPLE) < 0
                    : !PyArg_ParseTuple(cells, "y*y*y*", types, offsets, text)) {
        return -1;
    }
    if (!is_constant && (offsets->len / (Py_ssize_t)sizeof(int64_t) != types->len + 1 ||
                         (uintptr_t)offsets->buf % sizeof(int64_t) != 0)) {
        PyErr_SetString(PyExc_ValueError, "a side's offsets do not match its rows");
        return -1;
    }
    scan->job->sides[which] = (gn_side){.first_row = scan->driver.rows,
                                        .count = is_constant ? 0 : types->len,
                                        .types = types->buf,
                                        .offsets = offsets->buf,
                                        .text = gn_text_of(text->buf, (size_t)text->len),
                                        .is_constant = is_constant};
    return 0;
}

int set_sides(Scan *scan, PyObject *sides)
{
    for (int which = 0; which < GN_SIDES_MAX; which++) {
        PyObject *key = PyLong_FromLong(which);
        PyObject *cells = key ? PyObject_GetItem(sides, key) : NULL;
        int status = cells ? set_side(scan, which, cells) : -1;
        Py_XDECREF(cells);
        Py_XDECREF(key);
        if (status < 0) {
            return -1;
        }
    }
    return 0;
}
