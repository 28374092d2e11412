/* Makes a set from what a user gives: members, a text, a mask or an integer of bits. */
#include "set.h"

#include "core/sets/set_text.h"
#include "core/tokens/coord.h"

/* `options` is NULL for the constructor, which takes none and reads strictly. */
static int read_text(const Kind *kind, gn_text text, const gn_options *options, gn_set_reading *out)
{
    static const gn_options strict = {.strict = true};
    return gn_read_set(kind->vocabulary, text, options ? options : &strict, out);
}

static PyObject *explain_set(const Refusal *refusal, gn_reason reason, gn_text bad_part)
{
    if (reason == GN_DUPLICATE) {
        return PyUnicode_FromString("it names a member for the second time");
    }
    if (reason == GN_RUN_NOT_STRAIGHT) {
        return PyUnicode_FromString("a run must stay in one row or one column");
    }
    if (reason == GN_AMBIGUOUS_NUMBER) {
        return PyUnicode_FromString("it is unclear what the numbers mean or which belong together: "
                                    "write each member's two in brackets, as in '(6, 4) (5, 5)'");
    }
    return explain_text(refusal, reason, bad_part);
}

PyObject *refuse_set(const Kind *kind, PyObject *value, gn_text text, const gn_options *options)
{
    gn_set_reading reading;
    int reason = read_text(kind, text, options, &reading);
    /* The text may be valid by now, if it is a cell of a column that has changed since it was
     * refused. */
    reason = reason < 0 ? reason : (int)kind->vocabulary->invalid;
    PyObject *bad_part = text_object(reading.bad_part);
    if (!bad_part) {
        return NULL;
    }
    PyObject *quoted = quote(bad_part);
    if (!quoted) {
        Py_DECREF(bad_part);
        return NULL;
    }
    Refusal refusal = {.kind = kind, .is_set = true, .text = text, .options = options};
    PyObject *why = explain_set(&refusal, reason, reading.bad_part);
    if (why) {
        refuse(kind->state, reason, short_name(kind->set_type), value, "at %U, %U", quoted, why);
    }
    Py_XDECREF(why);
    Py_DECREF(quoted);
    Py_DECREF(bad_part);
    return NULL;
}

static PyObject *read_set(const Kind *kind, PyObject *text, const gn_options *options)
{
    Utf8 utf8;
    if (utf8_open(text, "text", &utf8) < 0) {
        return NULL;
    }
    gn_set_reading reading;
    PyObject *set = read_text(kind, utf8.text, options, &reading) < 0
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
    if (unpack_parse(kind, false, args, nargs, kwnames, &text, &options) < 0) {
        return NULL;
    }
    return read_set(kind, text, &options);
}

typedef struct {
    const Kind *kind;
    gn_bits bits;
} SetBuilder;

/* Reads a member that is given as a row and a column, or as two faces in either order. Returns its
 * index, or -1 with an exception. */
static int read_pair(const Kind *kind, PyObject *member)
{
    PyObject *pair[2];
    if (as_pair(member, "a member that is a sequence", pair) < 0) {
        return -1;
    }
    PyObject *value = kind->spec->from_pair(kind, pair);
    int index = value ? index_of(value) : -1;
    Py_XDECREF(value);
    Py_DECREF(pair[0]);
    Py_DECREF(pair[1]);
    return index;
}

int as_member(const Kind *kind, PyObject *object, const char *name)
{
    return !Py_IS_TYPE(object, kind->type) && kind->spec->from_pair && is_non_text_sequence(object)
               ? read_pair(kind, object)
               : as_index_or_text(kind, object, name);
}

static int add_member(void *context, PyObject *member)
{
    SetBuilder *builder = context;
    int index = as_member(builder->kind, member, "a member");
    if (index < 0) {
        return -1;
    }
    builder->bits = gn_or(builder->bits, gn_single_bit(index));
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
        return read_set(kind, members, NULL);
    }
    SetBuilder builder = {kind, {0}};
    if (members && for_each(members, "members", add_member, &builder) < 0) {
        return NULL;
    }
    return new_set(kind->set_type, builder.bits);
}

typedef struct {
    const Kind *kind;
    PyObject *mask;
    gn_bits bits;
    int next;              /* the index that the next flag stands for */
    int end;               /* the index at which the mask, or its current row, is full */
    int width;             /* of the rows so far */
    bool has_single_flags; /* and not rows */
} MaskReader;

