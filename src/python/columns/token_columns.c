/* Columns of one vocabulary: what gamenote.columns.encode and decode call. */
#include "scan.h"

#include "python/types/value.h"

#include "core/columns/jobs/encoder.h"
#include "core/tokens/status.h"

typedef struct {
    Scan scan;
    const Kind *kind;
    gn_encoder encoder;
} TokenScan;

static bool read_column(Scan *scan, const gn_column *column, int64_t start, int64_t count,
                        int64_t row)
{
    return gn_encode(&((TokenScan *)scan)->encoder, column, start, count, output_row(scan, 0, row));
}

static void read_cell(Scan *scan, const gn_cell *cell, int64_t row)
{
    *output_row(scan, 0, row) = (int16_t)gn_encode_cell(&((TokenScan *)scan)->encoder, cell);
}

static Py_ssize_t read_objects(Scan *scan, PyObject *const *objects, Py_ssize_t count, int64_t row)
{
    static_assert(sizeof(PyASCIIObject) >= GN_MEMO_KEY, "a key may reach back into a str's header");
    const gn_memo *memo = &((TokenScan *)scan)->encoder.memo;
    PyTypeObject *value_type = ((TokenScan *)scan)->kind->type;
    int16_t *codes = output_row(scan, 0, row);
    for (Py_ssize_t i = 0; i < count; i++) {
        gn_prefetch_ahead(objects[i]); /* strings made in a row lie in a row */
        gn_text text;
        if (borrow_plain_ascii(objects[i], &text)) {
            codes[i] = gn_memo_glance(memo, text.end, gn_size(text));
            if (codes[i] < GN_MISSING) {
                return i;
            }
        } else if (objects[i] == Py_None) {
            codes[i] = GN_MISSING;
        } else if (Py_IS_TYPE(objects[i], value_type)) {
            codes[i] = (int16_t)index_of(objects[i]);
        } else {
            return i;
        }
    }
    return count;
}

static void refuse_cell(Scan *scan, gn_reason reason, PyObject *value,
                        const gn_cell *Py_UNUSED(cell))
{
    TokenScan *tokens = (TokenScan *)scan;
    refuse_reading(tokens->kind, reason, value, &tokens->encoder.options);
}

static const RowReader reader = {read_column, read_cell, read_objects, refuse_cell, 1 << 20};

/* A value type, or None for statuses. */
static const Kind *as_kind(PyObject *module, PyObject *object)
{
    const Kind *kinds = ((State *)PyModule_GetState(module))->kinds;
    for (int i = 0; i < KIND_COUNT; i++) {
        if (object == (kinds[i].type ? (PyObject *)kinds[i].type : Py_None)) {
            return &kinds[i];
        }
    }
    wrong_type("kind", "a value type", object);
    return NULL;
}

static int inapplicable(const Kind *kind, const char *option, PyObject *value)
{
    refuse(kind->state, GN_INVALID_OPTION, option, value,
           "a %s column takes no %s=", kind->vocabulary->noun, option);
    return -1;
}

static int as_numbering(const Kind *kind, PyObject *object, const gn_numbering **out)
{
    const gn_numbering *numberings = kind->vocabulary->numberings;
    if (object == Py_None) {
        return 0;
    }
    if (!numberings) {
        return inapplicable(kind, "numbers", object);
    }
    const char *names[GN_NUMBERINGS_MAX + 1] = {NULL};
    for (int i = 0; i < GN_NUMBERINGS_MAX && numberings[i].name; i++) {
        names[i] = numberings[i].name;
    }
    int choice;
    if (as_choice(kind->state, object, "numbers", names, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    *out = &numberings[choice];
    return 0;
}

static int as_options(const Kind *kind, PyObject *given, gn_options *options)
{
    PyObject *strict;
    PyObject *letter;
    PyObject *numbers;
    PyObject *source;
    if (!PyArg_UnpackTuple(given, "options", 4, 4, &strict, &letter, &numbers, &source) ||
        as_flag(strict, "strict", &options->strict) < 0 ||
        as_letter(kind->state, letter, &options->letter) < 0) {
        return -1;
    }
    if (letter != Py_None && !kind->vocabulary->parse_label) {
        return inapplicable(kind, "letter", letter);
    }
    if (source != Py_None && kind->vocabulary != &gn_statuses) {
        return inapplicable(kind, "source", source);
    }
    if (source != Py_None && as_source(kind->state, source, &options->source) < 0) {
        return -1;
    }
    return as_numbering(kind, numbers, &options->numbers);
}

static PyObject *encode(PyObject *module, PyObject *args)
{
    PyObject *host;
    PyObject *errors;
    PyObject *problems;
    PyObject *type;
    PyObject *given;
    int portable;
    if (!PyArg_ParseTuple(args, "OOOOO!p", &host, &errors, &problems, &type, &PyTuple_Type, &given,
                          &portable)) {
        return NULL;
    }
    const Kind *kind = as_kind(module, type);
    gn_options options = {0};
    if (!kind || as_options(kind, given, &options) < 0) {
        return NULL;
    }
    TokenScan *tokens = PyMem_Malloc(sizeof *tokens);
    if (!tokens) {
        return PyErr_NoMemory();
    }
    tokens->scan = (Scan){.reader = &reader,
                          .state = kind->state,
                          .output_count = 1,
                          .width = 1,
                          .missing = GN_MISSING};
    tokens->kind = kind;
    PyObject *rows = NULL;
    if (open_scan(&tokens->scan, host, errors, problems) == 0) {
        gn_encoder_init(&tokens->encoder, kind->vocabulary, &options, tokens->scan.coerce);
        tokens->encoder.wide = portable ? NULL : tokens->encoder.wide;
        rows = run_scan(&tokens->scan);
    }
    PyMem_Free(tokens);
    return rows;
}

typedef struct {
    const Kind *kind;
    PyObject *indices;
} Decoding;

static PyObject *decode_one(const void *context, Py_ssize_t row)
{
    const Decoding *decoding = context;
    PyObject *number = PyTuple_GET_ITEM(decoding->indices, row);
    int64_t index = GN_MISSING;
    if (number != Py_None && as_integer(number, "an index", &index) < 0) {
        return NULL;
    }
    if (index == GN_MISSING || index == GN_MISSING_BOARD) {
        Py_RETURN_NONE;
    }
    PyObject *value = checked_value_at(decoding->kind, index, number);
    if (!value) {
        set_error_row(decoding->kind->state, row);
    }
    return value;
}

static PyObject *decode(PyObject *module, PyObject *args)
{
    PyObject *type;
    Decoding decoding;
    if (!PyArg_ParseTuple(args, "O!O", &PyTuple_Type, &decoding.indices, &type)) {
        return NULL;
    }
    decoding.kind = as_kind(module, type);
    return decoding.kind ? build_list(PyTuple_GET_SIZE(decoding.indices), decode_one, &decoding)
                         : NULL;
}

static PyMethodDef functions[] = {
    {"encode", encode, METH_VARARGS,
     "encode($module, host, errors, problems, kind, options, portable, /)\n--\n\n"
     "Fill the host's output with indices, and return the number of rows."},
    {"decode", decode, METH_VARARGS,
     "decode($module, indices, kind, /)\n--\n\nThe values of a tuple of indices."},
    {NULL, NULL, 0, NULL},
};

int add_token_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
