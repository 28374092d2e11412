/* The binding of read_pgn. Python opens the file and decodes it, and each call here makes one table
 * from its chunks of text. */
#include "results.h"

#include "python/support/arguments.h"
#include "python/support/objects.h"
#include "python/support/threads.h"

#include "core/pgn/pgn_reader.h"

static const char *const faults[] = {
    [GN_PGN_NOT_PGN] =
        "the file is not PGN, since it starts with neither a tag nor a move. If it is compressed, give a path that ends in .gz, .bz2, .xz or .zst. Unpack any other archive, and check encoding= for a text",
    [GN_PGN_BROKEN_TAG] = "expected a tag on one line, such as [Site \"Oslo\"]",
    [GN_PGN_UNCLOSED_COMMENT] = "this comment is never closed, so it runs into the next game",
    [GN_PGN_TOO_LONG] =
        "this game is past the limit of 16 MB, or has a comment that is never closed",
    [GN_PGN_TOO_MANY_TAGS] = "a table may have 1,000 distinct tags, and a game 2,000 in all. With "
                             "tags=, only those that it names are counted for the table",
    [GN_PGN_TAG_NAMED_MOVETEXT] = "a tag of this game is named movetext, as the moves' column is. "
                                  "Name the tags that you want with tags=",
};

static int refuse_file(const State *state, const gn_pgn_reader *reader, gn_pgn_status status)
{
    if (status == GN_PGN_NO_MEMORY) {
        PyErr_NoMemory();
        return -1;
    }
    gn_text text = gn_unread_pgn(reader);
    PyObject *value = PyUnicode_DecodeUTF8(text.at, gn_quotable_size(text, 60), "replace");
    if (value) {
        refuse(state, GN_INVALID_PGN, "PGN", value, "line %lld: %s",
               (long long)reader->progress.lines + 1, faults[status]);
        Py_DECREF(value);
    }
    return -1;
}

/* Arrow's text must be valid UTF-8, so a lone surrogate is an error here. */
static int borrow_utf8(PyObject *object, const char *name, gn_text *out)
{
    if (!PyUnicode_Check(object)) {
        return wrong_type(name, "a str", object);
    }
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(object, &size);
    if (!bytes) {
        return -1;
    }
    *out = gn_text_of(bytes, (size_t)size);
    return 0;
}

typedef struct {
    const State *state;
    gn_pgn_reader reader;
} PgnScan;

static int take_tag(void *context, PyObject *name)
{
    PgnScan *self = context;
    gn_text text = {0};
    if (borrow_utf8(name, "a tag", &text) < 0) {
        return -1;
    }
    gn_pgn_status status = gn_add_column(&self->reader.table, text);
    if (status == GN_PGN_NO_MEMORY) {
        PyErr_NoMemory();
    } else if (status != GN_PGN_GAME) {
        refuse(self->state, GN_INVALID_OPTION, "tag", name, "a table may have 1,000 tags");
    }
    return status == GN_PGN_GAME ? 0 : -1;
}

static int feed(PgnScan *self, PyObject *chunk)
{
    gn_text text = {0};
    if (borrow_utf8(chunk, "a chunk", &text) < 0) {
        return -1;
    }
    if (!gn_feed_pgn(&self->reader, text)) {
        PyErr_NoMemory();
        return -1;
    }
    return 0;
}

static int fill_table(PgnScan *self, PyObject *chunks, int64_t rows)
{
    for (bool is_all = false;;) {
        PyThreadState *thread = PyEval_SaveThread();
        gn_pgn_status status = gn_read_pgn(&self->reader, is_all, rows);
        PyEval_RestoreThread(thread);
        if (status != GN_PGN_NEEDS_MORE) {
            return status > GN_PGN_END ? refuse_file(self->state, &self->reader, status) : 0;
        }
        PyObject *chunk = PyIter_Next(chunks);
        is_all = !chunk;
        bool has_failed = chunk ? feed(self, chunk) < 0 : PyErr_Occurred() != NULL;
        Py_XDECREF(chunk);
        if (has_failed) {
            return -1;
        }
    }
}

