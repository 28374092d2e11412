/* What Python needs to read columns side by side: the width of a table, and a slice's copy. */
#include "run.h"

#include "core/columns/input/arrow.h"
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

static PyObject *width_of(const ArrowSchema *schema)
{
    bool is_table = schema->release && schema->format && strcmp(schema->format, "+s") == 0;
    return is_table ? PyLong_FromLongLong(schema->n_children) : Py_NewRef(Py_None);
}

/* Data that fails here counts as no table. Reading it as a column will then say what is wrong. */
static PyObject *count_arrow_columns(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    if (PyCapsule_IsValid(capsule, "arrow_schema")) {
        return width_of(PyCapsule_GetPointer(capsule, "arrow_schema"));
    }
    if (!PyCapsule_IsValid(capsule, "arrow_array_stream")) {
        Py_RETURN_NONE;
    }
    ArrowArrayStream *stream = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    ArrowSchema schema;
    if (!stream->release || stream->get_schema(stream, &schema) != 0) {
        Py_RETURN_NONE;
    }
    PyObject *width = width_of(&schema);
    PyObject *error = take_exception(); /* a producer may run Python code when it is released */
    if (schema.release) {
        schema.release(&schema);
    }
    restore_exception(error);
    return width;
}

static PyMethodDef functions[] = {
    {"count_arrow_columns", count_arrow_columns, METH_O,
     "count_arrow_columns($module, capsule, /)\n--\n\nCount the columns of an Arrow stream or schema, which stays unread. None if it is no table."},
    {"copy_side", copy_side, METH_O,
     "copy_side($module, request, /)\n--\n\nCopy the types and texts of a column's cells."},
    {NULL, NULL, 0, NULL},
};

int add_side_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
