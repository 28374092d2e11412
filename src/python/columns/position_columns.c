/* Columns of positions: one binding for all their jobs. */
#include "position_options.h"
#include "run.h"

#include "python/positions/position.h"

#include "core/positions/doubts.h"

/* Bad rows. The row is read again to find the words. */

static void refuse_shape(const PositionScan *self, const char *noun, PyObject *value,
                         const gn_shape *shape, gn_reason reason)
{
    PyObject *found = shape_tuple(shape);
    PyObject *wanted = found ? shape_tuple(&self->job.shape) : NULL;
    if (wanted && reason == GN_INVALID_SQUARE) {
        refuse(self->scan.state, reason, noun, value,
               "the pattern names a square that a board of shape %R lacks", found);
    } else if (wanted) {
        refuse(self->scan.state, reason, noun, value, "board: its shape is %R, not %R", found,
               wanted);
    }
    Py_XDECREF(wanted);
    Py_XDECREF(found);
}

/* The first piece, on the board or else in hand, that the job was not given. */
static int unlisted_pin(const gn_position_job *job, const gn_position *position)
{
    int flip = gn_must_flip(job, position);
    for (int i = 0; i < position->piece_count + position->held_count; i++) {
        gn_pin pin =
            gn_pin_at(i < position->piece_count ? position->pieces[i].code
                                                : position->held[i - position->piece_count].pin);
        pin.side ^= flip;
        if (!job->place_of[gn_pin_index(pin)]) {
            return gn_pin_index(pin);
        }
    }
    return 0; /* the cell has changed */
}

static void explain_position(const PositionScan *self, gn_reason reason, PyObject *value,
                             const gn_position *position)
{
    const State *state = self->scan.state;
    const char *noun = gn_dialect_names[position->dialect];
    if (reason == GN_AMBIGUOUS_POSITION && position->doubt) {
        refuse(state, reason, noun, value, "%s", gn_explain_doubt(position->doubt));
    } else if (reason == GN_NO_TURN) {
        refuse(state, reason, noun, value, "turn: relative=True needs to know who moves");
    } else if (reason == GN_UNLISTED_PIECE) {
        refuse(state, reason, noun, value, "%sit has a %S, which pieces= does not list",
               gn_must_flip(&self->job, position) ? "once flipped, " : "",
               PyTuple_GET_ITEM(state->kinds[PIN].values, unlisted_pin(&self->job, position)));
    } else if (reason == GN_INEXPRESSIBLE) {
        refuse(state, reason, noun, value,
               "hands: a count is more than the result's dtype can hold");
    } else {
        refuse_shape(self, noun, value, &position->shape, reason);
    }
}

static void refuse_cell(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell)
{
    const PositionScan *self = (const PositionScan *)scan;
    const gn_reading *reading = &self->job.reading;
    gn_room *room = PyMem_Malloc(sizeof *room);
    gn_position *position = room ? gn_open_room(room) : NULL;
    if (!room) {
        PyErr_NoMemory();
    } else if (cell->type == GN_CELL_VALUE) {
        explain_position(self, reason, value, gn_cell_value(cell));
    } else if (cell->type != GN_CELL_TEXT) {
        refuse(scan->state, reason, gn_dialect_names[reading->dialect], value,
               "expected a text or a Position");
    } else if (gn_read_position(reading, cell->text, position)) {
        explain_position(self, reason, value, position);
    } else {
        refuse_position(scan->state, reading->dialect, value, cell->text, position);
    }
    PyMem_Free(room);
}

/* Running */

typedef struct {
    const char *name;
    void (*set_up)(gn_position_job *job);
    bool needs_shape;
    bool needs_pieces;
} JobRow;

static const JobRow jobs[] = {
    {"problems", gn_problems_job, false, false},
    {"fields", gn_fields_job, false, false},
    {"keys", gn_keys_job, false, false},
    {"matches", gn_matches_job, false, false},
    {"material", gn_material_job, false, false},
    {"piece_counts", gn_piece_counts_job, false, true},
    {"square_counts", gn_square_counts_job, true, true},
    {"boards", gn_boards_job, true, false},
    {"planes", gn_planes_job, true, true},
};

static int set_up(PositionScan *self, const char *name)
{
    gn_position_job *job = &self->job;
    job->job.errors = self->scan.errors;
    job->library = self->scan.library;
    job->kernel = self->scan.kernel;
    for (const JobRow *row = jobs; row < jobs + GN_COUNT_OF(jobs); row++) {
        if (strcmp(row->name, name) == 0 && (!row->needs_shape || job->shape.dimensions) &&
            (!row->needs_pieces || job->piece_count)) {
            row->set_up(job);
            return 0;
        }
    }
    PyErr_Format(PyExc_TypeError, "there is no job '%s' with these options", name);
    return -1;
}

static PyObject *listed_pin(const void *context, Py_ssize_t i)
{
    const PositionScan *self = context;
    return value_at(&self->scan.state->kinds[PIN], self->pins[i]);
}

/* As gamenote.columns._positions.About has it. */
static PyObject *about(const PositionScan *self)
{
    PyObject *shape = shape_tuple(&self->job.shape);
    return Py_BuildValue("NNi", shape,
                         shape ? build_tuple(self->job.piece_count, listed_pin, self) : NULL,
                         self->job.plane_count);
}

static PyObject *positions(PyObject *module, PyObject *args)
{
    PyObject *request;
    const char *name;
    PyObject *options;
    PyObject *out = Py_None;
    if (!PyArg_ParseTuple(args, "OsO|O", &request, &name, &options, &out)) {
        return NULL;
    }
    PositionScan *self = PyMem_Calloc(1, sizeof *self);
    if (!self) {
        return PyErr_NoMemory();
    }
    PyObject *result = NULL;
    Scan *scan = &self->scan;
    if (open_scan(scan, module, request) == 0 && take_options(self, options) == 0 &&
        set_up(self, name) == 0 &&
        (out == Py_None || !self->job.plane_count || lend_output(self, out) == 0)) {
        scan->job = &self->job.job;
        scan->refuse = refuse_cell;
        scan->value_type = scan->state->position;
        scan->value_offset = offsetof(Position, position);
        result = run_scan(scan, about(self));
    }
    close_options(self);
    PyMem_Free(self);
    return result;
}

static PyMethodDef functions[] = {
    {"positions", positions, METH_VARARGS,
     "positions($module, request, job, options, out=None, /)\n--\n\nRun one of the jobs for positions."},
    {NULL, NULL, 0, NULL},
};

int add_position_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
