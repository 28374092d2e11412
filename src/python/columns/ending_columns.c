/* The binding of columns.endings. */
#include "game_scan.h"
#include "inputs.h"

#include "python/support/arguments.h"
#include "python/support/explain.h"
#include "python/support/objects.h"

#include "core/columns/jobs/verdicts.h"

static void refuse_row(const Scan *scan, const BadRow *row)
{
    const gn_ending *source = ((const gn_endings_job *)scan->job)->source;
    gn_reason reason = row->fault.reason;
    int input = row->fault.input;
    const char *noun = input == GN_MOVETEXT_INPUT ? "game"
                       : input == GN_RESULT_INPUT ? "result"
                                                  : "ending";
    if (input == GN_OPPONENT_INPUT) {
        refuse(scan->state, reason, "opponent", row->value, "the source '%s' has no such word",
               source->source);
    } else if (reason == GN_UNKNOWN_ENDING) {
        refuse_ending(scan->state, reason, row->value, source);
    } else if (reason == GN_INVALID_RESULT) {
        refuse(scan->state, reason, noun, row->value,
               "a result must be a text such as 1-0, 0-1, 1/2-1/2, *, 0-0, +/-, white or draw");
    } else if (reason == GN_NO_LAST_MOVE) {
        refuse(
            scan->state, reason, "moves", row->value,
            "expected a text that ends with a move of chess, past any comments and variations, which must be closed");
    } else if (explain_conflict(reason)) {
        refuse(scan->state, reason, noun, row->value, "%s", explain_conflict(reason));
    } else {
        refuse_game(scan, row);
    }
}

static PyObject *ending_name(const void *statuses, Py_ssize_t i)
{
    return i < GN_STATUS_COUNT ? value_at(statuses, (int)i)
                               : text_at((const void *)gn_label_names, i - GN_STATUS_COUNT);
}

static int read_options(const Scan *scan, PyObject *source, PyObject *replay, gn_endings_job *job)
{
    bool is_replayed = false;
    if ((source != Py_None && as_source(scan->state, source, &job->source) < 0) ||
        (replay != Py_None && as_flag(replay, "replay", &is_replayed) < 0)) {
        return -1;
    }
    job->replay = replay == Py_None ? GN_REPLAY_UNLESS_LONE
                  : is_replayed     ? GN_REPLAY_ALWAYS
                                    : GN_REPLAY_NEVER;
    job->has_moves = has_input(scan, "movetext");
    job->has_opponents = has_input(scan, "opponent");
    const char *fault = NULL;
    if (job->has_opponents && !(job->source && gn_has_code_for_each_player(job->source))) {
        fault = "it has one word for a game, so it takes no opponent=";
    } else if (job->has_moves && job->source && gn_is_shogi_source(job->source)) {
        fault = "its games are shogi, and moves= is for standard chess";
    }
    if (fault) {
        refuse(scan->state, GN_INVALID_OPTION, "source", source, "%s", fault);
    }
    return fault ? -1 : 0;
}

/* It says the categories of the three outputs. */
static PyObject *endings(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *source;
    PyObject *replay;
    Scan scan;
    gn_endings_job job = {.source = NULL};
    if (!PyArg_ParseTuple(args, "OOO", &request, &source, &replay) ||
        open_scan(&scan, module, request) < 0 || read_options(&scan, source, replay, &job) < 0) {
        return NULL;
    }
    gn_init_endings_job(&job, scan.library, scan.errors, scan.kernel);
    scan.refuse = refuse_row;
    const Kind *statuses = &scan.state->kinds[STATUS];
    PyObject *names = Py_BuildValue("ON(sss)", statuses->values,
                                    build_tuple(GN_LABEL_COUNT, ending_name, statuses), "first",
                                    "second", "draw");
    return run_game_scan(&scan, &job.base.job, names);
}

static PyMethodDef functions[] = {
    {"endings", endings, METH_VARARGS,
     "endings($module, request, source, replay, /)\n--\n\nRun the job that says how each game ended."},
    {NULL, NULL, 0, NULL},
};

int add_ending_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
