/* Columns of chess games: the bindings of plies, replay and problems. */
#include "game_scan.h"

#include "python/support/arguments.h"
#include "python/support/objects.h"

#include "core/columns/jobs/game_job.h"

/* Converts the option plies=. */
static int as_most_plies(const State *state, PyObject *plies, int32_t *out)
{
    int64_t most = INT32_MAX;
    if (plies != Py_None && as_integer(plies, "plies", &most) < 0) {
        return -1;
    }
    if (most < 0) {
        refuse(state, GN_INVALID_OPTION, "plies", plies, "expected 0 or more");
        return -1;
    }
    *out = (int32_t)GN_MIN(most, INT32_MAX);
    return 0;
}

static PyObject *replay(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *plies;
    Scan scan;
    int32_t most;
    if (!PyArg_ParseTuple(args, "OO", &request, &plies) || open_scan(&scan, module, request) < 0 ||
        as_most_plies(scan.state, plies, &most) < 0) {
        return NULL;
    }
    gn_replay_job job;
    gn_init_replay_job(&job, most, scan.library, scan.errors, scan.kernel);
    return run_game_scan(&scan, &job.base.job, Py_NewRef(Py_None));
}

typedef struct {
    Scan scan;
    gn_plies_job job;
    unsigned wanted; /* a bit for each column */
} PliesScan;

static void add_column(PliesScan *self, int column)
{
    self->wanted |= 1U << column;
    self->job.columns[self->job.column_count++] = &gn_ply_columns[column];
}

static int take_column(void *context, PyObject *name)
{
    PliesScan *self = context;
    const State *state = self->scan.state;
    const char *names[GN_PLY_COLUMNS + 1];
    for (int i = 0; i <= GN_PLY_COLUMNS; i++) {
        names[i] = gn_ply_columns[i].name;
    }
    int column = 0;
    if (as_choice(state, name, "column", names, GN_INVALID_OPTION, &column) < 0) {
        return -1;
    }
    if (self->wanted >> column & 1) {
        refuse(state, GN_DUPLICATE, "column", name, "columns names it twice");
        return -1;
    }
    add_column(self, column);
    return 0;
}

static int take_columns(PliesScan *self, PyObject *columns)
{
    unsigned in_usual_order = (1U << GN_DEFAULT_PLY_COLUMNS) - 1;
    if (columns != Py_None) {
        if (for_each(columns, "columns", take_column, self) < 0) {
            return -1;
        }
        if (self->wanted == 0) {
            refuse(self->scan.state, GN_INVALID_OPTION, "columns", columns,
                   "expected at least one");
            return -1;
        }
        if (!PyAnySet_Check(columns)) { /* whose own order would depend on the hash seed */
            return 0;
        }
        in_usual_order = self->wanted;
    }
    for (self->job.column_count = 0; in_usual_order; in_usual_order &= in_usual_order - 1) {
        add_column(self, gn_lowest_bit(in_usual_order));
    }
    return 0;
}

static PyObject *describe_column(const void *job, Py_ssize_t i)
{
    /* These are the names that gamenote/columns/_games.py knows. */
    static const char *const types[] = {[GN_PLY_INT64] = "int64",   [GN_PLY_INT32] = "int32",
                                        [GN_PLY_UINT64] = "uint64", [GN_PLY_BOOL] = "bool",
                                        [GN_PLY_INDEX] = "Int16",   [GN_PLY_SIGNED] = "Int16",
                                        [GN_PLY_FLOAT] = "Float64", [GN_PLY_TEXT] = "text",
                                        [GN_PLY_PIN] = "pin",       [GN_PLY_SIDE] = "side"};
    const gn_ply_column *column = ((const gn_plies_job *)job)->columns[i];
    return Py_BuildValue("ss", column->name, types[column->type]);
}

/* It says the name and the type of each of the columns that were asked for. pandas needs the row of
 * each move's game for its index, so there that is one more output. */
static PyObject *plies(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *columns;
    PyObject *most;
    PyObject *relative;
    PliesScan self = {.wanted = 0};
    if (!PyArg_ParseTuple(args, "OOOO", &request, &columns, &most, &relative) ||
        open_scan(&self.scan, module, request) < 0 || take_columns(&self, columns) < 0 ||
        as_most_plies(self.scan.state, most, &self.job.most) < 0 ||
        as_flag(relative, "relative", &self.job.is_relative) < 0) {
        return NULL;
    }
    int asked_for = self.job.column_count;
    if (self.scan.library == GN_FOR_NUMPY) {
        add_column(&self, GN_PLY_COLUMNS);
    }
    self.job.move_indices = &self.scan.state->move_indices;
    gn_init_plies_job(&self.job, self.scan.library, self.scan.errors, self.scan.kernel);
    return run_game_scan(&self.scan, &self.job.base.job,
                         build_tuple(asked_for, describe_column, &self.job));
}

static PyMethodDef functions[] = {
    {"replay", replay, METH_VARARGS,
     "replay($module, request, plies, /)\n--\n\nRun the job that gives a FEN for each game."},
    {"plies", plies, METH_VARARGS,
     "plies($module, request, columns, plies, relative, /)\n--\n\nRun the job that gives a row for each move."},
    {NULL, NULL, 0, NULL},
};

int add_game_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
