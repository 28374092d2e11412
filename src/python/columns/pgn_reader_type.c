/* The C end of read_pgn. Python opens the files and decompresses them. */
#include "results.h"

#include "python/support/arguments.h"
#include "python/support/objects.h"
#include "python/support/settings.h"
#include "python/support/threads.h"

#include "core/pgn/pgn_reader.h"

typedef struct {
    PyObject_HEAD
    volatile long users; /* it is used without the GIL, so a second user at once is refused */
    PyObject *tags;      /* a tuple of the names of every table's first columns */
    PyObject *place;     /* what an error calls the file, before "line 7" */
    bool has_table;
    size_t last_text_size; /* of the table before, which the next is likely to need too */
    gn_pgn_reader reader;
} PgnReader;

static const State *state_of(const PgnReader *self)
{
    return PyType_GetModuleState(Py_TYPE(self));
}

/* Errors */

#define ENCODING_ADVICE                                                                            \
    "Name the file's encoding with encoding=: older files often need \"latin-1\". If the file is " \
    "compressed, give a path that ends in .gz, .bz2, .xz, .zst or .zip"

static const char *const explanations[] = {
    [GN_PGN_BROKEN_TAG] = "expected a tag such as [Site \"Oslo\"]",
    [GN_PGN_UNCLOSED_COMMENT] = "this comment is never closed",
    [GN_PGN_NUL_BYTES] = "this game has NUL bytes, which stand where a part of the file was lost",
    [GN_PGN_TOO_LONG] =
        "this game is past the limit of 16 MB, or has a comment that is never closed",
    [GN_PGN_CUT_IN_TAG] = "the file is cut short inside this tag",
    [GN_PGN_CUT_IN_CHARACTER] =
        "the file is cut short inside a character, unless encoding= is wrong",
    [GN_PGN_CUT_BEFORE_RESULT] =
        "the file seems to be cut short, since no result closes this last game",
    [GN_PGN_NOT_PGN] =
        "the file is not PGN, since it starts with neither a tag nor a move. If it is compressed, give a path that ends in .gz, .bz2, .xz, .zst or .zip. Unpack any other archive, and check encoding= for a text",
    [GN_PGN_NOT_UTF8] = ("this is not utf-8 text. " ENCODING_ADVICE),
    [GN_PGN_WIDE_ENCODING] =
        ("the file's first letters have NUL bytes, as in \"utf-16-le\". " ENCODING_ADVICE),
    [GN_PGN_TOO_MANY_TAGS] =
        "a table may have 1,000 distinct tags, and a game 2,000 in all. With tags=, only those that it names are counted for the table",
    [GN_PGN_TAG_NAMED_MOVETEXT] =
        "a tag of this game is named movetext, as the moves' column is. Name the tags that you want with tags=",
};

static PyObject *refuse_file(const PgnReader *self)
{
    gn_pgn_fault fault = self->reader.fault;
    if (fault == GN_PGN_NO_MEMORY) {
        return PyErr_NoMemory();
    }
    const gn_text_buffer *buffer = &self->reader.file.text;
    gn_text text = gn_unread_text(buffer);
    PyObject *value = gn_size(text) == 0 && buffer->checked < buffer->end
                          ? PyBytes_FromStringAndSize(text.at, 1)
                          : PyUnicode_DecodeUTF8(text.at, gn_quotable_size(text, 60), "replace");
    if (value) {
        refuse(
            state_of(self), GN_INVALID_PGN, "PGN", value, "%Sline %lld: %s%s", self->place,
            (long long)gn_current_line(buffer), explanations[fault],
            gn_is_damage(fault)
                ? ". With errors=\"coerce\", such a game has a null movetext, and the others are read"
                : "");
        Py_DECREF(value);
    }
    return NULL;
}

/* Tables */

static int add_named_column(void *context, PyObject *name)
{
    PgnReader *self = context;
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(name, &size);
    if (!bytes) {
        return -1;
    }
    gn_pgn_fault fault = gn_add_column(&self->reader.table, gn_text_of(bytes, (size_t)size));
    if (fault == GN_PGN_NO_MEMORY) {
        PyErr_NoMemory();
    } else if (fault) {
        refuse(state_of(self), GN_INVALID_OPTION, "tag", name, "a table may have 1,000 tags");
    }
    return fault ? -1 : 0;
}

