/* Cells from the Arrow PyCapsule interface. */
// clang-format off: it would put the core's arrow.h first, as this file's own, before Python.h
#include "pieces.h"

#include "python/support/threads.h"

#include "core/columns/input/arrow.h"
// clang-format on

enum {
    GROUP_MAX = 1024,      /* batches that are read together, so that threads can share them */
    GROUP_BYTES = 2 << 20, /* of a stream that may be making its batches as they are asked for */
};

/* Moved out of their capsules, so that they are released here and now, whoever holds those. */
typedef struct {
    Piece piece;
    ArrowArrayStream stream;
    ArrowSchema schema;
    gn_arrow arrow;
    gn_buffer arrays; /* the group */
    int count;
    gn_buffer columns; /* a gn_batch for each of them, and then a gn_segment for each */

    /* A failure is raised only once the rows before it have been read. */
    bool has_more;
    bool is_corrupt;
    int error_code; /* of the stream */
} Imported;

static ArrowArray *array_at(const Imported *imported, int i)
{
    return (ArrowArray *)imported->arrays.bytes + i;
}

static void release_group(Imported *imported)
{
    while (imported->count > 0) {
        ArrowArray *array = array_at(imported, --imported->count);
        array->release(array);
    }
}

static void close_imported(Piece *piece)
{
    Imported *imported = (Imported *)piece;
    PyObject *error = take_exception(); /* a producer may run Python code when it is released */
    release_group(imported);
    if (imported->schema.release) {
        imported->schema.release(&imported->schema);
    }
    if (imported->stream.release) {
        imported->stream.release(&imported->stream);
    }
    platform.release(imported->arrays.bytes);
    platform.release(imported->columns.bytes);
    PyMem_Free(imported);
    restore_exception(error);
}

static int already_consumed(void)
{
    PyErr_SetString(PyExc_ValueError, "this Arrow data has already been read and released");
    return -1;
}

static int describe(Imported *imported)
{
    gn_arrow_status status = gn_arrow_describe(&imported->arrow, &imported->schema);
    char name[100] = "";
    if (status == GN_ARROW_UNKNOWN_FORMAT || status == GN_ARROW_UNKNOWN_EXTENSION) {
        gn_text culprit = imported->arrow.culprit;
        memcpy(name, culprit.at, GN_MIN(gn_size(culprit), sizeof name - 1));
    }
    if (status == GN_ARROW_NOT_ONE_COLUMN) {
        PyErr_Format(PyExc_TypeError, "data must be one column, not a table of %lld: select one",
                     (long long)imported->schema.n_children);
    } else if (status == GN_ARROW_UNKNOWN_FORMAT) {
        PyErr_Format(PyExc_TypeError,
                     "cannot read Arrow data of format '%s': pass its cells as a list, which "
                     "pyarrow's to_pylist() makes",
                     name);
    } else if (status == GN_ARROW_UNKNOWN_EXTENSION) {
        PyErr_Format(PyExc_TypeError,
                     "cannot tell what the Arrow extension type '%s' means: if it is what it "
                     "stores, pass that, as pyarrow's array.cast(array.type.storage_type) gives it",
                     name);
    }
    return status == GN_ARROW_OK ? 0 : -1;
}

/* Feeds the group's arrays, as far as they are valid. */
static int feed_group(Scan *scan, Imported *imported, int input)
{
    size_t count = (size_t)imported->count;
    if (!gn_buffer_reserve(&imported->columns,
                           (count + 1) * (sizeof(gn_batch) + sizeof(gn_segment)), &platform)) {
        return out_of_memory(scan);
    }
    gn_batch *batches = (gn_batch *)imported->columns.bytes;
    gn_segment *segments = (gn_segment *)(batches + count);
    int valid = 0;
    for (; valid < imported->count &&
           gn_arrow_attach(&imported->arrow, array_at(imported, valid), &batches[valid]);
         valid++) {
        segments[valid].column = batches[valid].columns;
    }
    imported->is_corrupt = valid < imported->count;
    return feed_input(scan, input, segments, valid);
}

