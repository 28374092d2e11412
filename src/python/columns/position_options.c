#include "position_options.h"

#include "python/positions/position.h"
#include "python/support/threads.h"

static int take_dialect(PositionScan *self, PyObject *dialect)
{
    return as_dialect(self->scan.state, dialect, &self->job.reading.dialect);
}

static int take_relative(PositionScan *self, PyObject *relative)
{
    return as_flag(relative, "relative", &self->job.is_relative);
}

static int take_where(PositionScan *self, PyObject *where)
{
    static const char *const choices[] = {"board", "hand", NULL};
    int choice = 0;
    int status = as_choice(self->scan.state, where, "where", choices, GN_INVALID_OPTION, &choice);
    self->job.counts_hands = choice == 1;
    return status;
}

/* Python names the columns; this only has it refused like any other option. */
static int take_names(PositionScan *self, PyObject *names)
{
    static const char *const choices[] = {"pins", "sides", NULL};
    return as_choice(self->scan.state, names, "names", choices, GN_INVALID_OPTION, &(int){0});
}

/* Shape and pieces. None is for a job that needs one and has no default. */

static int refuse_none(const PositionScan *self, const char *name)
{
    refuse(self->scan.state, GN_INVALID_OPTION, name, Py_None,
           "only 'fen' and 'sfen' have a default, so '%s' needs %s=",
           gn_dialect_names[self->job.reading.dialect], name);
    return -1;
}

static int take_shape(PositionScan *self, PyObject *shape)
{
    if (shape == Py_None) {
        return refuse_none(self, "shape");
    }
    gn_position_job *job = &self->job;
    job->shape = (gn_shape){0};
    PyObject *sizes = few_items(shape, "shape", GN_DIMENSIONS_MAX);
    Py_ssize_t count = sizes ? PyTuple_GET_SIZE(sizes) : 0;
    bool fits = count >= 1 && count <= GN_DIMENSIONS_MAX;
    int status = sizes ? 0 : -1;
    job->square_count = 1;
    for (Py_ssize_t i = 0; status == 0 && fits && i < count; i++) {
        int64_t size = 0;
        status = as_integer(PyTuple_GET_ITEM(sizes, i), "each size of shape", &size);
        fits = size >= 1 && size <= GN_DIMENSION_MAX && job->square_count * size <= GN_SQUARES_MAX;
        job->shape.sizes[job->shape.dimensions++] = (int)size;
        job->square_count *= fits ? (int)size : 1;
    }
    Py_XDECREF(sizes);
    if (status == 0 && !fits) {
        refuse(self->scan.state, GN_INVALID_OPTION, "shape", shape,
               "expected 1 to %d sizes, each from 1 to %d, and at most %d squares",
               GN_DIMENSIONS_MAX, GN_DIMENSION_MAX, GN_SQUARES_MAX);
        return -1;
    }
    return status;
}

/* An endless iterable soon repeats itself. */
static int take_piece(void *context, PyObject *object)
{
    PositionScan *self = context;
    int pin = as_index_or_text(&self->scan.state->kinds[PIN], object, "each of pieces");
    if (pin < 0) {
        return -1;
    }
    if (self->job.place_of[pin]) {
        refuse(self->scan.state, GN_DUPLICATE, "piece", object, "pieces names it twice");
        return -1;
    }
    self->pins[self->job.piece_count] = (int16_t)pin;
    self->job.place_of[pin] = (int16_t)++self->job.piece_count;
    return 0;
}

static int take_pieces(PositionScan *self, PyObject *pieces)
{
    if (pieces == Py_None) {
        return refuse_none(self, "pieces");
    }
    if (for_each(pieces, "pieces", take_piece, self) < 0) {
        return -1;
    }
    if (self->job.piece_count == 0) {
        refuse(self->scan.state, GN_INVALID_OPTION, "pieces", pieces, "expected at least one");
        return -1;
    }
    return 0;
}

/* Patterns */

static int allow(void *context, PyObject *piece)
{
    PositionScan *self = context;
    int pin = piece == Py_None
                  ? -1
                  : as_index_or_text(&self->scan.state->kinds[PIN], piece, "a piece of pattern");
    if (pin < 0 && piece != Py_None) {
        return -1;
    }
    ((gn_condition *)self->conditions.bytes)[self->job.condition_count].allows[pin + 1] = true;
    return 0;
}

static int take_condition(void *context, PyObject *name, PyObject *pieces)
{
    PositionScan *self = context;
    gn_position_job *job = &self->job;
    /* Where each row has a shape of its own, the name need only suit some board. */
    gn_shape shape = job->shape.dimensions ? job->shape
                     : job->reading.dialect == GN_FEN
                         ? GN_CHESS_SHAPE
                         : (gn_shape){2, {GN_DIMENSION_MAX, GN_DIMENSION_MAX}};
    gn_text text;
    if (as_square(self->scan.state, name, &shape) < 0 || !borrow_ascii(name, &text)) {
        return -1;
    }
    if (!gn_buffer_reserve(&self->conditions,
                           (job->condition_count / 16 + 1) * 16 * sizeof(gn_condition),
                           &platform)) {
        return out_of_memory(&self->scan);
    }
    job->conditions = (gn_condition *)self->conditions.bytes;
    gn_condition *condition = (gn_condition *)self->conditions.bytes + job->condition_count;
    *condition = (gn_condition){.name_size = gn_size(text)};
    memcpy(condition->name, text.at, gn_size(text));
    bool is_one = PyUnicode_Check(pieces) || !Py_TYPE(pieces)->tp_iter;
    int status =
        is_one ? allow(self, pieces) : for_each(pieces, "the pieces of a square", allow, self);
    job->condition_count++;
    return status;
}