static int open_table(PgnReader *self)
{
    gn_pgn_table *table = &self->reader.table;
    if (self->has_table) {
        return 0;
    }
    gn_clear_table(table);
    size_t likely = self->last_text_size + self->last_text_size / 4;
    if (gn_open_table(table) ||
        !gn_buffer_reserve(&table->movetext.output.text, likely, &platform)) {
        PyErr_NoMemory();
        return -1;
    }
    self->has_table = for_each(self->tags, "tags", add_named_column, self) == 0;
    return self->has_table ? 0 : -1;
}

static PyObject *int64_bytes(const gn_buffer *buffer, int64_t count)
{
    return PyBytes_FromStringAndSize(buffer->bytes,
                                     (Py_ssize_t)count * (Py_ssize_t)sizeof(int64_t));
}

/* The fields of a Column in gamenote/columns/_pgn/tables.py. The movetext comes last. */
static PyObject *column_at(const void *context, Py_ssize_t i)
{
    PgnReader *self = (PgnReader *)context;
    gn_pgn_table *table = &self->reader.table;
    bool is_tag = i < table->column_count;
    gn_tag_column *column = is_tag ? &table->columns[i] : &table->movetext;
    PyObject *output = result_of(state_of(self), &column->output, table->library, column->count);
    PyObject *rows = !output                       ? NULL
                     : column->count < table->rows ? int64_bytes(&column->rows, column->count)
                                                   : Py_NewRef(Py_None);
    return Py_BuildValue("s#NNN", is_tag ? column->name.bytes : "movetext",
                         is_tag ? (Py_ssize_t)column->name_size : (Py_ssize_t)strlen("movetext"),
                         bool_object(column->holds_numbers), output, rows);
}

static PyObject *take_table(PgnReader *self, PyObject *Py_UNUSED(args))
{
    gn_pgn_table *table = &self->reader.table;
    if (open_table(self) < 0) {
        return NULL;
    }
    self->has_table = false;
    self->last_text_size = table->movetext.output.text_size;
    PyObject *columns = gn_finish_table(table)
                            ? PyErr_NoMemory()
                            : build_tuple(table->column_count + 1, column_at, self);
    PyObject *offsets = columns ? int64_bytes(&table->offsets, table->rows) : NULL;
    gn_clear_table(table);
    return Py_BuildValue("NN", columns, offsets);
}

/* Files */

static PyObject *start_file(PgnReader *self, PyObject *args)
{
    PyObject *place;
    int follows_game;
    if (!PyArg_ParseTuple(args, "Up", &place, &follows_game)) {
        return NULL;
    }
    gn_pgn_file *file = &self->reader.file;
    *file = (gn_pgn_file){
        .text.memory = file->text.memory, .has_begun = follows_game, .was_closed = follows_game};
    Py_SETREF(self->place, PyUnicode_FromObject(place));
    if (!self->place) {
        self->place = Py_NewRef(Py_None);
        return NULL;
    }
    Py_RETURN_NONE;
}

static PyObject *read_chunk(PgnReader *self, PyObject *args)
{
    Py_buffer chunk;
    int sequel;
    long long rows;
    long long limit;
    if (open_table(self) < 0 || !PyArg_ParseTuple(args, "y*iLL", &chunk, &sequel, &rows, &limit)) {
        return NULL;
    }
    gn_pgn_reader *reader = &self->reader;
    gn_read_status status = GN_READ_FAULT;
    reader->fault = GN_PGN_NO_MEMORY;
    PyThreadState *thread = PyEval_SaveThread();
    char *space =
        chunk.len ? gn_open_chunk(&reader->file.text, (size_t)chunk.len, &platform) : NULL;
    if (space) {
        memcpy(space, chunk.buf, (size_t)chunk.len);
        gn_add_chunk(&reader->file.text, (size_t)chunk.len);
    }
    if (space || !chunk.len) {
        status = gn_read_pgn(reader, (gn_sequel)sequel, rows, limit);
    }
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&chunk);
    if (status == GN_READ_FAULT) {
        /* The games before the fault can still be taken, unless a row is half written. */
        self->has_table = reader->fault != GN_PGN_NO_MEMORY;
        return refuse_file(self);
    }
    return PyLong_FromLong(status);
}

