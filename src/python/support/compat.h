/* Includes Python.h, and hides every difference between the supported versions of CPython. */
#ifndef GAMENOTE_COMPAT_H
#define GAMENOTE_COMPAT_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#if PY_VERSION_HEX < 0x030D0000
#define Py_BEGIN_CRITICAL_SECTION(object) {
#define Py_END_CRITICAL_SECTION() }
#endif

/* The module slots that declare support for a GIL per interpreter and for running without a GIL.
 * Each is followed by a comma. */
// clang-format off
#if PY_VERSION_HEX >= 0x030D0000
#define GIL_SLOTS \
    {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED}, {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#elif PY_VERSION_HEX >= 0x030C0000
#define GIL_SLOTS {Py_mod_multiple_interpreters, Py_MOD_PER_INTERPRETER_GIL_SUPPORTED},
#else
#define GIL_SLOTS
#endif
// clang-format on

/* Returns the value of a small, exact int without a function call. Any other object gives a
 * negative number, and the caller then takes its slow path. */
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

/* Returns the length of a str. On 3.11 this also readies a legacy string, which can fail and give
 * -1 with an exception. */
static inline Py_ssize_t text_length(PyObject *text)
{
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnicode_GET_LENGTH(text);
#else
    return PyUnicode_IS_READY(text) ? PyUnicode_GET_LENGTH(text) : PyUnicode_GetLength(text);
#endif
}

/* take_exception clears the current exception and returns it, and restore_exception raises it
 * again. Both use NULL for no exception. */
static inline PyObject *take_exception(void)
{
#if PY_VERSION_HEX >= 0x030C0000
    return PyErr_GetRaisedException();
#else
    PyObject *type;
    PyObject *error;
    PyObject *traceback;
    PyErr_Fetch(&type, &error, &traceback);
    PyErr_NormalizeException(&type, &error, &traceback);
    if (error && traceback) {
        PyException_SetTraceback(error, traceback);
    }
    Py_XDECREF(type);
    Py_XDECREF(traceback);
    return error;
#endif
}

static inline void restore_exception(PyObject *error)
{
    if (error) {
        PyErr_Restore(Py_NewRef(Py_TYPE(error)), error, PyException_GetTraceback(error));
    }
}

#endif