static int refuse_mask(const MaskReader *reader)
{
    const gn_vocabulary *vocabulary = reader->kind->vocabulary;
    refuse(reader->kind->state, GN_INVALID_INDEX, "mask", reader->mask,
           "expected bytes, a list or a NumPy array with a 0 or a 1 for each %s, %d in all%s",
           vocabulary->noun, vocabulary->count,
           vocabulary == &gn_coords ? ", or a board of 1 to 10 rows that each have 1 to 10" : "");
    return -1;
}

/* Reads one item of a mask. Comparing it with True and False accepts bools, integers and floats,
 * including NumPy's. */
static int take_flag(void *context, PyObject *flag)
{
    MaskReader *reader = context;
    if (reader->next == reader->end || PySequence_Check(flag)) {
        return refuse_mask(reader);
    }
    int is_set = PyObject_RichCompareBool(flag, Py_True, Py_EQ);
    int is_known = is_set ? is_set : PyObject_RichCompareBool(flag, Py_False, Py_EQ);
    if (is_known <= 0) {
        return is_known < 0 ? -1 : refuse_mask(reader);
    }
    reader->bits = is_set ? gn_or(reader->bits, gn_single_bit(reader->next)) : reader->bits;
    reader->next++;
    return 0;
}

static int take_row(MaskReader *reader, PyObject *row)
{
    int rows = (reader->next + GN_BOARD_SIDE - 1) / GN_BOARD_SIDE;
    if (rows == GN_BOARD_SIDE || reader->has_single_flags) {
        return refuse_mask(reader);
    }
    int start = reader->next = rows * GN_BOARD_SIDE;
    reader->end = start + GN_BOARD_SIDE;
    if (for_each(row, "a row of mask", take_flag, reader) < 0) {
        return -1;
    }
    int width = reader->next - start;
    if (rows > 0 && width != reader->width) {
        refuse(reader->kind->state, GN_INVALID_INDEX, "mask", reader->mask,
               "its rows must be equally long, but row 1 has length %d and row %d has length %d",
               reader->width, rows + 1, width);
        return -1;
    }
    reader->width = width;
    return width > 0 ? 0 : refuse_mask(reader);
}

static int take_flag_or_row(void *context, PyObject *item)
{
    MaskReader *reader = context;
    if (reader->kind->vocabulary == &gn_coords && is_non_text_sequence(item)) {
        return take_row(reader, item);
    }
    if (reader->width > 0) {
        return refuse_mask(reader);
    }
    reader->has_single_flags = true;
    reader->end = reader->kind->vocabulary->count;
    return take_flag(reader, item);
}

PyObject *set_from_mask(PyObject *type, PyObject *mask)
{
    const Kind *kind = kind_of_type(type);
    MaskReader reader = {.kind = kind, .mask = mask};
    if (for_each(mask, "mask", take_flag_or_row, &reader) < 0) {
        return NULL;
    }
    /* A short flat mask is refused, because nothing shows how wide its board is. */
    if (reader.next == 0 || (reader.has_single_flags && reader.next < kind->vocabulary->count)) {
        refuse_mask(&reader);
        return NULL;
    }
    return new_set(kind->set_type, reader.bits);
}

/* Splits an int into two words. If it is negative or too large, the high word gets bits that no set
 * has. */
static int split_integer(PyObject *integer, gn_bits *out)
{
    PyObject *shift = PyLong_FromLong(64);
    if (!shift) {
        return -1;
    }
    PyObject *upper = PyNumber_Rshift(integer, shift);
    Py_DECREF(shift);
    if (!upper) {
        return -1;
    }
    int64_t high = 0;
    int status = as_integer(upper, "bits", &high);
    Py_DECREF(upper);
    *out = (gn_bits){PyLong_AsUnsignedLongLongMask(integer), (uint64_t)high};
    return status;
}

PyObject *set_from_bits(PyObject *type, PyObject *number)
{
    const Kind *kind = kind_of_type(type);
    PyObject *integer = as_exact_integer(number, "bits");
    if (!integer) {
        return NULL;
    }
    gn_bits bits = {0};
    int status = split_integer(integer, &bits);
    Py_DECREF(integer);
    if (status < 0) {
        return NULL;
    }
    int count = kind->vocabulary->count;
    if (gn_any(gn_minus(bits, gn_bits_below(count)))) {
        return refuse(kind->state, GN_INVALID_INDEX, "bits", number,
                      "expected a number from 0 to 2**%d - 1, with a bit for each %s", count,
                      kind->vocabulary->noun);
    }
    return new_set(kind->set_type, bits);
}
