/* Builds and raises TypeError and NotationError, with the refused value quoted in the message. */
#include "errors.h"

enum {
    QUOTED_MAX = 100, /* characters of a value that a message shows: enough for a FEN */
};

int wrong_type(const char *name, const char *expected, PyObject *object)
{
    PyErr_Format(PyExc_TypeError, "%s must be %s, not %.100s", name, expected,
                 Py_TYPE(object)->tp_name);
    return -1;
}

/* Shortens the text until its repr fits. The repr is what is measured, because an escape makes up
 * to ten characters out of one. */
static PyObject *quote_text(PyObject *text)
{
    Py_ssize_t size = PyUnicode_GetLength(text);
    for (Py_ssize_t shown = size > QUOTED_MAX ? QUOTED_MAX / 2 : size;; shown /= 2) {
        PyObject *head = PyUnicode_Substring(text, 0, shown);
        const char *format = shown < size ? "%R... (%zd characters)" : "%R";
        PyObject *quoted = head ? PyUnicode_FromFormat(format, head, size) : NULL;
        Py_XDECREF(head);
        if (!quoted || PyUnicode_GetLength(quoted) <= QUOTED_MAX + 2) {
            return quoted;
        }
        Py_DECREF(quoted);
    }
}

PyObject *quote(PyObject *value)
{
    if (PyUnicode_Check(value)) {
        return quote_text(value);
    }
    PyObject *repr = PyObject_Repr(value);
    if (!repr && PyErr_ExceptionMatches(PyExc_Exception) &&
        !PyErr_ExceptionMatches(PyExc_MemoryError)) {
        PyErr_Clear(); /* an integer of thousands of digits has no repr */
        return PyUnicode_FromFormat("<unprintable %.100s>", Py_TYPE(value)->tp_name);
    }
    if (repr && PyUnicode_GetLength(repr) > QUOTED_MAX) {
        Py_SETREF(repr, PyUnicode_FromFormat("%.50U...", repr));
    }
    return repr;
}

static int set_text_attribute(PyObject *object, const char *name, const char *text)
{
    PyObject *value = PyUnicode_FromString(text);
    int status = value ? PyObject_SetAttrString(object, name, value) : -1;
    Py_XDECREF(value);
    return status;
}

static PyObject *error_message(const char *noun, PyObject *value, PyObject *why)
{
    PyObject *quoted = quote(value);
    if (!quoted) {
        return NULL;
    }
    PyObject *message = PyUnicode_FromFormat("invalid %s %U: %U", noun, quoted, why);
    Py_DECREF(quoted);
    return message;
}

PyObject *refuse(const State *state, gn_reason reason, const char *noun, PyObject *value,
                 const char *detail, ...)
{
    va_list arguments;
    va_start(arguments, detail);
    PyObject *why = PyUnicode_FromFormatV(detail, arguments);
    va_end(arguments);
    if (!why) {
        return NULL;
    }
    PyObject *message = error_message(noun, value, why);
    Py_DECREF(why);
    if (!message) {
        return NULL;
    }
    PyObject *type = (PyObject *)state->notation_error;
    PyObject *error = PyObject_CallOneArg(type, message);
    Py_DECREF(message);
    if (error && PyObject_SetAttrString(error, "value", value) == 0 &&
        set_text_attribute(error, "reason", gn_reason_name(reason)) == 0) {
        PyErr_SetObject(type, error);
    }
    Py_XDECREF(error);
    return NULL;
}

PyObject *refuse_pair(const State *state, gn_reason reason, const char *noun, PyObject *const *pair,
                      const char *detail)
{
    PyObject *value = PyTuple_Pack(2, pair[0], pair[1]);
    if (value) {
        refuse(state, reason, noun, value, "%s", detail);
        Py_DECREF(value);
    }
    return NULL;
}

void set_error_row(const State *state, int64_t row)
{
    if (!PyErr_ExceptionMatches((PyObject *)state->notation_error)) {
        return;
    }
    PyObject *error = take_exception();
    PyObject *number = PyLong_FromLongLong(row);
    if (number && PyObject_SetAttrString(error, "row", number) == 0) {
        restore_exception(Py_NewRef(error));
    }
    Py_XDECREF(number);
    Py_DECREF(error);
}
