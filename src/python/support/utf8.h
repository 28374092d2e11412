/* Between a str and the core's text. */
#ifndef GAMENOTE_UTF8_H
#define GAMENOTE_UTF8_H

#include "state.h"

/* Borrows the characters of an ASCII str that is no subclass. They follow its header directly. */
static inline bool borrow_plain_ascii(PyObject *object, gn_text *out)
{
    if (GN_LIKELY(PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object))) {
        *out = gn_text_of((const char *)((PyASCIIObject *)object + 1),
                          (size_t)PyUnicode_GET_LENGTH(object));
        return true;
    }
    return false;
}

/* Borrows the characters of any str that is all ASCII. False, with no exception, for anything else.
 */
static inline bool borrow_ascii(PyObject *object, gn_text *out)
{
    if (borrow_plain_ascii(object, out)) {
        return true;
    }
    if (!PyUnicode_Check(object)) {
        return false;
    }
    Py_ssize_t size = text_length(object);
    if (size < 0 || !PyUnicode_IS_ASCII(object)) {
        PyErr_Clear();
        return false;
    }
    *out = gn_text_of(PyUnicode_DATA(object), (size_t)size);
    return true;
}

/* A str as UTF-8, lone surrogates included, without leaving a cached copy in the caller's string.
 */
typedef struct {
    gn_text text;
    PyObject *copy;
} Utf8;

/* May stop after `limit` characters, so that a huge text is not copied only to be refused. */
int utf8_open_at_most(PyObject *object, const char *name, Py_ssize_t limit, Utf8 *out);

static inline int utf8_open(PyObject *object, const char *name, Utf8 *out)
{
    return utf8_open_at_most(object, name, PY_SSIZE_T_MAX, out);
}

static inline void utf8_close(Utf8 *utf8)
{
    Py_CLEAR(utf8->copy);
}

/* The way back. Bytes that are not UTF-8 stay bytes. */
PyObject *text_object(gn_text text);

#endif
