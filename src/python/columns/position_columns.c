/* Columns of positions: a binding for each job. Those that make an array say its board's shape. */
#include "position_scan.h"

#include "python/cgsn/inference.h"
#include "python/positions/position.h"
#include "python/support/threads.h"

static PyObject *position_problems(PyObject *module, PyObject *args)
{
    PositionScan self;
    gn_position_job job;
    if (open_position_scan(&self, module, args, 0, NULL) < 0) {
        return NULL;
    }
    gn_init_problems_job(&job, &self.options);
    return run_position_scan(&self, &job, Py_NewRef(Py_None));
}

static PyObject *position_fields(PyObject *module, PyObject *args)
{
    PositionScan self;
    gn_fields_job job;
    if (open_position_scan(&self, module, args, 0, NULL) < 0) {
        return NULL;
    }
    gn_init_fields_job(&job, &self.options);
    return run_position_scan(&self, &job.base, Py_NewRef(Py_None));
}

static PyObject *run_simple_job(PyObject *module, PyObject *args,
                                void (*init)(gn_simple_position_job *, const gn_position_options *))
{
    PositionScan self;
    gn_simple_position_job job;
    if (open_position_scan(&self, module, args, 0, NULL) < 0) {
        return NULL;
    }
    init(&job, &self.options);
    return run_position_scan(&self, &job.base, Py_NewRef(Py_None));
}

static PyObject *keys(PyObject *module, PyObject *args)
{
    return run_simple_job(module, args, gn_init_keys_job);
}

static PyObject *material(PyObject *module, PyObject *args)
{
    return run_simple_job(module, args, gn_init_material_job);
}

static PyObject *boards(PyObject *module, PyObject *args)
{
    PositionScan self;
    gn_simple_position_job job;
    if (open_position_scan(&self, module, args, 0, NULL) < 0 ||
        require_shape(self.scan.state, &self.options) < 0) {
        return NULL;
    }
    gn_init_boards_job(&job, &self.options);
    return run_position_scan(&self, &job.base, shape_tuple(&self.options.shape));
}

static PyObject *matches(PyObject *module, PyObject *args)
{
    PositionScan self;
    PyObject *pattern;
    gn_matches_job job;
    gn_buffer conditions = {0};
    PyObject *result = NULL;
    if (open_position_scan(&self, module, args, 1, &pattern) == 0 &&
        as_pattern(self.scan.state, pattern, &self.options, &conditions, &job) == 0) {
        gn_init_matches_job(&job, &self.options);
        result = run_position_scan(&self, &job.base, Py_NewRef(Py_None));
    }
    platform.release(conditions.bytes);
    return result;
}

static PyObject *inferred_status(const void *context, Py_ssize_t i)
{
    const PositionScan *self = context;
    return value_at(&self->scan.state->kinds[STATUS], self->statuses[i]);
}

/* It says which status each output holds. */
static PyObject *infer_statuses(PyObject *module, PyObject *args)
{
    enum {
        TERMINAL,
        RULES,
        COUNT,
    };
    PositionScan self;
    PyObject *own[COUNT];
    gn_statuses_job job;
    if (open_position_scan(&self, module, args, COUNT, own) < 0 ||
        as_inference(self.scan.state, own[TERMINAL], own[RULES], self.options.dialect,
                     &job.inference) < 0) {
        return NULL;
    }
    gn_init_statuses_job(&job, &self.options);
    self.statuses = job.statuses;
    return run_position_scan(&self, &job.base,
                             build_tuple(job.base.job.output_count, inferred_status, &self));
}

static PyObject *listed_pin(const void *context, Py_ssize_t i)
{
    const PositionScan *self = context;
    return value_at(&self->scan.state->kinds[PIN], self->pieces->pins[i]);
}

/* It says which Pin each output counts. */
static PyObject *piece_counts(PyObject *module, PyObject *args)
{
    static const char *const places[] = {"board", "hand", NULL};
    static const char *const namings[] = {"pins", "sides", NULL};
    enum {
        PIECES,
        WHERE,
        NAMES,
        COUNT,
    };
    PositionScan self;
    PyObject *own[COUNT];
    if (open_position_scan(&self, module, args, COUNT, own) < 0) {
        return NULL;
    }
    gn_piece_counts_job *job = PyMem_Calloc(1, sizeof *job); /* too large for a small stack */
    if (!job) {
        return PyErr_NoMemory();
    }
    const State *state = self.scan.state;
    int place;
    int naming; /* Python names the columns: the option is only checked here */
    PyObject *result = NULL;
    if (as_piece_list(state, own[PIECES], self.options.dialect, &job->pieces) == 0 &&
        as_choice(state, own[WHERE], "where", places, GN_INVALID_OPTION, &place) == 0 &&
        as_choice(state, own[NAMES], "names", namings, GN_INVALID_OPTION, &naming) == 0) {
        job->counts_hands = place == 1;
        self.pieces = &job->pieces;
        gn_init_piece_counts_job(job, &self.options);
        result =
            run_position_scan(&self, &job->base, build_tuple(job->pieces.count, listed_pin, &self));
    }
    PyMem_Free(job);
    return result;
}

