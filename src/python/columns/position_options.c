#include "position_options.h"

#include "python/positions/position.h"
#include "python/support/threads.h"

/* The shape */

static int as_shape(const State *state, PyObject *shape, gn_shape *out)
{
    PyObject *sizes = few_items(shape, "shape", GN_DIMENSIONS_MAX);
    if (!sizes) {
        return -1;
    }
    Py_ssize_t count = PyTuple_GET_SIZE(sizes);
    bool fits = count >= 1 && count <= GN_DIMENSIONS_MAX;
    for (int64_t squares = 1; fits && out->dimensions < count;) {
        int64_t size = 0;
        if (as_integer(PyTuple_GET_ITEM(sizes, out->dimensions), "each size of shape", &size) < 0) {
            Py_DECREF(sizes);
            return -1;
        }
        fits = size >= 1 && size <= GN_DIMENSION_MAX && squares * size <= GN_SQUARES_MAX;
        squares *= fits ? size : 1;
        out->sizes[out->dimensions++] = (int)size;
    }
    Py_DECREF(sizes);
    if (!fits) {
        refuse(state, GN_INVALID_OPTION, "shape", shape,
               "expected 1 to %d sizes, each from 1 to %d, and at most %d squares",
               GN_DIMENSIONS_MAX, GN_DIMENSION_MAX, GN_SQUARES_MAX);
        return -1;
    }
    return 0;
}

int as_position_options(const Scan *scan, PyObject *dialect, PyObject *shape, PyObject *relative,
                        gn_position_options *out)
{
    *out = (gn_position_options){
        .errors = scan->errors, .library = scan->library, .kernel = scan->kernel};
    if (as_dialect(scan->state, dialect, &out->dialect) < 0 ||
        (shape != Py_None && as_shape(scan->state, shape, &out->shape) < 0)) {
        return -1;
    }
    return as_flag(relative, "relative", &out->is_relative);
}

static int refuse_no_default(const State *state, const gn_dialect *dialect, const char *option)
{
    refuse(state, GN_INVALID_OPTION, option, Py_None,
           "there is no default, so '%s' needs %s=", dialect->name, option);
    return -1;
}

int require_shape(const State *state, gn_position_options *options)
{
    int side = options->dialect->default_side;
    if (options->shape.dimensions > 0) {
        return 0;
    }
    options->shape = (gn_shape){2, {side, side}};
    return side ? 0 : refuse_no_default(state, options->dialect, "shape");
}

/* Pieces */

typedef struct {
    const State *state;
    gn_piece_list *list;
} PieceReader;

/* This also ends an endless iterable, which must soon repeat itself. */
static int add_piece(void *context, PyObject *object)
{
    const PieceReader *reader = context;
    int pin = as_index_or_text(&reader->state->kinds[PIN], object, "each of pieces");
    if (pin < 0) {
        return -1;
    }
    if (!gn_add_piece(reader->list, pin)) {
        refuse(reader->state, GN_DUPLICATE, "piece", object, "pieces names it twice");
        return -1;
    }
    return 0;
}

static void sort_pieces(gn_piece_list *list)
{
    list->count = 0;
    for (int pin = 0; pin < GN_PIN_COUNT; pin++) {
        if (list->place_of[pin]) {
            list->place_of[pin] = 0;
            gn_add_piece(list, pin);
        }
    }
}

int as_piece_list(const State *state, PyObject *pieces, const gn_dialect *dialect,
                  gn_piece_list *out)
{
    if (pieces == Py_None) {
        if (!dialect->default_pieces) {
            return refuse_no_default(state, dialect, "pieces");
        }
        gn_text text = gn_text_of(dialect->default_pieces, strlen(dialect->default_pieces));
        while (text.at < text.end) {
            gn_add_piece(out, gn_take_pin(&text));
        }
        return 0;
    }
    if (for_each(pieces, "pieces", add_piece, &(PieceReader){state, out}) < 0) {
        return -1;
    }
    if (out->count == 0) {
        refuse(state, GN_INVALID_OPTION, "pieces", pieces, "expected at least one");
        return -1;
    }
    if (PyAnySet_Check(pieces)) { /* its own order would depend on the hash seed */
        sort_pieces(out);
    }
    return 0;
}

/* Patterns */

typedef struct {
    const State *state;
    gn_shape shape; /* of a board that every square must be on */
    gn_buffer *memory;
    size_t count;
} PatternReader;

static int allow_piece(void *context, PyObject *piece)
{
    const PatternReader *reader = context;
    int pin = -1;
    if (piece != Py_None) {
        pin = as_index_or_text(&reader->state->kinds[PIN], piece, "a piece of pattern");
        if (pin < 0) {
            return -1;
        }
    }
    ((gn_condition *)reader->memory->bytes)[reader->count - 1].allows[pin + 1] = true;
    return 0;
}

static int add_condition(void *context, PyObject *name, PyObject *pieces)
{
    PatternReader *reader = context;
    gn_text text;
    if (as_square(reader->state, name, &reader->shape) < 0 || !borrow_ascii(name, &text)) {
        return -1;
    }
    size_t capacity = (reader->count / 16 + 1) * 16;
    if (!gn_buffer_reserve(reader->memory, capacity * sizeof(gn_condition), &platform)) {
        PyErr_NoMemory();
        return -1;
    }
    gn_condition *condition = (gn_condition *)reader->memory->bytes + reader->count++;
    *condition = (gn_condition){.name_size = gn_size(text)};
    memcpy(condition->name, text.at, gn_size(text));
    bool is_one_piece = PyUnicode_Check(pieces) || !Py_TYPE(pieces)->tp_iter;
    return is_one_piece ? allow_piece(reader, pieces)
                        : for_each(pieces, "the pieces of a square", allow_piece, reader);
}

