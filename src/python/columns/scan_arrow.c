/* Cells from the Arrow PyCapsule interface. */
#include "scan.h"

#include "python/support/objects.h"

#include "core/columns/input/arrow.h"

/* Moved out of their capsules, so that they are released here and now, whoever holds those. */
typedef struct {
    ArrowArrayStream stream;
    ArrowSchema schema;
    ArrowArray batch;
} Imported;

static void release(Imported *imported)
{
    PyObject *error = take_exception(); /* a producer may run Python code to let go */
    if (imported->batch.release) {
        imported->batch.release(&imported->batch);
    }
    if (imported->schema.release) {
        imported->schema.release(&imported->schema);
    }
    if (imported->stream.release) {
        imported->stream.release(&imported->stream);
    }
    restore_exception(error);
}

static int already_consumed(void)
{
    PyErr_SetString(PyExc_ValueError, "this Arrow data has already been read and released");
    return -1;
}

static int describe(gn_arrow *arrow, const ArrowSchema *schema)
{
    gn_arrow_status status = gn_arrow_describe(arrow, schema);
    if (status == GN_ARROW_NOT_ONE_COLUMN) {
        PyErr_Format(PyExc_TypeError, "data must be one column, not a table of %lld: select one",
                     (long long)schema->n_children);
    } else if (status == GN_ARROW_UNSUPPORTED) {
        PyErr_Format(PyExc_TypeError,
                     "cannot read Arrow data of format '%.100s': cast it to strings or integers",
                     arrow->column.format);
    }
    return status == GN_ARROW_OK ? 0 : -1;
}

static int scan_batch(Scan *scan, gn_arrow *arrow, const ArrowArray *batch)
{
    if (!gn_arrow_attach(arrow, batch)) {
        PyErr_SetString(PyExc_ValueError,
                        "the Arrow array is corrupt: it does not match its schema");
        return -1;
    }
    return scan_column(scan, &arrow->column);
}

static int stream_failed(const Scan *scan, ArrowArrayStream *stream, int code)
{
    const char *message = stream->get_last_error(stream);
    if (PyErr_CheckSignals() == 0) {
        PyErr_Format(PyExc_OSError,
                     "the Arrow stream failed after %lld rows, with error %d: %.1000s",
                     (long long)scan->rows, code, message ? message : "it gives no reason");
    }
    return -1;
}

static int scan_stream(Scan *scan, PyObject *capsule, Imported *imported)
{
    ArrowArrayStream *given = PyCapsule_GetPointer(capsule, "arrow_array_stream");
    if (!given || !given->release) {
        return given ? already_consumed() : -1;
    }
    ArrowArrayStream *stream = &imported->stream;
    *stream = *given;
    given->release = NULL;

    int code = stream->get_schema(stream, &imported->schema);
    if (code != 0) {
        imported->schema.release = NULL; /* a failed call leaves its output undefined */
        return stream_failed(scan, stream, code);
    }
    gn_arrow arrow;
    int status = describe(&arrow, &imported->schema);
    while (status == 0) {
        ArrowArray batch = {0};
        Py_BEGIN_ALLOW_THREADS
        code = stream->get_next(stream, &batch);
        Py_END_ALLOW_THREADS
        if (code != 0 || !batch.release) {
            return code != 0 ? stream_failed(scan, stream, code) : 0;
        }
        status = scan_batch(scan, &arrow, &batch);
        release(&(Imported){.batch = batch});
    }
    return status;
}

static int scan_single_array(Scan *scan, PyObject *capsules, Imported *imported)
{
    if (!PyTuple_Check(capsules) || PyTuple_GET_SIZE(capsules) != 2) {
        PyErr_SetString(PyExc_TypeError,
                        "Arrow data must be exported as a capsule or a pair of them");
        return -1;
    }
    ArrowSchema *schema = PyCapsule_GetPointer(PyTuple_GET_ITEM(capsules, 0), "arrow_schema");
    ArrowArray *array =
        schema ? PyCapsule_GetPointer(PyTuple_GET_ITEM(capsules, 1), "arrow_array") : NULL;
    if (!array || !schema->release || !array->release) {
        return array ? already_consumed() : -1;
    }
    imported->schema = *schema;
    imported->batch = *array;
    schema->release = NULL;
    array->release = NULL;
    gn_arrow arrow;
    return describe(&arrow, &imported->schema) < 0 ? -1
                                                   : scan_batch(scan, &arrow, &imported->batch);
}

int scan_arrow(Scan *scan, PyObject *exported)
{
    Imported imported = {0};
    int status = (PyCapsule_CheckExact(exported) ? scan_stream : scan_single_array)(scan, exported,
                                                                                    &imported);
    release(&imported);
    return status;
}
