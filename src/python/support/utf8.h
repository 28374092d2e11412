/* Converts between a Python str and the core's gn_text. */
#ifndef GAMENOTE_UTF8_H
#define GAMENOTE_UTF8_H

#include "state.h"

/* Borrows the characters of an exact str that is compact ASCII, where they directly follow the
 * object's header. Returns false for any other object. */
static inline bool borrow_plain_ascii(PyObject *object, gn_text *out)
{
    if (GN_LIKELY(PyUnicode_CheckExact(object) && PyUnicode_IS_COMPACT_ASCII(object))) {
        *out = gn_text_of((const char *)((PyASCIIObject *)object + 1),
                          (size_t)PyUnicode_GET_LENGTH(object));
        return true;
    }
    return false;
}

/* Borrows the characters of any str that is all ASCII, even of a subclass. Returns false, with no
 * exception, for any other object. */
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

/* The UTF-8 of a str, including any lone surrogates. Unlike PyUnicode_AsUTF8, it leaves no cached
 * copy in the caller's string. Release it with utf8_close. */
typedef struct {
    gn_text text;
    PyObject *copy;
} Utf8;

/* Like utf8_open, but may stop after `limit` characters, so that a huge text is not copied only to
 * be refused. */
int utf8_open_at_most(PyObject *object, const char *name, Py_ssize_t limit, Utf8 *out);

static inline int utf8_open(PyObject *object, const char *name, Utf8 *out)
{
    return utf8_open_at_most(object, name, PY_SSIZE_T_MAX, out);
}

static inline void utf8_close(Utf8 *utf8)
{
    Py_CLEAR(utf8->copy);
}

/* Returns text that is known to be ASCII as a new str, which is quicker than decoding it. */
static inline PyObject *ascii_object(const char *text, size_t size)
{
    PyObject *object = PyUnicode_New((Py_ssize_t)size, 0x7F);
    if (object) {
        memcpy(PyUnicode_1BYTE_DATA(object), text, size);
    }
    return object;
}

/* Returns the text as a new str, or as bytes if it is not valid UTF-8. */
PyObject *text_object(gn_text text);

#endif
