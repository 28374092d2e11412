/* From Python arguments to C. Functions that return int give 0, or -1 with an exception set. */
#ifndef GAMENOTE_ARGUMENTS_H
#define GAMENOTE_ARGUMENTS_H

#include "state.h"

#include "core/base/compiler.h"

enum {
    PARAMETERS_MAX = 4
};

typedef struct {
    const char *function;
    int required;   /* how many of the first parameters have no default */
    int positional; /* how many may be given by position */
    const char *names[PARAMETERS_MAX + 1];
} Signature;

int unpack_keywords(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                    PyObject *kwnames, PyObject **out);

/* Puts a borrowed reference to each argument in `out`, which starts as NULL for every name. */
static inline int unpack(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                         PyObject *kwnames, PyObject **out)
{
    if (kwnames || nargs < signature->required || nargs > signature->positional) {
        return unpack_keywords(signature, args, nargs, kwnames, out);
    }
    for (int i = 0; i < signature->positional; i++) {
        out[i] = i < signature->required || i < nargs ? args[i] : NULL;
    }
    return 0;
}

/* Whether a call has exactly one argument, and does not give it the name of one of two others. */
bool is_single_argument(const Signature *pair, Py_ssize_t nargs, PyObject *kwnames);

/* Raises "`name` must be `expected`, not <its type>" and returns -1. */
int wrong_type(const char *name, const char *expected, PyObject *object);

/* The value of a small int that is no subclass, without a call. Negative for any other object. */
static inline Py_ssize_t small_integer(PyObject *object)
{
    if (!PyLong_CheckExact(object)) {
        return -1;
    }
    PyLongObject *number = (PyLongObject *)object;
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : -1;
#else
    return Py_SIZE(number) == 1 ? (Py_ssize_t)number->ob_digit[0] : -(Py_SIZE(number) != 0);
#endif
}

int as_any_integer(PyObject *object, const char *name, int64_t *out);

/* Takes anything with __index__ but a bool. Past 64 bits it gives INT64_MIN or INT64_MAX, which
 * every range check refuses. */
static inline int as_integer(PyObject *object, const char *name, int64_t *out)
{
    *out = small_integer(object);
    return *out >= 0 ? 0 : as_any_integer(object, name, out);
}

/* The same objects, as a new reference to an int of any size. */
PyObject *as_exact_integer(PyObject *object, const char *name);

/* An index into a sequence, counted from the end if negative; IndexError if there is none. */
int as_place(PyObject *object, int64_t length, int64_t *out);

/* A face of a domino. */
int as_face(const State *state, PyObject *object, int *out);

/* Calls `visit` on each item until it fails. A str is refused: its characters are never meant. */
int for_each(PyObject *iterable, const char *name, int (*visit)(void *, PyObject *), void *context);

/* Takes a bool, Python's or NumPy's. NULL leaves `out` at its default. */
int as_flag(PyObject *object, const char *name, bool *out);

/* The place of a string among `choices`, which end with NULL; anything else raises `reason`. */
int as_choice(const State *state, PyObject *object, const char *name, const char *const *choices,
              gn_reason reason, int *out);

/* The letter= option. NULL and None give GN_LETTER_UNKNOWN. */
int as_letter(const State *state, PyObject *object, gn_letter *out);

/* The name of a source of endings. */
int as_source(const State *state, PyObject *object, const struct gn_ending **out);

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
    Py_ssize_t size = PyUnicode_GetLength(object); /* on 3.11 this also readies a legacy string */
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