static PyObject *tell_place(PgnReader *self, PyObject *Py_UNUSED(args))
{
    const gn_pgn_file *file = &self->reader.file;
    return Py_BuildValue("LLN", (long long)gn_unread_offset(file), (long long)file->text.lines + 1,
                         bool_object(file->was_closed));
}

/* The type */

static PyObject *call_alone(PyObject *(*method)(PgnReader *, PyObject *), PyObject *object,
                            PyObject *args)
{
    PgnReader *self = (PgnReader *)object;
    PyObject *result = gn_fetch_add(&self->users, 1) == 0
                           ? method(self, args)
                           : PyErr_Format(PyExc_RuntimeError, "the reader is in use");
    gn_fetch_add(&self->users, -1);
    return result;
}

#define ALONE(method)                                                                              \
    static PyObject *method##_alone(PyObject *self, PyObject *args)                                \
    {                                                                                              \
        return call_alone(method, self, args);                                                     \
    }

ALONE(start_file)
ALONE(read_chunk)
ALONE(take_table)
ALONE(tell_place)

static PyObject *new_reader(PyTypeObject *type, PyObject *args, PyObject *Py_UNUSED(keywords))
{
    PyObject *tags;
    int takes_any_tag;
    int library;
    int keeps_damaged_games;
    if (!PyArg_ParseTuple(args, "O!pip", &PyTuple_Type, &tags, &takes_any_tag, &library,
                          &keeps_damaged_games)) {
        return NULL;
    }
    const gn_kernel *kernel = choose_kernel(PyType_GetModuleState(type));
    PgnReader *self = kernel ? (PgnReader *)type->tp_alloc(type, 0) : NULL;
    if (!self) {
        return NULL;
    }
    self->tags = Py_NewRef(tags);
    self->place = Py_NewRef(Py_None);
    self->reader.kernel = kernel->lexer;
    self->reader.keeps_damaged_games = keeps_damaged_games;
    gn_pgn_table *table = &self->reader.table;
    table->platform = &platform;
    table->library = library == GN_FOR_NUMPY || library == GN_FOR_POLARS ? library : GN_FOR_ARROW;
    table->takes_any_tag = takes_any_tag;
    if (open_table(self) < 0) {
        Py_CLEAR(self);
    }
    return (PyObject *)self;
}

static void free_reader(PyObject *object)
{
    PgnReader *self = (PgnReader *)object;
    gn_clear_table(&self->reader.table);
    platform.release(self->reader.file.text.memory.bytes);
    Py_DECREF(self->tags);
    Py_DECREF(self->place);
    free_object(object);
}

static PyMethodDef methods[] = {
    {"start_file", start_file_alone, METH_VARARGS,
     "start_file($self, place, follows_game, /)\n--\n\nBegin a file, or a part of one that follows a game's result."},
    {"read", read_chunk_alone, METH_VARARGS,
     "read($self, chunk, sequel, rows, limit, /)\n--\n\nAdd a chunk of UTF-8, and read games as gn_read_pgn does."},
    {"take_table", take_table_alone, METH_NOARGS,
     "take_table($self, /)\n--\n\nReturn the columns of the games that were read, and their offsets."},
    {"tell", tell_place_alone, METH_NOARGS,
     "tell($self, /)\n--\n\nThe offset of the unread text, the last line, and whether the last game had a result."},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot slots[] = {
    {Py_tp_doc,
     "PgnReader(tags, takes_any_tag, layout, keeps_damaged_games, /)\n--\n\nMakes tables of games from the chunks of PGN files."},
    {Py_tp_new, new_reader},
    {Py_tp_dealloc, free_reader},
    {Py_tp_methods, methods},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote._core.PgnReader", sizeof(PgnReader), 0, FINAL_TYPE, slots};

int add_pgn_reader(PyObject *module)
{
    PyObject *type = PyType_FromModuleAndSpec(module, &spec, NULL);
    int status = type ? PyModule_AddType(module, (PyTypeObject *)type) : -1;
    Py_XDECREF(type);
    return status;
}
