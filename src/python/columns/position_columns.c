/* Columns of positions: what gamenote.columns.boards and piece_counts call. */
#include "run.h"

#include "python/types/position.h"

#include "core/columns/jobs/positions.h"
#include "core/positions/doubts.h"

typedef struct {
    Scan scan;
    gn_position_job job;
} PositionScan;

/* The row is read again to find the words. */
static void explain_cell(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell,
                         gn_position *scratch)
{
    const gn_position_job *job = &((const PositionScan *)scan)->job;
    const char *noun = gn_dialect_names[job->reading.dialect];
    const gn_position *position = cell->type == GN_CELL_VALUE ? gn_cell_value(cell) : scratch;
    if (cell->type != GN_CELL_TEXT && cell->type != GN_CELL_VALUE) {
        refuse(scan->state, reason, noun, value, "expected a text or a Position");
    } else if (cell->type == GN_CELL_TEXT &&
               !gn_read_position(&job->reading, cell->text, scratch)) {
        refuse_position(scan->state, job->reading.dialect, value, cell->text, scratch);
    } else if (reason == GN_AMBIGUOUS_POSITION && position->doubt) {
        refuse(scan->state, reason, noun, value, "%s", gn_explain_doubt(position->doubt));
    } else {
        PyObject *found = shape_tuple(&position->shape);
        PyObject *wanted = found ? shape_tuple(&job->shape) : NULL;
        if (wanted) {
            refuse(scan->state, reason, noun, value, "board: its shape is %R, not %R", found,
                   wanted);
        }
        Py_XDECREF(wanted);
        Py_XDECREF(found);
    }
}

static void refuse_cell(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell)
{
    gn_room *room = PyMem_Malloc(sizeof *room);
    if (room) {
        explain_cell(scan, reason, value, cell, gn_open_room(room));
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(room);
}

static int take_shape(PositionScan *self, PyObject *shape)
{
    gn_position_job *job = &self->job;
    PyObject *sizes = few_items(shape, "shape", GN_DIMENSIONS_MAX);
    Py_ssize_t count = sizes ? PyTuple_GET_SIZE(sizes) : 0;
    bool fits = count >= 1 && count <= GN_DIMENSIONS_MAX;
    int status = sizes ? 0 : -1;
    job->square_count = 1;
    for (Py_ssize_t i = 0; status == 0 && fits && i < count; i++) {
        int64_t size = 0;
        status = as_integer(PyTuple_GET_ITEM(sizes, i), "each size of shape", &size);
        fits = size >= 1 && size <= GN_DIMENSION_MAX && job->square_count * size <= GN_SQUARES_MAX;
        job->shape.sizes[job->shape.dimensions++] = (int)size;
        job->square_count *= fits ? (int)size : 1;
    }
    Py_XDECREF(sizes);
    if (status == 0 && !fits) {
        refuse(self->scan.state, GN_INVALID_OPTION, "shape", shape,
               "expected 1 to %d sizes, each from 1 to %d, and at most %d squares",
               GN_DIMENSIONS_MAX, GN_DIMENSION_MAX, GN_SQUARES_MAX);
        return -1;
    }
    return status;
}

/* An endless iterable soon repeats itself. */
static int take_piece(void *context, PyObject *object)
{
    PositionScan *self = context;
    int pin = as_index_or_text(&self->scan.state->kinds[PIN], object, "each of pieces");
    if (pin < 0) {
        return -1;
    }
    if (self->job.place_of[pin]) {
        refuse(self->scan.state, GN_DUPLICATE, "piece", object, "pieces names it twice");
        return -1;
    }
    self->job.place_of[pin] = (int16_t)++self->job.piece_count;
    return 0;
}

static int take_pieces(PositionScan *self, PyObject *pieces)
{
    if (for_each(pieces, "pieces", take_piece, self) < 0) {
        return -1;
    }
    if (self->job.piece_count == 0) {
        refuse(self->scan.state, GN_INVALID_OPTION, "pieces", pieces, "expected at least one");
        return -1;
    }
    return 0;
}

/* Returns the results, and the shape as it was read. */
static PyObject *scan_positions(PyObject *module, PyObject *args, const char *name,
                                int (*take)(PositionScan *, PyObject *),
                                void (*set_up)(gn_position_job *))
{
    PyObject *request;
    PyObject *dialect;
    PyObject *option;
    if (!PyArg_ParseTuple(args, "OOO", &request, &dialect, &option)) {
        return NULL;
    }
    PositionScan *self = PyMem_Calloc(1, sizeof *self);
    if (!self) {
        return PyErr_NoMemory();
    }
    PyObject *result = NULL;
    Scan *scan = &self->scan;
    if (open_scan(scan, module, request) == 0 &&
        as_dialect(scan->state, dialect, &self->job.reading.dialect) == 0) {
        if (option == Py_None) {
            refuse(scan->state, GN_INVALID_OPTION, name, option,
                   "only 'fen' has a default, so %R needs %s=", dialect, name);
        } else if (take(self, option) == 0) {
            self->job.job.errors = scan->errors;
            self->job.library = scan->library;
            self->job.reading.skim = scan->kernel->skim;
            set_up(&self->job);
            scan->job = &self->job.job;
            scan->refuse = refuse_cell;
            scan->value_type = scan->state->position;
            scan->value_offset = offsetof(Position, position);
            result = run_scan(scan, shape_tuple(&self->job.shape));
        }
    }
    PyMem_Free(self);
    return result;
}

static PyObject *boards(PyObject *module, PyObject *args)
{
    return scan_positions(module, args, "shape", take_shape, gn_boards_job);
}

static PyObject *piece_counts(PyObject *module, PyObject *args)
{
    return scan_positions(module, args, "pieces", take_pieces, gn_piece_counts_job);
}

static PyMethodDef functions[] = {
    {"boards", boards, METH_VARARGS,
     "boards($module, request, dialect, shape, /)\n--\n\nRun the job for boards."},
    {"piece_counts", piece_counts, METH_VARARGS,
     "piece_counts($module, request, dialect, pieces, /)\n--\n\nRun the job for counts."},
    {NULL, NULL, 0, NULL},
};

int add_position_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
