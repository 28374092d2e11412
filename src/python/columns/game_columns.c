/* Columns of chess games: the bindings of plies, replay and problems. */
#include "game_scan.h"

#include "python/support/arguments.h"
#include "python/support/objects.h"

#include "core/columns/jobs/game_job.h"

static PyObject *replay(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *plies;
    Scan scan;
    int64_t most = INT32_MAX;
    if (!PyArg_ParseTuple(args, "OO", &request, &plies) || open_scan(&scan, module, request) < 0 ||
        (plies != Py_None && as_integer(plies, "plies", &most) < 0)) {
        return NULL;
    }
    if (most < 0) {
        return refuse(scan.state, GN_INVALID_OPTION, "plies", plies, "expected 0 or more");
    }
    gn_replay_job job;
    gn_init_replay_job(&job, (int32_t)GN_MIN(most, INT32_MAX), scan.library, scan.errors,
                       scan.kernel);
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
    self->job.columns[self->job.column_count++] = (gn_ply_column)column;
}

static int take_column(void *context, PyObject *name)
{
    PliesScan *self = context;
    const State *state = self->scan.state;
    int column = 0;
    if (as_choice(state, name, "column", gn_ply_column_names, GN_INVALID_OPTION, &column) < 0) {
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
    unsigned in_usual_order = (1U << GN_PLY_COLUMN_COUNT) - 1;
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

static PyObject *column_name(const void *job, Py_ssize_t i)
{
    return text_at((const void *)gn_ply_column_names, ((const gn_plies_job *)job)->columns[i]);
}

/* It says the names of the columns that were asked for. pandas needs the row of each move's game
 * for its index, so there that is one more output. */
static PyObject *plies(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *columns;
    PyObject *relative;
    PliesScan self = {.wanted = 0};
    if (!PyArg_ParseTuple(args, "OOO", &request, &columns, &relative) ||
        open_scan(&self.scan, module, request) < 0 || take_columns(&self, columns) < 0 ||
        as_flag(relative, "relative", &self.job.is_relative) < 0) {
        return NULL;
    }
    int asked_for = self.job.column_count;
    if (self.scan.library == GN_FOR_NUMPY) {
        add_column(&self, GN_PLY_ROW);
    }
    gn_init_plies_job(&self.job, self.scan.library, self.scan.errors, self.scan.kernel);
    return run_game_scan(&self.scan, &self.job.base.job,
                         build_tuple(asked_for, column_name, &self.job));
}

static PyMethodDef functions[] = {
    {"replay", replay, METH_VARARGS,
     "replay($module, request, plies, /)\n--\n\nRun the job that gives a FEN for each game."},
    {"plies", plies, METH_VARARGS,
     "plies($module, request, columns, relative, /)\n--\n\nRun the job that gives a row for each move."},
    {NULL, NULL, 0, NULL},
};

int add_game_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
