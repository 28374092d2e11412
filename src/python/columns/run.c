#include "run.h"

#include "inputs.h"
#include "results.h"

#include "python/support/arguments.h"
#include "python/support/objects.h"
#include "python/support/settings.h"
#include "python/support/threads.h"

int open_scan(Scan *scan, PyObject *module, PyObject *request)
{
    static const char *const choices[] = {
        [GN_ERRORS_RAISE] = "raise", [GN_ERRORS_COERCE] = "coerce", NULL};
    const State *state = PyModule_GetState(module);
    *scan = (Scan){.state = state};
    PyObject *errors;
    int library;
    int choice;
    if (!PyTuple_Check(request)) {
        return wrong_type("the request", "a tuple", request);
    }
    if (!PyArg_ParseTuple(request, "O!nOOiOi", &PyTuple_Type, &scan->given_inputs,
                          &scan->expected_rows, &errors, &scan->problems, &library, &scan->cells,
                          &scan->cpu_quota) ||
        as_choice(state, errors, "errors", choices, GN_INVALID_OPTION, &choice) < 0) {
        return -1;
    }
    scan->errors = PyList_Check(scan->problems) ? GN_ERRORS_LIST : (gn_errors)choice;
    scan->library = (gn_library)library;
    scan->kernel = choose_kernel(state);
    scan->threads = scan->kernel ? forced_threads(state) : -1;
    return scan->threads < 0 ? -1 : 0;
}

static int read_all_rows(Scan *scan)
{
    int status = gn_reserve_rows(&scan->driver, GN_MAX(scan->expected_rows, 0))
                     ? read_inputs(scan)
                     : out_of_memory(scan);
    Py_CLEAR(scan->shared_texts);
    return status == 0 && !gn_finish(&scan->driver) ? out_of_memory(scan) : status;
}

static void release_outputs(gn_job *job)
{
    for (int i = 0; i < job->output_count; i++) {
        gn_output_release(&job->outputs[i], &platform);
    }
}

static PyObject *result_at(const void *context, Py_ssize_t i)
{
    const Scan *scan = context;
    return result_of(scan->state, &scan->job->outputs[i], scan->library,
                     gn_output_rows(&scan->driver));
}

/* The fields of a gamenote.columns._engine.Trace. */
static PyObject *trace_of(const Scan *scan)
{
    long long memo_rows = 0;
    long long slow_rows = 0;
    for (int i = 0; i < scan->driver.worker_count; i++) {
        memo_rows += scan->driver.workers[i]->worker.memo_rows;
        slow_rows += scan->driver.workers[i]->worker.slow_rows;
    }
    const gn_driver *driver = &scan->driver;
    return Py_BuildValue("siLLiLL", scan->kernel->name, driver->threads_used,
                         (long long)driver->threads_started, (long long)driver->rounds,
                         scan->releases, memo_rows, slow_rows);
}

PyObject *run_scan(Scan *scan, PyObject *about)
{
    scan->driver = (gn_driver){.job = scan->job, .platform = &platform, .threads = 1};
    PyObject *trace = about && read_all_rows(scan) == 0 ? trace_of(scan) : NULL;
    gn_close_driver(&scan->driver);
    PyObject *outputs = trace ? build_tuple(scan->job->output_count, result_at, scan) : NULL;
    release_outputs(scan->job);
    return Py_BuildValue("NLNN", outputs, (long long)gn_output_rows(&scan->driver), about, trace);
}
