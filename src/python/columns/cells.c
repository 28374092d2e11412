#include "cells.h"

#include "python/support/arguments.h"

#include "core/columns/jobs/coder.h"

/* As gamenote/columns/_cells.py numbers them. */
enum {
    OTHER,
    ALWAYS_MISSING,
    INTEGER,
    REAL,
};

void open_converter(Converter *converter, const Scan *scan, int input)
{
    converter->scan = scan;
    converter->value_type = input == scan->value_input ? scan->value_type : NULL;
    converter->type_count = 0;
    memset(converter->arena, 0, GN_CELL_REACH);
}

void close_converter(Converter *converter)
{
    while (converter->type_count > 0) {
        Py_DECREF(converter->types[--converter->type_count]);
    }
}

static int scalar_kind_of(const Converter *converter, PyObject *object)
{
    for (int i = 0; i < converter->type_count; i++) {
        if (Py_IS_TYPE(object, converter->types[i])) {
            return converter->scalar_kinds[i];
        }
    }
    return -1;
}

/* A short text is copied even if it is ASCII, since nothing readable need lie before it. */
static bool convert_text(Converter *converter, PyObject *text, gn_cell *cell)
{
    *cell = (gn_cell){.type = GN_CELL_TEXT};
    bool is_ascii = borrow_ascii(text, &cell->text);
    if (is_ascii && gn_size(cell->text) >= GN_CELL_REACH) {
        return true;
    }
    size_t length = (size_t)PyUnicode_GET_LENGTH(text);
    if (length > (ARENA_SIZE - converter->used) / GN_UTF8_MAX) {
        return false;
    }
    char *start = converter->arena + GN_CELL_REACH + converter->used;
    size_t size = is_ascii ? length : 0;
    if (is_ascii) {
        gn_copy_short(start, cell->text.at, length);
    }
    for (size_t i = 0; !is_ascii && i < length; i++) {
        size += gn_put_character(PyUnicode_READ_CHAR(text, (Py_ssize_t)i), start + size);
    }
    converter->used += size;
    cell->text = gn_text_of(start, size);
    return true;
}

static gn_cell integer_cell(PyObject *integer)
{
    gn_cell cell = {GN_CELL_NUMBER, .number = small_integer(integer)};
    if (cell.number < 0) {
        int overflow;
        cell.number = PyLong_AsLongLongAndOverflow(integer, &overflow);
        cell.number = overflow > 0 ? INT64_MAX : cell.number;
    }
    return cell;
}

/* NumPy's scalars convert themselves in C. Should that fail, the slow path will say why. */
static bool convert_scalar(PyObject *object, int scalar_kind, gn_cell *cell)
{
    PyNumberMethods *methods = Py_TYPE(object)->tp_as_number;
    unaryfunc convert = !methods                 ? NULL
                        : scalar_kind == INTEGER ? methods->nb_index
                                                 : methods->nb_float;
    PyObject *number = convert ? convert(object) : NULL;
    if (!number) {
        PyErr_Clear();
        return false;
    }
    *cell = scalar_kind == INTEGER ? integer_cell(number) : gn_real_cell(PyFloat_AsDouble(number));
    Py_DECREF(number);
    return true;
}

static bool convert_one(Converter *converter, PyObject *object, gn_cell *cell)
{
    static_assert(offsetof(PyBytesObject, ob_sval) >= GN_CELL_REACH, "a header precedes the bytes");
    int scalar_kind = scalar_kind_of(converter, object);
    if (scalar_kind == ALWAYS_MISSING) {
        cell->type = GN_CELL_MISSING;
    } else if (scalar_kind == INTEGER || scalar_kind == REAL) {
        return convert_scalar(object, scalar_kind, cell);
    } else if (PyUnicode_Check(object)) {
        return convert_text(converter, object, cell);
    } else if (PyLong_Check(object) && !PyBool_Check(object)) {
        *cell = integer_cell(object);
    } else if (PyBytes_Check(object)) {
        *cell =
            gn_text_cell(gn_text_of(PyBytes_AS_STRING(object), (size_t)PyBytes_GET_SIZE(object)));
    } else if (PyFloat_Check(object)) {
        *cell = gn_real_cell(PyFloat_AS_DOUBLE(object));
    } else {
        return false;
    }
    return true;
}

