#include "position_scan.h"

#include "run.h"

#include "python/cgsn/inference.h"
#include "python/positions/position.h"

#include "core/chess/start.h"
#include "core/positions/doubts.h"

/* Bad rows. A job reports only the reason, so the row is read again to word the error. */

static const gn_position_job *job_of(const PositionScan *self)
{
    return (const gn_position_job *)self->scan.job;
}

static void refuse_shape(const PositionScan *self, gn_reason reason, PyObject *value,
                         const gn_position *position)
{
    const char *noun = position->dialect->name;
    PyObject *found = shape_tuple(&position->shape);
    PyObject *wanted = found ? shape_tuple(&self->options.shape) : NULL;
    if (wanted && reason == GN_INVALID_SQUARE) {
        refuse(self->scan.state, reason, noun, value,
               "the pattern names a square that a board of shape %R lacks", found);
    } else if (wanted) {
        refuse(self->scan.state, reason, noun, value, "board: its shape is %R, not %R", found,
               wanted);
    }
    Py_XDECREF(wanted);
    Py_XDECREF(found);
}

/* The first piece, on the board or else in hand, that is not in the list. */
static int unlisted_pin(const gn_piece_list *list, const gn_position *position, bool is_flipped)
{
    for (int i = 0; i < position->piece_count + position->held_count; i++) {
        int16_t pin = i < position->piece_count ? position->pieces[i].code
                                                : position->held[i - position->piece_count].pin;
        pin = is_flipped ? gn_other_side(pin) : pin;
        if (!list->place_of[pin]) {
            return pin;
        }
    }
    return 0; /* another thread has changed the cell */
}

static void refuse_position_row(const PositionScan *self, gn_reason reason, PyObject *value,
                                const gn_position *position)
{
    const State *state = self->scan.state;
    const char *noun = position->dialect->name;
    unsigned doubts = position->doubts & job_of(self)->bad_doubts;
    bool is_flipped = self->options.is_relative && position->turn == GN_SECOND;
    if (reason == GN_AMBIGUOUS_POSITION && doubts) {
        refuse(state, reason, noun, value, "%s", gn_explain_doubts(doubts));
    } else if (self->checks_positions) {
        const char *why = NULL;
        gn_check_position(position, &(gn_chess_position){0}, &why);
        refuse(state, reason, noun, value, "%s", why ? why : "it changed while it was read");
    } else if (self->statuses) {
        refuse_inference(state, reason, value, position);
    } else if (reason == GN_NO_TURN) {
        refuse(state, reason, noun, value, "turn: relative=True needs to know who moves");
    } else if (reason == GN_UNLISTED_PIECE) {
        int pin = unlisted_pin(self->pieces, position, is_flipped);
        refuse(state, reason, noun, value, "%sit has a %S, which pieces= does not list",
               is_flipped ? "once flipped, " : "", PyTuple_GET_ITEM(state->kinds[PIN].values, pin));
    } else if (reason == GN_INEXPRESSIBLE) {
        refuse(state, reason, noun, value,
               "hands: a count is more than the result's dtype can hold");
    } else {
        refuse_shape(self, reason, value, position);
    }
}

static void refuse_cell(const Scan *scan, const BadRow *row)
{
    gn_reason reason = row->fault.reason;
    PyObject *value = row->value;
    const gn_cell *cell = row->cells;
    const PositionScan *self = (const PositionScan *)scan;
    const gn_dialect *dialect = self->options.dialect;
    if (cell->type == GN_CELL_VALUE) {
        refuse_position_row(self, reason, value, gn_cell_value(cell));
        return;
    }
    if (cell->type != GN_CELL_TEXT) {
        refuse(scan->state, reason, dialect->name, value, "expected a text or a Position");
        return;
    }
    gn_position_buffer *buffer = PyMem_Malloc(sizeof *buffer);
    if (!buffer) {
        PyErr_NoMemory();
        return;
    }
    gn_position *position = gn_init_position_buffer(buffer);
    if (gn_read_position(&job_of(self)->reading, cell->text, position)) {
        refuse_position_row(self, reason, value, position);
    } else {
        refuse_position(scan->state, dialect, value, cell->text, position);
    }
    PyMem_Free(buffer);
}

/* Running */

int open_position_scan(PositionScan *self, PyObject *module, PyObject *args, Py_ssize_t count,
                       PyObject **own)
{
    enum {
        REQUEST,
        DIALECT,
        SHAPE,
        RELATIVE,
        COMMON_COUNT,
    };
    if (PyTuple_GET_SIZE(args) != COMMON_COUNT + count) {
        PyErr_Format(PyExc_TypeError, "expected %zd arguments", COMMON_COUNT + count);
        return -1;
    }
    PyObject **given = PySequence_Fast_ITEMS(args);
    for (Py_ssize_t i = 0; i < count; i++) {
        own[i] = given[COMMON_COUNT + i];
    }
    self->pieces = NULL;
    self->statuses = NULL;
    self->checks_positions = false;
    if (open_scan(&self->scan, module, given[REQUEST]) < 0) {
        return -1;
    }
    return as_position_options(&self->scan, given[DIALECT], given[SHAPE], given[RELATIVE],
                               &self->options);
}

PyObject *run_position_scan(PositionScan *self, gn_position_job *job, PyObject *about)
{
    Scan *scan = &self->scan;
    scan->job = &job->job;
    scan->refuse = refuse_cell;
    scan->value_type = scan->state->position;
    scan->value_offset = offsetof(Position, position);
    return run_scan(scan, about);
}
