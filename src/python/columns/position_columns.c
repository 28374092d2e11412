/* Columns of positions: what gamenote.columns.boards and piece_counts call. */
#include "scan.h"

#include "python/types/position.h"

#include "core/positions/skim.h"

typedef struct PositionScan PositionScan;

struct PositionScan {
    Scan scan;
    gn_dialect dialect;
    bool (*write)(PositionScan *, int64_t row); /* false if `position` does not fit the output */
    gn_shape shape;                             /* for boards */
    int16_t output_of[GN_PIN_COUNT];            /* for counts: from 1, and 0 if not asked for */
    bool (*skim)(PositionScan *, gn_text text, int64_t row); /* NULL if there is no short cut */
    gn_weights weights;
    gn_position position;
};

static bool write_board(PositionScan *self, int64_t row)
{
    const gn_position *position = &self->position;
    if (!gn_same_shape(position->shape, self->shape)) {
        return false;
    }
    gn_lay_out(position, output_row(&self->scan, 0, row));
    return true;
}

static bool write_counts(PositionScan *self, int64_t row)
{
    Py_ssize_t outputs = self->scan.output_count;
    int16_t counts[GN_PIN_COUNT + 1];
    memset(counts, 0, (size_t)(outputs + 1) * sizeof *counts);
    for (int i = 0; i < self->position.on_board; i++) {
        counts[self->output_of[self->position.pieces[i].pin]]++;
    }
    for (Py_ssize_t i = 0; i < outputs; i++) {
        *output_row(&self->scan, i, row) = counts[i + 1];
    }
    return true;
}

static bool skim_board(PositionScan *self, gn_text text, int64_t row)
{
    int turn;
    return gn_skim_board(text, output_row(&self->scan, 0, row), &turn);
}

static bool skim_counts(PositionScan *self, gn_text text, int64_t row)
{
    uint8_t counts[GN_TALLIES];
    bool is_read = gn_skim_counts(text, &self->weights, counts);
    for (Py_ssize_t i = 0; i < self->scan.output_count; i++) {
        *output_row(&self->scan, i, row) = counts[i];
    }
    return is_read;
}

static bool read_text(PositionScan *self, gn_text text, int64_t row)
{
    return (self->skim && self->skim(self, text, row)) ||
           (gn_read_position(self->dialect, text, &self->position) && self->write(self, row));
}

static void read_cell(Scan *scan, const gn_cell *cell, int64_t row)
{
    PositionScan *self = (PositionScan *)scan;
    bool is_text = cell->type == GN_CELL_TEXT;
    if (is_text && read_text(self, cell->text, row)) {
        return;
    }
    for (Py_ssize_t output = 0; output < scan->output_count; output++) {
        for (int64_t i = 0; i < scan->width; i++) {
            output_row(scan, output, row)[i] = scan->missing;
        }
    }
    if (cell->type != GN_CELL_MISSING && !(is_text && gn_is_blank(cell->text))) {
        *output_row(scan, 0, row) =
            cell->type == GN_CELL_MALFORMED ? GN_MALFORMED : GN_INVALID_POSITION;
    }
}

static bool read_column(Scan *scan, const gn_column *column, int64_t start, int64_t count,
                        int64_t row)
{
    bool any_bad = false;
    for (int64_t i = 0; i < count; i++) {
        gn_cell cell = gn_cell_at(column, start + i);
        read_cell(scan, &cell, row + i);
        any_bad |= is_bad_row(scan, row + i);
    }
    return any_bad;
}

static void copy_board(const Position *from, gn_position *to)
{
    to->shape = from->shape;
    to->square_count = (int)from->ob_base.ob_size;
    to->on_board = 0;
    for (int i = 0; i < to->square_count; i++) {
        if (from->indices[i] >= 0) {
            to->pieces[to->on_board++] = (gn_piece){(uint16_t)i, from->indices[i]};
        }
    }
}

static Py_ssize_t read_objects(Scan *scan, PyObject *const *objects, Py_ssize_t count, int64_t row)
{
    PositionScan *self = (PositionScan *)scan;
    for (Py_ssize_t i = 0; i < count; i++) {
        gn_text text;
        bool is_good = false;
        if (borrow_plain_ascii(objects[i], &text)) {
            is_good = read_text(self, text, row + i);
        } else if (Py_IS_TYPE(objects[i], scan->state->position)) {
            copy_board((Position *)objects[i], &self->position);
            is_good = self->write(self, row + i);
        }
        if (!is_good) {
            return i;
        }
    }
    return count;
}

static void refuse_text(PositionScan *self, PyObject *value, gn_text text)
{
    const State *state = self->scan.state;
    if (!gn_read_position(self->dialect, text, &self->position)) {
        refuse_position(state, self->dialect, value, text, &self->position);
        return;
    }
    PyObject *found = shape_tuple(&self->position.shape);
    PyObject *wanted = found ? shape_tuple(&self->shape) : NULL;
    if (wanted) {
        refuse(state, GN_INVALID_POSITION, gn_dialect_names[self->dialect], value,
               "board: its shape is %R, not %R", found, wanted);
    }
    Py_XDECREF(wanted);
    Py_XDECREF(found);
}

