/* The binding of the job that copies a slice of a side column. */
#include "run.h"

#include "core/columns/jobs/side_copy.h"

static PyObject *copy_side(PyObject *module, PyObject *request)
{
    Scan scan;
    gn_side_copy_job job;
    if (open_scan(&scan, module, request) < 0) {
        return NULL;
    }
    gn_init_side_copy_job(&job);
    scan.job = &job.job;
    return run_scan(&scan, Py_NewRef(Py_None));
}

static PyMethodDef functions[] = {
    {"copy_side", copy_side, METH_O,
     "copy_side($module, request, /)\n--\n\nCopy the types and texts of a column's cells."},
    {NULL, NULL, 0, NULL},
};

int add_side_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