static PyObject *column_at(const void *context, Py_ssize_t i)
{
    PgnScan *self = (PgnScan *)context;
    gn_pgn_table *table = &self->reader.table;
    bool is_tag = i < table->column_count;
    gn_output *output = is_tag ? &table->columns[i].output : &table->movetext;
    PyObject *result = result_of(self->state, output, table->library, table->rows);
    return !result  ? NULL
           : is_tag ? Py_BuildValue("s#N", table->columns[i].name.bytes,
                                    (Py_ssize_t)table->columns[i].name_size, result)
                    : Py_BuildValue("sN", "movetext", result);
}

static PyObject *result_of_scan(PgnScan *self)
{
    PyObject *columns = build_tuple(self->reader.table.column_count + 1, column_at, self);
    if (!columns) {
        return NULL;
    }
    const gn_pgn_progress *progress = &self->reader.progress;
    gn_text unread = gn_unread_pgn(&self->reader);
    return Py_BuildValue("N(s#LLLiL)", columns, unread.at, (Py_ssize_t)gn_size(unread),
                         (long long)progress->lines, (long long)progress->games,
                         (long long)progress->games_without_result, (int)progress->last_end,
                         (long long)progress->last_line);
}

/* Restores what the call before returned. */
static int resume(PgnScan *self, PyObject *progress)
{
    PyObject *unread;
    long long counts[4];
    int last_end;
    if (!PyArg_ParseTuple(progress, "OLLLiL", &unread, &counts[0], &counts[1], &counts[2],
                          &last_end, &counts[3])) {
        return -1;
    }
    for (size_t i = 0; i < GN_COUNT_OF(counts); i++) {
        counts[i] = GN_MIN(counts[i], INT64_MAX / 2); /* so that counting cannot overflow */
    }
    self->reader.progress =
        (gn_pgn_progress){counts[0], counts[1], counts[2], (gn_game_end)last_end, counts[3]};
    return feed(self, unread);
}

static PyObject *read_pgn(PyObject *module, PyObject *args)
{
    PyObject *chunks;
    PyObject *progress;
    PyObject *tags;
    int takes_any_tag;
    int library;
    long long rows;
    if (!PyArg_ParseTuple(args, "OO!OpiL", &chunks, &PyTuple_Type, &progress, &tags, &takes_any_tag,
                          &library, &rows)) {
        return NULL;
    }
    if (!PyIter_Check(chunks)) {
        wrong_type("chunks", "an iterator", chunks);
        return NULL;
    }
    PgnScan *self = PyMem_Calloc(1, sizeof *self);
    if (!self) {
        return PyErr_NoMemory();
    }
    self->state = PyModule_GetState(module);
    gn_pgn_table *table = &self->reader.table;
    table->platform = &platform;
    table->library = library == GN_FOR_NUMPY || library == GN_FOR_POLARS ? library : GN_FOR_ARROW;
    table->takes_any_tag = takes_any_tag;
    PyObject *result = NULL;
    if (gn_open_table(table) != GN_PGN_GAME) {
        PyErr_NoMemory();
    } else if (resume(self, progress) == 0 && for_each(tags, "tags", take_tag, self) == 0 &&
               fill_table(self, chunks, rows) == 0) {
        result = result_of_scan(self);
    }
    gn_release_pgn_reader(&self->reader);
    PyMem_Free(self);
    return result;
}

static PyMethodDef functions[] = {
    {"read_pgn", read_pgn, METH_VARARGS,
     "read_pgn($module, chunks, progress, tags, takes_any_tag, layout, rows, /)\n--\n\n"
     "Make a table of at most `rows` games. Return its named columns, and the new progress."},
    {NULL, NULL, 0, NULL},
};

int add_pgn_files(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
