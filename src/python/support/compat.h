/* Python.h, and every difference between its versions. */
#ifndef GAMENOTE_COMPAT_H
#define GAMENOTE_COMPAT_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#if PY_VERSION_HEX < 0x030D0000
#define Py_BEGIN_CRITICAL_SECTION(object) {
#define Py_END_CRITICAL_SECTION() }
#endif

/* The slots by which a module says that it needs no shared GIL, each with its comma. */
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

/* Negative, with an exception, only on 3.11, where this also readies a legacy string. */
static inline Py_ssize_t text_length(PyObject *text)
{
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnicode_GET_LENGTH(text);
#else
    return PyUnicode_IS_READY(text) ? PyUnicode_GET_LENGTH(text) : PyUnicode_GetLength(text);
#endif
}

/* Sets the exception that is being raised aside, and raises it again. Both take NULL for none. */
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
