/* Columns of sets: what masks and problems call. */
#include "run.h"
#include "token_columns.h"

#include "python/sets/set.h"

#include "core/columns/jobs/masks.h"

typedef struct {
    Scan scan;
    const Kind *kind;
    gn_masks_job job;
} SetScan;

static void refuse_cell(const Scan *scan, const BadRow *row)
{
    gn_reason reason = row->fault.reason;
    PyObject *value = row->value;
    const gn_cell *cell = row->cells;
    const SetScan *self = (const SetScan *)scan;
    const char *name = short_name(self->kind->set_type);
    if (cell->type == GN_CELL_TEXT) {
        refuse_set(self->kind, value, cell->text, &self->job.options);
    } else if (cell->type == GN_CELL_TIME) {
        refuse_reading(self->kind, reason, value, &self->job.options);
    } else {
        refuse(scan->state, reason, name, value, "expected a %s or its text; %s", name,
               cell->type == GN_CELL_NUMBER ? "from_bits makes one of a number"
                                            : "the type makes one of a list");
    }
}

static PyObject *masks(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *type;
    PyObject *options;
    SetScan self = {.kind = NULL};
    if (!PyArg_ParseTuple(args, "OOO!", &request, &type, &PyTuple_Type, &options) ||
        open_scan(&self.scan, module, request) < 0) {
        return NULL;
    }
    for (const Kind *kind = self.scan.state->kinds; kind < self.scan.state->kinds + KIND_COUNT;
         kind++) {
        self.kind = type == (PyObject *)kind->set_type ? kind : self.kind;
    }
    if (!self.kind) {
        return PyErr_Format(PyExc_TypeError,
                            "kind must be a type of set, such as TileSet or CoordSet, not %.100R",
                            type);
    }
    const gn_ending *source = NULL;
    if (as_column_options(self.kind, options, &self.job.options, &source) < 0) {
        return NULL;
    }
    if (self.job.options.numbers) {
        return refuse(self.scan.state, GN_INVALID_OPTION, "numbers", PyTuple_GET_ITEM(options, 2),
                      "a set takes no numbers=");
    }
    self.job.vocabulary = self.kind->vocabulary;
    gn_masks_job_init(&self.job, self.scan.errors);
    self.scan.job = &self.job.job;
    self.scan.refuse = refuse_cell;
    self.scan.value_type = self.kind->set_type;
    self.scan.value_offset = offsetof(Set, bits);
    return run_scan(&self.scan, PyLong_FromLong(self.kind->vocabulary->count));
}

static PyMethodDef functions[] = {
    {"masks", masks, METH_VARARGS,
     "masks($module, request, kind, options, /)\n--\n\nRun the job for sets."},
    {NULL, NULL, 0, NULL},
};

int add_set_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
