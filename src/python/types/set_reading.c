/* Making a set from what a user gives: members, a text or bits. */
#include "set.h"

#include "core/sets/set_text.h"

static PyObject *explain_set(const Kind *kind, gn_text text, gn_reason reason, PyObject *culprit,
                             gn_options options)
{
    if (reason == GN_DUPLICATE) {
        return PyUnicode_FromString("it names a member for the second time");
    }
    if (reason == GN_AMBIGUOUS_NUMBER) {
        return PyUnicode_FromString("it is unclear what the numbers mean or which belong together: "
                                    "write each member's two in brackets, as in '(6, 4) (5, 5)'");
    }
    gn_set_reading reading;
    gn_options lenient = {.letter = options.letter};
    if (options.strict && gn_read_set(kind->vocabulary, text, &lenient, &reading) == 0) {
        return PyUnicode_FromFormat(
            "expected exact members joined by '%s'; strict=False reads this spelling",
            kind->vocabulary->separator);
    }
    return explain_reading(kind->vocabulary, reason, culprit, &options);
}

PyObject *refuse_set(const Kind *kind, PyObject *value, gn_text text, const gn_options *options)
{
    gn_set_reading reading;
    int reason = gn_read_set(kind->vocabulary, text, options, &reading);
    reason = reason < 0 ? reason : (int)kind->vocabulary->invalid; /* a cell may have changed */
    PyObject *culprit = text_object(reading.culprit);
    PyObject *quoted = culprit ? quote(culprit) : NULL;
    PyObject *why = quoted ? explain_set(kind, text, reason, culprit, *options) : NULL;
    if (why) {
        refuse(kind->state, reason, short_name(kind->set_type), value, "at %U, %U", quoted, why);
    }
    Py_XDECREF(why);
    Py_XDECREF(quoted);
    Py_XDECREF(culprit);
    return NULL;
}

static PyObject *read_set(const Kind *kind, PyObject *text, const gn_options *options)
{
    Utf8 utf8;
    if (utf8_open(text, "text", &utf8) < 0) {
        return NULL;
    }
    gn_set_reading reading;
    PyObject *set = gn_read_set(kind->vocabulary, utf8.text, options, &reading) < 0
                        ? refuse_set(kind, text, utf8.text, options)
                        : new_set(kind->set_type, reading.bits);
    utf8_close(&utf8);
    return set;
}

PyObject *set_parse(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    PyObject *text;
    gn_options options;
    return unpack_parse(kind, args, nargs, kwnames, &text, &options) < 0
               ? NULL
               : read_set(kind, text, &options);
}

typedef struct {
    const Kind *kind;
    gn_bits bits;
} Gathering;

static int gather(void *context, PyObject *member)
{
    Gathering *gathering = context;
    int index = as_index_or_text(gathering->kind, member, "a member");
    if (index < 0) {
        return -1;
    }
    gathering->bits = gn_or(gathering->bits, gn_only(index));
    return 0;
}

PyObject *set_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    const Kind *kind = kind_of_type(type);
    const Signature signature = {short_name(kind->set_type), 0, 1, {"members"}};
    PyObject *members = NULL;
    if (unpack(&signature, args, PyVectorcall_NARGS(nargsf), kwnames, &members) < 0) {
        return NULL;
    }
    if (members && PyUnicode_Check(members)) {
        return read_set(kind, members, &(gn_options){.strict = true});
    }
    Gathering gathering = {kind, {0}};
    if (members && for_each(members, "members", gather, &gathering) < 0) {
        return NULL;
    }
    return new_set(kind->set_type, gathering.bits);
}

PyObject *set_from_bits(PyObject *type, PyObject *number)
{
    const Kind *kind = kind_of_type(type);
    PyObject *integer = as_exact_integer(number, "bits");
    PyObject *word = integer ? PyLong_FromLong(64) : NULL;
    PyObject *upper = word ? PyNumber_Rshift(integer, word) : NULL;
    int64_t high = 0;
    int status = upper ? as_integer(upper, "bits", &high) : -1;
    gn_bits bits = {status == 0 ? PyLong_AsUnsignedLongLongMask(integer) : 0, (uint64_t)high};
    Py_XDECREF(upper);
    Py_XDECREF(word);
    Py_XDECREF(integer);
    if (status < 0) {
        return NULL;
    }
    int count = kind->vocabulary->count;
    if (gn_any(gn_minus(bits, gn_first(count)))) {
        return refuse(kind->state, GN_INVALID_INDEX, "bits", number,
                      "expected a number from 0 to 2**%d - 1, with a bit for each %s", count,
                      kind->vocabulary->noun);
    }
    return new_set(kind->set_type, bits);
}