int as_pattern(const State *state, PyObject *pattern, const gn_position_options *options,
               gn_buffer *memory, gn_matches_job *out)
{
    /* Where each row has a shape of its own, a name need only suit the largest board. */
    int side = options->dialect->side ? options->dialect->side : GN_DIMENSION_MAX;
    gn_shape shape = options->shape.dimensions ? options->shape : (gn_shape){2, {side, side}};
    PatternReader reader = {state, shape, memory, 0};
    int status = for_each_item(pattern, "pattern", add_condition, &reader);
    out->conditions = (const gn_condition *)memory->bytes;
    out->condition_count = reader.count;
    return status;
}

/* Planes */

typedef struct {
    const State *state;
    gn_planes_job *job;
    unsigned seen; /* a bit for each extra */
} ExtraReader;

static int add_extra(void *context, PyObject *name)
{
    static const char *const names[] = {[GN_EXTRA_TURN] = "turn",
                                        [GN_EXTRA_CASTLING] = "castling",
                                        [GN_EXTRA_EN_PASSANT] = "en_passant",
                                        [GN_EXTRA_HANDS] = "hands",
                                        NULL};
    ExtraReader *reader = context;
    int extra = 0;
    if (as_choice(reader->state, name, "extra", names, GN_INVALID_OPTION, &extra) < 0) {
        return -1;
    }
    if (reader->seen >> extra & 1) {
        refuse(reader->state, GN_DUPLICATE, "extra", name, "extras names it twice");
        return -1;
    }
    reader->seen |= 1U << extra;
    reader->job->extras[reader->job->extra_count++] = (gn_extra)extra;
    return 0;
}

int as_extras(const State *state, PyObject *extras, gn_planes_job *out)
{
    ExtraReader reader = {state, out, 0};
    if (for_each(extras, "extras", add_extra, &reader) < 0) {
        return -1;
    }
    /* A set's own order would depend on the hash seed. */
    for (int i = 0; PyAnySet_Check(extras) && reader.seen; i++, reader.seen &= reader.seen - 1) {
        out->extras[i] = (gn_extra)gn_lowest_bit(reader.seen);
    }
    return 0;
}

static const char *const dtypes[] = {
    [GN_PLANES_BOOL] = "bool", [GN_PLANES_UINT8] = "uint8", [GN_PLANES_FLOAT32] = "float32", NULL};

int as_plane_type(const State *state, PyObject *dtype, gn_plane_type *out)
{
    int choice = 0;
    int status = as_choice(state, dtype, "dtype", dtypes, GN_INVALID_OPTION, &choice);
    *out = (gn_plane_type)choice;
    return status;
}

/* What is wrong with an array as the output, or NULL. */
static const char *fault_of(const Py_buffer *view, gn_plane_type type, const Py_ssize_t *sizes,
                            int dimensions)
{
    static const char *const formats[] = {
        [GN_PLANES_BOOL] = "?", [GN_PLANES_UINT8] = "B", [GN_PLANES_FLOAT32] = "f"};
    if (view->ndim != dimensions ||
        memcmp(view->shape, sizes, (size_t)dimensions * sizeof *sizes) != 0) {
        return "that is another shape";
    }
    if ((uintptr_t)view->buf % (size_t)GN_MAX(view->itemsize, 1) != 0 ||
        !PyBuffer_IsContiguous(view, 'C')) {
        return "it is not contiguous and aligned";
    }
    if (strcmp(view->format, formats[type]) != 0) {
        return "that is another dtype";
    }
    return view->readonly ? "it is read-only" : NULL;
}

int lend_output(const Scan *scan, PyObject *out, ArrayKind kind, Py_buffer *view, gn_output *output)
{
    if (out == Py_None) {
        return 0;
    }
    if (PyObject_GetBuffer(out, view, PyBUF_RECORDS_RO) < 0) {
        return -1;
    }
    Py_ssize_t sizes[1 + GN_COUNT_OF(kind.row_sizes)] = {scan->expected_rows};
    for (int i = 0; i < kind.row_dimensions; i++) {
        sizes[1 + i] = kind.row_sizes[i];
    }
    const char *fault = fault_of(view, kind.type, sizes, 1 + kind.row_dimensions);
    if (!fault) {
        output->items = (gn_buffer){.bytes = view->buf, .capacity = (size_t)view->len};
        output->is_lent = true;
        return 0;
    }
    PyObject *wanted = build_tuple(1 + kind.row_dimensions, size_at, sizes);
    PyObject *found = wanted ? build_tuple(view->ndim, size_at, view->shape) : NULL;
    if (found) {
        refuse(scan->state, GN_INVALID_OPTION, "out of shape", found,
               "%s; expected a writable, C-contiguous %s array of shape %R", fault,
               dtypes[kind.type], wanted);
    }
    Py_XDECREF(found);
    Py_XDECREF(wanted);
    return -1;
}