/* The place for the group's next array, or NULL. */
static ArrowArray *next_place(Imported *imported)
{
    size_t size = ((size_t)imported->count / 32 + 1) * 32 * sizeof(ArrowArray);
    return gn_buffer_reserve(&imported->arrays, size, &platform)
               ? memset(array_at(imported, imported->count), 0, sizeof(ArrowArray))
               : NULL;
}

static double bytes_of(const Imported *imported, const ArrowArray *array)
{
    gn_batch batch;
    if (!gn_arrow_attach(&imported->arrow, array, &batch)) {
        return GROUP_BYTES;
    }
    const gn_column *entries = batch.columns->entries;
    return (double)array->length * (double)gn_row_bytes(batch.columns) +
           (entries ? (double)entries->length * (double)gn_row_bytes(entries) : 0);
}

/* Fills a group, without the GIL. Returns the stream's error code. */
static int fill_group(const Scan *scan, Imported *imported)
{
    /* Data that knows its length is in memory already, so holding all of it costs nothing. Of
     * several inputs, only one need have told the length. */
    bool is_in_memory = scan->expected_rows > 0 && !scan->job->input_names;
    double bytes = 0;
    do {
        ArrowArray *array = next_place(imported);
        int code = array ? imported->stream.get_next(&imported->stream, array) : ENOMEM;
        imported->has_more = code == 0 && array->release;
        if (!imported->has_more) {
            return code;
        }
        imported->count++;
        bytes += is_in_memory ? 0 : bytes_of(imported, array);
    } while (imported->count < GROUP_MAX && bytes < (double)GROUP_BYTES &&
             platform.now() <= scan->deadline);
    return 0;
}

static int stream_failed(Scan *scan, ArrowArrayStream *stream, int code)
{
    acquire_gil(scan);
    const char *message = stream->get_last_error(stream);
    if (code == ENOMEM && !message) {
        return out_of_memory(scan);
    }
    if (PyErr_CheckSignals() == 0) {
        PyErr_Format(PyExc_OSError,
                     "the Arrow stream failed after %lld rows, with error %d: %.1000s",
                     (long long)scan->driver.rows, code, message ? message : "it gives no reason");
    }
    return -1;
}

static int import_stream(Scan *scan, PyObject *capsule, Imported *imported)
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
    return 0;
}

static int import_array(Scan *scan, PyObject *capsules, Imported *imported)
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
    ArrowArray *place = next_place(imported);
    if (!place) {
        return out_of_memory(scan);
    }
    imported->schema = *schema;
    imported->count = 1;
    *place = *array;
    schema->release = NULL;
    array->release = NULL;
    return 0;
}

static int feed(Scan *scan, Piece *piece, int input)
{
    Imported *imported = (Imported *)piece;
    if (imported->is_corrupt) {
        acquire_gil(scan);
        PyErr_SetString(PyExc_ValueError,
                        "the Arrow array is corrupt: it does not match its schema");
        return -1;
    }
    if (imported->error_code != 0) {
        return stream_failed(scan, &imported->stream, imported->error_code);
    }
    if (!imported->has_more) {
        return 0;
    }
    imported->has_more = false;
    if (imported->stream.release) {
        release_gil(scan); /* the producer may wait for threads of its own that need the GIL */
        release_group(imported);
        imported->error_code = fill_group(scan, imported);
    }
    return feed_group(scan, imported, input);
}

Piece *open_arrow(Scan *scan, PyObject *exported)
{
    Imported *imported = new_piece(sizeof *imported, (Piece){feed, close_imported, NULL});
    if (!imported) {
        return NULL;
    }
    imported->has_more = true;
    if ((PyCapsule_CheckExact(exported) ? import_stream : import_array)(scan, exported, imported) <
            0 ||
        describe(imported) < 0) {
        close_imported(&imported->piece);
        return NULL;
    }
    return &imported->piece;
}

/* Telling a table from a column */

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
    {NULL, NULL, 0, NULL},
};

int add_arrow_functions(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
