#include "errors.h"

#include "arguments.h"
#include "objects.h"

#include "core/endings/endings.h"

enum {
    QUOTED_MAX = 100, /* characters of a value that a message shows: enough for a FEN */
};

PyObject *quote(PyObject *value)
{
    if (PyUnicode_Check(value)) {
        Py_ssize_t size = PyUnicode_GetLength(value);
        PyObject *head = PyUnicode_Substring(value, 0, size > QUOTED_MAX ? QUOTED_MAX / 2 : size);
        const char *format = size > QUOTED_MAX ? "%R... (%zd characters)" : "%R";
        PyObject *quoted = head ? PyUnicode_FromFormat(format, head, size) : NULL;
        Py_XDECREF(head);
        return quoted;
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

PyObject *refuse(const State *state, gn_reason reason, const char *noun, PyObject *value,
                 const char *detail, ...)
{
    va_list arguments;
    va_start(arguments, detail);
    PyObject *why = PyUnicode_FromFormatV(detail, arguments);
    va_end(arguments);

    PyObject *type = (PyObject *)state->notation_error;
    PyObject *quoted = why ? quote(value) : NULL;
    PyObject *message =
        quoted ? PyUnicode_FromFormat("invalid %s %U: %U", noun, quoted, why) : NULL;
    PyObject *error = message ? PyObject_CallOneArg(type, message) : NULL;
    if (error && PyObject_SetAttrString(error, "value", value) == 0 &&
        set_text_attribute(error, "reason", gn_reason_name(reason)) == 0) {
        PyErr_SetObject(type, error);
    }
    Py_XDECREF(error);
    Py_XDECREF(message);
    Py_XDECREF(quoted);
    Py_XDECREF(why);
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

/* What to say of a reason that names its own cause; NULL for the others. */
static const char *advice(const gn_vocabulary *vocabulary, int reason)
{
    switch (reason) {
    case GN_AMBIGUOUS_NUMBER:
        return vocabulary->number_advice;
    case GN_AMBIGUOUS_LABEL:
        return "a label's letter could be the row or the column: tell Coord.parse, or the "
               "function that reads the set or column, letter='row' or letter='col'";
    case GN_SPREADSHEET_DATE:
        return "this is a date or a time, which is what a spreadsheet makes of a token such as "
               "6-4: go back to the original data and import the column as text";
    case GN_SPREADSHEET_FORMULA:
        return "this is a formula or its error, which is what a spreadsheet makes of a token "
               "such as +R: go back to the original data and import the column as text";
    default:
        return NULL;
    }
}

/* What a text that is plainly invalid could use: lenient reading, or a closer look at a letter. */
static PyObject *explain_text(const gn_vocabulary *vocabulary, gn_text text, gn_options options)
{
    const char *expected = options.letter == GN_LETTER_UNKNOWN
                               ? vocabulary->expected
                               : "a letter A-J and a number 1-10, as in 'B9'";
    options.strict = false;
    int code = gn_read(vocabulary, text, &options);
    const char *hint = code >= 0 ? "strict=False reads this spelling" : advice(vocabulary, code);
    if (hint) {
        return PyUnicode_FromFormat("expected %s; %s", expected, hint);
    }
    while (text.at < text.end) {
        uint32_t character = gn_take_character(&text);
        if (character >= 0x80) {
            char name[16];
            (void)snprintf(name, sizeof name, "U+%04X", (unsigned)character);
            return PyUnicode_FromFormat("expected %s; it holds %s, which is not ASCII", expected,
                                        name);
        }
    }
    return PyUnicode_FromFormat("expected %s", expected);
}

static PyObject *explain_ending(const char *source, gn_reason reason)
{
    if (reason != GN_AMBIGUOUS_ENDING && reason != GN_NO_STATUS) {
        return PyUnicode_FromFormat("the source '%s' has no such word", source);
    }
    const char *fault = reason == GN_NO_STATUS
                            ? "is an ending that CGSN has no word for"
                            : "can mean several things, which cgsn.candidates lists";
    return PyUnicode_FromFormat(
        "from '%s' it %s; columns.problems finds such rows, and errors='coerce' makes them missing",
        source, fault);
}

PyObject *explain_reading(const gn_vocabulary *vocabulary, gn_reason reason, PyObject *value,
                          const gn_options *options)
{
    if (advice(vocabulary, reason)) {
        return PyUnicode_FromString(advice(vocabulary, reason));
    }
    if (options->source) {
        return explain_ending(options->source->source, reason);
    }
    if (options->numbers && (reason != vocabulary->invalid || !PyUnicode_Check(value))) {
        return PyUnicode_FromFormat("expected %s", options->numbers->expected);
    }
    if (!PyUnicode_Check(value)) {
        return PyUnicode_FromFormat("expected %s", vocabulary->expected);
    }
    Utf8 utf8;
    if (utf8_open(value, "text", &utf8) < 0) {
        return NULL;
    }
    PyObject *explanation = explain_text(vocabulary, utf8.text, *options);
    utf8_close(&utf8);
    return explanation;
}

PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options)
{
    PyObject *why = explain_reading(kind->vocabulary, reason, value, options);
    if (why) {
        refuse(kind->state, reason, options->source ? "ending" : kind->vocabulary->noun, value,
               "%U", why);
        Py_DECREF(why);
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
