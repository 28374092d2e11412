/* Cells that are Python objects, for a job with a single input. They are read with the GIL, a block
 * at a time.
 *
 * A signal's handler could free the objects that a block borrows, so it runs only between blocks.
 * A block is therefore no more work than one range of a job. */
#include "cells.h"
#include "pieces.h"

#include "python/support/threads.h"

enum {
    BLOCK = GN_BLOCK,
    FETCHED_MAX = 512,
    FETCHED_BYTES = 1 << 18, /* of text that is fetched from an iterator before it is read */
};

typedef struct {
    Scan *scan;
    int block_rows;
    gn_cell cells[BLOCK];
    int16_t codes[BLOCK];
    /* The block's bad rows. Their objects are owned here, since the list may lose them. */
    int fault_count;
    gn_fault faults[BLOCK];
    PyObject *bad_objects[BLOCK];
    int64_t first_row;
    Converter converter;
} Reader;

/* Runs the job on the first cells. It runs no Python code, and false means no memory. */
static bool read_cells(Reader *reader, PyObject *const *objects, Py_ssize_t count)
{
    gn_driver *driver = &reader->scan->driver;
    gn_column column = {.layout = GN_LAYOUT_CELLS,
                        .stride = sizeof(gn_cell),
                        .length = count,
                        .codes = reader->codes,
                        .values = (const char *)reader->cells};
    reader->first_row = driver->rows;
    driver->threads = 1;
    gn_segment segment = {&column, 0};
    bool has_memory = gn_feed(driver, 0, &segment, 1);
    while (has_memory && driver->rows < driver->end &&
           !(reader->fault_count > 0 && reader->scan->errors == GN_ERRORS_RAISE)) {
        has_memory = gn_run_round(driver, INT64_MAX);
        for (gn_fault fault; gn_take_fault(driver, &fault); reader->fault_count++) {
            reader->faults[reader->fault_count] = fault;
            reader->bad_objects[reader->fault_count] =
                Py_NewRef(objects[fault.row - reader->first_row]);
        }
    }
    return has_memory;
}

static int handle_block_faults(Reader *reader, bool has_memory)
{
    int status = has_memory ? 0 : out_of_memory(reader->scan);
    for (int i = 0; i < reader->fault_count; i++) {
        gn_fault fault = reader->faults[i];
        if (status == 0) {
            int64_t place = fault.row - reader->first_row;
            BadRow row = {.fault = fault, .value = reader->bad_objects[i]};
            if (reader->codes[place] < GN_MISSING) {
                row.cells[0] = reader->cells[place];
            }
            status = handle_bad_row(reader->scan, &row);
        }
        Py_DECREF(reader->bad_objects[i]);
    }
    reader->fault_count = 0;
    return status < 0 ? status : PyErr_CheckSignals();
}

static int read_other_object(Reader *reader, PyObject *object)
{
    PyObject *owner = convert_any(&reader->converter, object, reader->cells, reader->codes);
    int status = owner ? handle_block_faults(reader, read_cells(reader, &object, 1)) : -1;
    Py_XDECREF(owner);
    return status;
}

/* A step has two halves, since the first may need a list's lock and the second may run any code. */
typedef struct {
    Py_ssize_t count;
    PyObject *other; /* a new reference to the one object, if it is not plain */
    bool has_memory;
} Step;

static Step begin_step(Reader *reader, PyObject *const *objects, Py_ssize_t left)
{
    Py_ssize_t count = convert_plain(&reader->converter, objects, GN_MIN(left, reader->block_rows),
                                     reader->cells, reader->codes);
    if (count == 0) {
        return (Step){.count = 1, .other = Py_NewRef(objects[0])};
    }
    return (Step){.count = count, .has_memory = read_cells(reader, objects, count)};
}

static int end_step(Reader *reader, Step step)
{
    int status = step.other ? read_other_object(reader, step.other)
                            : handle_block_faults(reader, step.has_memory);
    Py_XDECREF(step.other);
    return status;
}

/* Code that runs between two steps may change the list, so nothing about it is remembered. */
static int read_list(Reader *reader, PyObject *list)
{
    Py_ssize_t size = PyList_Size(list);
    for (Py_ssize_t at = 0;;) {
        Step step = {0};
        bool changed;
        Py_BEGIN_CRITICAL_SECTION(list);
        changed = PyList_GET_SIZE(list) != size;
        if (!changed && at < size) {
            step = begin_step(reader, PySequence_Fast_ITEMS(list) + at, size - at);
        }
        Py_END_CRITICAL_SECTION();
        if (step.count == 0) {
            return changed ? refuse_changed_list() : 0;
        }
        if (end_step(reader, step) < 0) {
            return -1;
        }
        at += step.count;
    }
}

/* Objects that nobody else can take away. */
static int read_owned(Reader *reader, PyObject *const *objects, Py_ssize_t count)
{
    for (Py_ssize_t at = 0; at < count;) {
        Step step = begin_step(reader, objects + at, count - at);
        if (end_step(reader, step) < 0) {
            return -1;
        }
        at += step.count;
    }
    return 0;
}

static Py_ssize_t size_of_cell(PyObject *object)
{
    return PyUnicode_Check(object)          ? PyUnicode_GET_LENGTH(object)
           : PyBytes_Check(object)          ? PyBytes_GET_SIZE(object)
           : PyByteArray_CheckExact(object) ? PyByteArray_GET_SIZE(object)
                                            : 0;
}

/* A generator may be making its cells, so only a few are held at once. */
static int read_iterator(Reader *reader, PyObject *iterator)
{
    int status = 0;
    for (bool more = true; more && status == 0;) {
        PyObject *fetched[FETCHED_MAX];
        Py_ssize_t count = 0;
        for (Py_ssize_t bytes = 0; bytes < FETCHED_BYTES && count < FETCHED_MAX; count++) {
            fetched[count] = PyIter_Next(iterator);
            more = fetched[count] != NULL;
            if (!more) {
                break;
            }
            gn_prefetch_ahead(fetched[count]);
            bytes += size_of_cell(fetched[count]);
        }
        status = PyErr_Occurred() ? -1 : read_owned(reader, fetched, count);
        while (count > 0) {
            Py_DECREF(fetched[--count]);
        }
    }
    return status;
}

int scan_objects(Scan *scan, PyObject *objects)
{
    Reader *reader = PyMem_Malloc(sizeof *reader);
    if (!reader) {
        return out_of_memory(scan);
    }
    reader->scan = scan;
    reader->block_rows = gn_range_rows(scan->job->cost);
    reader->fault_count = 0;
    open_converter(&reader->converter, scan, 0);
    int status =
        PyList_CheckExact(objects) ? read_list(reader, objects) : read_iterator(reader, objects);
    close_converter(&reader->converter);
    PyMem_Free(reader);
    return status;
}