/* `coder` is NULL or not in each caller, so each becomes a loop of its own. */
static GN_ALWAYS_INLINE Py_ssize_t convert_run(Converter *converter, const gn_coder *coder,
                                               PyObject *const *objects, Py_ssize_t count,
                                               gn_cell *cells, int16_t *codes)
{
    static_assert(sizeof(PyASCIIObject) >= GN_CELL_REACH, "a header precedes the characters");
    PyTypeObject *value_type = converter->value_type;
    size_t value_offset = converter->scan->value_offset;
    size_t bytes = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *object = objects[i];
        gn_cell cell = {.type = GN_CELL_MISSING};
        if (borrow_plain_ascii(object, &cell.text)) {
            gn_prefetch_ahead(object); /* strings made in a row lie in a row */
            cell.type = GN_CELL_TEXT;
            codes[i] = coder ? gn_known_code(coder, &cell) : GN_UNREAD;
            if (GN_LIKELY(codes[i] >= GN_MISSING)) {
                continue;
            }
        } else if (object == Py_None || Py_IS_TYPE(object, value_type)) {
            cell.type = object == Py_None ? GN_CELL_MISSING : GN_CELL_VALUE;
            cell.text.at = (char *)object + value_offset;
            codes[i] = coder ? gn_known_code(coder, &cell) : GN_UNREAD;
            if (coder) {
                continue;
            }
        } else {
            gn_prefetch_ahead(object);
            codes[i] = GN_UNREAD;
            if (!convert_one(converter, object, &cells[i])) {
                return i;
            }
            bytes += gn_cell_size(&cells[i]);
            if (bytes >= GN_RANGE_BYTES) {
                return i + 1;
            }
            continue;
        }
        cells[i] = cell;
        bytes += gn_cell_size(&cell);
        if (bytes >= GN_RANGE_BYTES) {
            return i + 1;
        }
    }
    return count;
}

Py_ssize_t convert_plain(Converter *converter, PyObject *const *objects, Py_ssize_t count,
                         gn_cell *cells, int16_t *codes)
{
    const Scan *scan = converter->scan;
    const gn_coder *coder = scan->has_coder && scan->driver.worker_count > 0
                                ? scan->driver.workers[0]->worker.scratch
                                : NULL;
    converter->used = 0;
    return coder ? convert_run(converter, coder, objects, count, cells, codes)
                 : convert_run(converter, NULL, objects, count, cells, codes);
}

static int learn_type(Converter *converter, PyObject *object)
{
    if (converter->type_count == SCALAR_TYPES_MAX || scalar_kind_of(converter, object) >= 0) {
        return 0;
    }
    PyObject *type = Py_NewRef(Py_TYPE(object));
    PyObject *scalar_kind = PyObject_CallMethod(converter->scan->cells, "nature_of", "(O)", type);
    converter->types[converter->type_count] = (PyTypeObject *)type;
    converter->scalar_kinds[converter->type_count++] =
        scalar_kind ? (int)small_integer(scalar_kind) : OTHER;
    Py_XDECREF(scalar_kind);
    return scalar_kind ? 0 : -1;
}

/* _cells.py knows other libraries' scalars. It gives a built-in equivalent, or Ellipsis for a date
 * or a time, or else the object back. */
PyObject *convert_any(Converter *converter, PyObject *object, gn_cell *cell, int16_t *code)
{
    PyObject *plain = NULL;
    if (PyUnicode_Check(object)) {
        plain = Py_NewRef(object);
    } else if (learn_type(converter, object) == 0) {
        plain = PyObject_CallMethod(converter->scan->cells, "simplify", "(O)", object);
    }
    if (plain && PyUnicode_Check(plain)) { /* it may be too long for the arena */
        Py_SETREF(plain, PyUnicode_AsEncodedString(plain, "utf-8", "surrogatepass"));
    }
    if (plain && convert_plain(converter, &plain, 1, cell, code) == 0) {
        cell->type = plain == Py_Ellipsis ? GN_CELL_TIME : GN_CELL_OTHER;
    }
    return plain;
}
