/* Columns of one vocabulary: what encode, categorical, fields, problems and decode call. */
#include "token_columns.h"

#include "run.h"

#include "python/values/value.h"

#include "core/columns/jobs/codes.h"

typedef struct {
    Scan scan;
    const Kind *kind;
    gn_token_parser parser;
    gn_codes_job job;
} TokenScan;

static void refuse_cell(const Scan *scan, const BadRow *row)
{
    const TokenScan *self = (const TokenScan *)scan;
    if (self->parser.source) {
        refuse_ending(scan->state, row->fault.reason, row->value, self->parser.source);
    } else {
        refuse_reading(self->kind, row->fault.reason, row->value, &self->parser.options);
    }
}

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

int as_column_options(const Kind *kind, PyObject *given, gn_options *options,
                      const gn_ending **source)
{
    PyObject *strict;
    PyObject *letter;
    PyObject *numbers;
    PyObject *name;
    if (!PyArg_UnpackTuple(given, "options", 4, 4, &strict, &letter, &numbers, &name) ||
        as_flag(strict, "strict", &options->strict) < 0 ||
        as_letter(kind->state, letter, &options->letter) < 0) {
        return -1;
    }
    if (letter != Py_None && !kind->vocabulary->parse_label) {
        return refuse_option(kind, "letter", letter);
    }
    if (name != Py_None && kind->vocabulary != &gn_statuses) {
        return refuse_option(kind, "source", name);
    }
    if (name != Py_None && as_source(kind->state, name, source) < 0) {
        return -1;
    }
    return as_numbering(kind, numbers, &options->numbers);
}

/* (form, how many categories, an int16 for each index or None), as in _kinds.py. */
static int add_field(TokenScan *self, PyObject *field)
{
    int form;
    int categories;
    const char *map;
    Py_ssize_t size;
    int count = self->kind->vocabulary->count;
    if (!PyTuple_Check(field) || self->job.job.output_count == GN_FIELDS_MAX) {
        return wrong_type("a field", "one of a few tuples", field);
    }
    if (!PyArg_ParseTuple(field, "Ciz#", &form, &categories, &map, &size)) {
        return -1;
    }
    int16_t codes[GN_CODES_MAX] = {0};
    if (map) {
        memcpy(codes, map, GN_MIN((size_t)size, sizeof codes));
    }
    gn_library library = self->scan.library;
    gn_add_field(&self->job,
                 form == 'c'   ? gn_categories_output(library, categories)
                 : form == 'b' ? gn_booleans_output(library)
                 : form == 'i' ? gn_integers_output(library, sizeof(int16_t))
                               : gn_array_output(sizeof(int16_t)),
                 map ? codes : NULL, count);
    return 0;
}

static PyObject *encode(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *type;
    PyObject *options;
    PyObject *fields;
    if (!PyArg_ParseTuple(args, "OOO!O!", &request, &type, &PyTuple_Type, &options, &PyTuple_Type,
                          &fields)) {
        return NULL;
    }
    TokenScan self;
    const Kind *kind = self.kind = as_kind(module, type);
    self.parser = (gn_token_parser){.vocabulary = kind ? kind->vocabulary : NULL};
    if (!kind || as_column_options(kind, options, &self.parser.options, &self.parser.source) < 0 ||
        open_scan(&self.scan, module, request) < 0) {
        return NULL;
    }
    self.parser.coerce = self.scan.errors == GN_ERRORS_COERCE;
    gn_token_parser_init(&self.parser, self.scan.kernel);
    gn_codes_job_init(&self.job, &self.parser.base, self.scan.errors);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(fields); i++) {
        if (add_field(&self, PyTuple_GET_ITEM(fields, i)) < 0) {
            return NULL;
        }
    }
    self.scan.job = &self.job.job;
    self.scan.has_coder = true;
    self.scan.refuse = refuse_cell;
    self.scan.value_type = kind->type;
    self.scan.value_offset = offsetof(Value, index);
    return run_scan(&self.scan, Py_NewRef(Py_None));
}

typedef struct {
    const Kind *kind;
    PyObject *indices;
    Py_ssize_t first_row;
} Decoding;

static PyObject *decode_one(const void *context, Py_ssize_t row)
{
    const Decoding *decoding = context;
    PyObject *number = PyTuple_GET_ITEM(decoding->indices, row);
    int64_t index = -1;
    if (number != Py_None && as_integer(number, "an index", &index) < 0) {
        return NULL;
    }
    if (index == -1 || index == -2) { /* a board has both */
        Py_RETURN_NONE;
    }
    PyObject *value = checked_value_at(decoding->kind, index, number);
    if (!value) {
        set_error_row(decoding->kind->state, decoding->first_row + row);
    }
    return value;
}

static PyObject *decode(PyObject *module, PyObject *args)
{
    PyObject *type;
    Decoding decoding;
    if (!PyArg_ParseTuple(args, "O!On", &PyTuple_Type, &decoding.indices, &type,
                          &decoding.first_row)) {
        return NULL;
    }
    decoding.kind = as_kind(module, type);
    return decoding.kind ? build_list(PyTuple_GET_SIZE(decoding.indices), decode_one, &decoding)
                         : NULL;
}

static PyMethodDef functions[] = {
    {"encode", encode, METH_VARARGS,
     "encode($module, request, kind, options, fields, /)\n--\n\nRun the job for tokens."},
    {"decode", decode, METH_VARARGS,
     "decode($module, indices, kind, first_row, /)\n--\n\nThe values of a tuple of indices."},
    {NULL, NULL, 0, NULL},
};

int add_token_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