static int take_pattern(PositionScan *self, PyObject *pattern)
{
    return for_each_item(pattern, "pattern", take_condition, self);
}

/* Planes */

static int take_extra(void *context, PyObject *name)
{
    static const char *const names[] = {[GN_EXTRA_TURN] = "turn",
                                        [GN_EXTRA_CASTLING] = "castling",
                                        [GN_EXTRA_EN_PASSANT] = "en_passant",
                                        [GN_EXTRA_HANDS] = "hands",
                                        NULL};
    PositionScan *self = context;
    gn_position_job *job = &self->job;
    int extra = 0;
    if (as_choice(self->scan.state, name, "extra", names, GN_INVALID_OPTION, &extra) < 0) {
        return -1;
    }
    for (int i = 0; i < job->extra_count; i++) {
        if (job->extras[i] == (gn_extra)extra) {
            refuse(self->scan.state, GN_DUPLICATE, "extra", name, "extras names it twice");
            return -1;
        }
    }
    job->extras[job->extra_count++] = (gn_extra)extra;
    return 0;
}

static int take_extras(PositionScan *self, PyObject *extras)
{
    return for_each(extras, "extras", take_extra, self);
}

static const char *const dtypes[] = {
    [GN_PLANES_BOOL] = "bool", [GN_PLANES_UINT8] = "uint8", [GN_PLANES_FLOAT32] = "float32", NULL};

static int take_dtype(PositionScan *self, PyObject *dtype)
{
    int choice = 0;
    int status = as_choice(self->scan.state, dtype, "dtype", dtypes, GN_INVALID_OPTION, &choice);
    self->job.plane_type = (gn_plane_type)choice;
    return status;
}

static int refuse_out(const PositionScan *self, const Py_ssize_t *wanted, const char *fault)
{
    const Py_buffer *view = &self->out;
    PyObject *shape = build_tuple(2 + self->job.shape.dimensions, size_at, wanted);
    PyObject *found = shape ? build_tuple(view->ndim, size_at, view->shape) : NULL;
    if (found) {
        refuse(self->scan.state, GN_INVALID_OPTION, "out of shape", found,
               "%s; expected a writable, C-contiguous %s array of shape %R", fault,
               dtypes[self->job.plane_type], shape);
    }
    Py_XDECREF(found);
    Py_XDECREF(shape);
    return -1;
}

int lend_output(PositionScan *self, PyObject *out)
{
    static const char *const formats[] = {
        [GN_PLANES_BOOL] = "?", [GN_PLANES_UINT8] = "B", [GN_PLANES_FLOAT32] = "f"};
    gn_position_job *job = &self->job;
    Py_buffer *view = &self->out;
    if (PyObject_GetBuffer(out, view, PyBUF_RECORDS_RO) < 0) {
        return -1;
    }
    const int *sizes = job->shape.sizes;
    Py_ssize_t wanted[] = {self->scan.expected_rows, job->plane_count, sizes[0], sizes[1],
                           sizes[2]};
    if (view->ndim != 2 + job->shape.dimensions ||
        memcmp(view->shape, wanted, (size_t)view->ndim * sizeof *wanted) != 0) {
        return refuse_out(self, wanted, "that is another shape");
    }
    if ((uintptr_t)view->buf % (size_t)GN_MAX(view->itemsize, 1) != 0 ||
        !PyBuffer_IsContiguous(view, 'C')) {
        return refuse_out(self, wanted, "it is not contiguous and aligned");
    }
    if (strcmp(view->format, formats[job->plane_type]) != 0) {
        return refuse_out(self, wanted, "its dtype is not the one that dtype= names");
    }
    if (view->readonly) {
        return refuse_out(self, wanted, "it is read-only");
    }
    job->outputs->items = (gn_buffer){view->buf, (size_t)view->len};
    job->outputs->is_lent = true;
    return 0;
}

/* All of them */

static int take_option(void *self, PyObject *name, PyObject *value)
{
    static const struct {
        const char *name;
        int (*take)(PositionScan *, PyObject *);
    } options[] = {
        {"dialect", take_dialect},   {"shape", take_shape}, {"pieces", take_pieces},
        {"relative", take_relative}, {"where", take_where}, {"pattern", take_pattern},
        {"extras", take_extras},     {"dtype", take_dtype}, {"names", take_names},
    };
    gn_text text;
    for (size_t i = 0; i < GN_COUNT_OF(options) && borrow_ascii(name, &text); i++) {
        if (gn_is_word(text, options[i].name)) {
            return options[i].take(self, value);
        }
    }
    PyErr_Format(PyExc_TypeError, "unknown option %R", name);
    return -1;
}

int take_options(PositionScan *self, PyObject *options)
{
    return for_each_item(options, "the options", take_option, self);
}

void close_options(PositionScan *self)
{
    platform.release(self->conditions.bytes);
    PyBuffer_Release(&self->out);
}