static PyObject *square_counts(PyObject *module, PyObject *args)
{
    PositionScan self;
    PyObject *pieces;
    gn_square_counts_job job = {0};
    if (open_position_scan(&self, module, args, 1, &pieces) < 0 ||
        require_shape(self.scan.state, &self.options) < 0 ||
        as_piece_list(self.scan.state, pieces, self.options.dialect, &job.pieces) < 0) {
        return NULL;
    }
    gn_init_square_counts_job(&job, &self.options);
    return run_position_scan(&self, &job.base, shape_tuple(&self.options.shape));
}

/* Runs a job whose one output is an array, which may be the caller's. It says the shape of a row.
 */
static PyObject *run_array_job(PositionScan *self, gn_position_job *job, ArrayKind kind,
                               PyObject *out)
{
    Py_buffer view = {0};
    PyObject *result = NULL;
    if (lend_output(&self->scan, out, kind, &view, job->job.outputs) == 0) {
        result =
            run_position_scan(self, job, build_tuple(kind.row_dimensions, int_at, kind.row_sizes));
    }
    PyBuffer_Release(&view);
    return result;
}

static PyObject *planes(PyObject *module, PyObject *args)
{
    enum {
        PIECES,
        EXTRAS,
        DTYPE,
        OUT,
        COUNT,
    };
    PositionScan self;
    PyObject *own[COUNT];
    gn_planes_job job = {0};
    if (open_position_scan(&self, module, args, COUNT, own) < 0 ||
        require_shape(self.scan.state, &self.options) < 0 ||
        as_piece_list(self.scan.state, own[PIECES], self.options.dialect, &job.pieces) < 0 ||
        as_extras(self.scan.state, own[EXTRAS], &job) < 0 ||
        as_plane_type(self.scan.state, own[DTYPE], &job.type) < 0) {
        return NULL;
    }
    gn_init_planes_job(&job, &self.options);
    self.pieces = &job.pieces;
    const gn_shape *shape = &self.options.shape;
    ArrayKind kind = {job.type,
                      1 + shape->dimensions,
                      {job.plane_count, shape->sizes[0], shape->sizes[1], shape->sizes[2]}};
    return run_array_job(&self, &job.base, kind, own[OUT]);
}

static PyObject *legal_move_counts(PyObject *module, PyObject *args)
{
    PositionScan self;
    gn_legal_moves_job job = {.move_indices = NULL};
    if (open_position_scan(&self, module, args, 0, NULL) < 0) {
        return NULL;
    }
    gn_init_legal_moves_job(&job, &self.options);
    self.checks_positions = true;
    return run_position_scan(&self, &job.base, Py_NewRef(Py_None));
}

static PyObject *legal_move_masks(PyObject *module, PyObject *args)
{
    PositionScan self;
    PyObject *out;
    if (open_position_scan(&self, module, args, 1, &out) < 0) {
        return NULL;
    }
    gn_legal_moves_job job = {.move_indices = &self.scan.state->move_indices};
    gn_init_legal_moves_job(&job, &self.options);
    self.checks_positions = true;
    return run_array_job(&self, &job.base, (ArrayKind){GN_PLANES_BOOL, 1, {GN_MOVE_INDEX_COUNT}},
                         out);
}

#define BINDING(name, own_parameters)                                                              \
    {#name, name, METH_VARARGS,                                                                    \
     #name "(" POSITION_PARAMETERS own_parameters ", /)\n--\n\nRun this job on positions."}

static PyMethodDef functions[] = {
    BINDING(position_problems, ""),
    BINDING(position_fields, ""),
    BINDING(keys, ""),
    BINDING(material, ""),
    BINDING(boards, ""),
    BINDING(matches, ", pattern"),
    BINDING(infer_statuses, ", terminal, rules"),
    BINDING(piece_counts, ", pieces, where, names"),
    BINDING(square_counts, ", pieces"),
    BINDING(planes, ", pieces, extras, dtype, out"),
    BINDING(legal_move_counts, ""),
    BINDING(legal_move_masks, ", out"),
    {NULL, NULL, 0, NULL},
};

int add_position_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