static void refuse_cell(Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell)
{
    PositionScan *self = (PositionScan *)scan;
    if (cell->type == GN_CELL_TEXT) {
        refuse_text(self, value, cell->text);
    } else {
        refuse(scan->state, reason, gn_dialect_names[self->dialect], value,
               "expected a text, or a Position of the right shape");
    }
}

static const RowReader reader = {read_column, read_cell, read_objects, refuse_cell, 1 << 14};

/* Options */

typedef struct {
    PositionScan *self;
    PyObject *option;
} Gathering;

static int refuse_shape(const Gathering *gathering)
{
    refuse(gathering->self->scan.state, GN_INVALID_OPTION, "shape", gathering->option,
           "expected 1 to %d sizes, each from 1 to %d, and at most %d squares", GN_DIMENSIONS_MAX,
           GN_DIMENSION_MAX, GN_SQUARES_MAX);
    return -1;
}

static int take_size(void *context, PyObject *object)
{
    PositionScan *self = ((Gathering *)context)->self;
    int64_t size;
    if (as_integer(object, "each size of shape", &size) < 0) {
        return -1;
    }
    if (self->shape.dimensions == GN_DIMENSIONS_MAX || size < 1 || size > GN_DIMENSION_MAX ||
        self->scan.width * size > GN_SQUARES_MAX) {
        return refuse_shape(context);
    }
    self->shape.sizes[self->shape.dimensions++] = (int)size;
    self->scan.width *= size;
    return 0;
}

static int prepare_boards(PositionScan *self, PyObject *shape)
{
    self->write = write_board;
    self->scan.output_count = 1;
    self->scan.missing = GN_MISSING_BOARD;
    Gathering gathering = {self, shape};
    if (for_each(shape, "shape", take_size, &gathering) < 0) {
        return -1;
    }
    bool is_chess = self->dialect == GN_FEN && gn_same_shape(self->shape, GN_CHESS_SHAPE);
    self->skim = is_chess ? skim_board : NULL;
    return self->shape.dimensions > 0 ? 0 : refuse_shape(&gathering);
}

static int take_piece(void *context, PyObject *object)
{
    PositionScan *self = context;
    int pin = as_index_or_text(&self->scan.state->kinds[PIN], object, "each of pieces");
    if (pin < 0) {
        return -1;
    }
    if (self->output_of[pin]) {
        refuse(self->scan.state, GN_DUPLICATE, "piece", object, "pieces names it twice");
        return -1;
    }
    self->output_of[pin] = (int16_t)++self->scan.output_count;
    return 0;
}

static int prepare_counts(PositionScan *self, PyObject *pieces)
{
    self->write = write_counts;
    self->scan.missing = GN_MISSING;
    if (for_each(pieces, "pieces", take_piece, self) < 0) {
        return -1;
    }
    if (self->scan.output_count == 0) {
        refuse(self->scan.state, GN_INVALID_OPTION, "pieces", pieces, "expected at least one");
        return -1;
    }
    self->skim =
        self->dialect == GN_FEN && self->scan.output_count <= GN_TALLIES ? skim_counts : NULL;
    for (int byte = 0; self->skim && byte < 256; byte++) {
        int output = gn_plain_pins[byte] ? self->output_of[gn_plain_pins[byte]] : 0;
        if (output) {
            self->weights.of[byte][output - 1] = 1;
        }
    }
    return 0;
}

static PyObject *scan_positions(PyObject *module, PyObject *args, const char *name,
                                int (*prepare)(PositionScan *, PyObject *))
{
    const State *state = PyModule_GetState(module);
    PyObject *host;
    PyObject *errors;
    PyObject *dialect;
    PyObject *option;
    if (!PyArg_ParseTuple(args, "OOOO", &host, &errors, &dialect, &option)) {
        return NULL;
    }
    PositionScan *self = PyMem_Calloc(1, sizeof *self);
    if (!self) {
        return PyErr_NoMemory();
    }
    self->scan = (Scan){.reader = &reader, .state = state, .width = 1};
    PyObject *rows = NULL;
    if (as_dialect(state, dialect, &self->dialect) == 0) {
        if (option == Py_None) {
            refuse(state, GN_INVALID_OPTION, name, option,
                   "only 'fen' has a default, so %R needs %s=", dialect, name);
        } else if (prepare(self, option) == 0 &&
                   open_scan(&self->scan, host, errors, Py_None) == 0) {
            rows = run_scan(&self->scan);
        }
    }
    PyMem_Free(self);
    return rows;
}

static PyObject *boards(PyObject *module, PyObject *args)
{
    return scan_positions(module, args, "shape", prepare_boards);
}

static PyObject *piece_counts(PyObject *module, PyObject *args)
{
    return scan_positions(module, args, "pieces", prepare_counts);
}

static PyMethodDef functions[] = {
    {"boards", boards, METH_VARARGS,
     "boards($module, host, errors, dialect, shape, /)\n--\n\n"
     "Fill the host's output with boards, and return the number of rows."},
    {"piece_counts", piece_counts, METH_VARARGS,
     "piece_counts($module, host, errors, dialect, pieces, /)\n--\n\n"
     "Fill one of the host's outputs for each piece, and return the number of rows."},
    {NULL, NULL, 0, NULL},
};

int add_position_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
