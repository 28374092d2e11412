/* Columns of endings: what columns.endings calls. */
#include "game_errors.h"
#include "run.h"

#include "python/support/arguments.h"
#include "python/support/explain.h"
#include "python/support/objects.h"

#include "core/columns/jobs/codes.h"
#include "core/columns/jobs/last_positions.h"
#include "core/columns/jobs/verdicts.h"

static const char *const fact_names[] = {
    [GN_OPPONENT] = "opponent", [GN_RESULT] = "result", [GN_MOVES] = "moves", NULL};

/* The columns beside the words */

typedef struct {
    Scan scan;
    gn_fact_parser parser;
    gn_codes_job job;
} FactScan;

static void refuse_last_move(const Scan *scan, gn_reason reason, PyObject *value)
{
    refuse(
        scan->state, reason, "moves", value,
        "expected a text that ends with a move of chess, past any comments and variations, which must be closed");
}

static PyObject *refuse_moves_of_shogi(const State *state, PyObject *source)
{
    return refuse(state, GN_INVALID_OPTION, "source", source,
                  "its games are shogi, and moves= is for standard chess");
}

static void refuse_fact(const Scan *scan, gn_reason reason, PyObject *value,
                        const gn_cell *Py_UNUSED(cell))
{
    const gn_fact_parser *parser = &((const FactScan *)scan)->parser;
    if (parser->fact == GN_OPPONENT) {
        refuse(scan->state, reason, "opponent", value, "the source '%s' has no such word",
               parser->source->source);
    } else if (parser->fact == GN_RESULT) {
        refuse(scan->state, reason, "result", value,
               "expected the text 1-0, 0-1, 1/2-1/2, *, 0-0, white, black, sente, gote or draw");
    } else {
        refuse_last_move(scan, reason, value);
    }
}

static PyObject *ending_facts(PyObject *module, PyObject *args)
{
    PyObject *given[3];
    FactScan self;
    const gn_ending *source;
    int fact;
    if (!PyArg_ParseTuple(args, "OOO", &given[0], &given[1], &given[2]) ||
        open_scan(&self.scan, module, given[0]) < 0 ||
        as_source(self.scan.state, given[1], &source) < 0 ||
        as_choice(self.scan.state, given[2], "fact", fact_names, GN_INVALID_OPTION, &fact) < 0) {
        return NULL;
    }
    if (fact == GN_OPPONENT && !gn_has_code_for_each_player(source)) {
        return refuse(self.scan.state, GN_INVALID_OPTION, "source", given[1],
                      "it has one word for a game, so it takes no opponent=");
    }
    if (fact == GN_MOVES && gn_is_shogi_source(source)) {
        return refuse_moves_of_shogi(self.scan.state, given[1]);
    }
    gn_fact_parser_init(&self.parser, source, (gn_fact)fact, self.scan.errors, self.scan.kernel);
    gn_codes_job_init(&self.job, &self.parser.base, self.scan.errors);
    gn_add_field(&self.job, gn_array_output(sizeof(int16_t)), NULL, 0);
    self.job.job.cost = fact == GN_MOVES ? 100 : 1;
    self.scan.job = &self.job.job;
    self.scan.refuse = refuse_fact;
    self.scan.has_coder = true;
    return run_scan(&self.scan, Py_NewRef(Py_None));
}

static void refuse_replayed_game(const Scan *scan, gn_reason reason, PyObject *value,
                                 const gn_cell *cell)
{
    if (reason == GN_NO_LAST_MOVE) { /* a game of another variant, which was not replayed */
        refuse_last_move(scan, reason, value);
    } else {
        refuse_game(scan, reason, value, cell);
    }
}

static PyObject *last_positions(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *name;
    Scan scan;
    const gn_ending *source;
    if (!PyArg_ParseTuple(args, "OO", &request, &name) || open_scan(&scan, module, request) < 0 ||
        as_source(scan.state, name, &source) < 0) {
        return NULL;
    }
    if (gn_is_shogi_source(source)) {
        return refuse_moves_of_shogi(scan.state, name);
    }
    gn_last_positions_job job;
    gn_init_last_positions_job(&job, scan.errors);
    scan.job = &job.job;
    scan.refuse = refuse_replayed_game;
    return run_scan(&scan, Py_NewRef(Py_None));
}

/* The words */

typedef struct {
    Scan scan;
    gn_endings_job job;
} WordScan;

static void refuse_word(const Scan *scan, gn_reason reason, PyObject *value,
                        const gn_cell *Py_UNUSED(cell))
{
    refuse_ending(scan->state, reason, value, ((const WordScan *)scan)->job.words.source);
}

static PyObject *ending_name(const void *statuses, Py_ssize_t i)
{
    return i < GN_STATUS_COUNT ? value_at(statuses, (int)i)
                               : text_at((const void *)gn_label_names, i - GN_STATUS_COUNT);
}

static PyObject *judge_words(WordScan *self, const Py_buffer *views)
{
    const State *state = self->scan.state;
    self->job.rows = self->scan.expected_rows;
    for (int fact = 0; fact < GN_FACT_COUNT; fact++) {
        Py_ssize_t rows = views[fact].len / (Py_ssize_t)sizeof(int16_t);
        if (views[fact].obj && rows != self->job.rows) {
            PyObject *length = PyLong_FromSsize_t(rows);
            if (length) {
                refuse(state, GN_INVALID_OPTION, "length", length,
                       "%s= has that many rows, and data has %zd", fact_names[fact],
                       self->scan.expected_rows);
            }
            Py_XDECREF(length);
            return NULL;
        }
        self->job.codes[fact] = views[fact].buf;
    }
    if (self->job.codes[GN_OPPONENT] && !gn_has_code_for_each_player(self->job.words.source)) {
        return PyErr_Format(PyExc_ValueError, "this source has no opponents");
    }
    gn_endings_job_init(&self->job, self->scan.library, self->scan.errors);
    self->scan.job = &self->job.job;
    self->scan.refuse = refuse_word;
    self->scan.has_coder = true;
    const Kind *statuses = &state->kinds[STATUS];
    PyObject *names = Py_BuildValue("ON(sss)", statuses->values,
                                    build_tuple(GN_LABEL_COUNT, ending_name, statuses), "first",
                                    "second", "draw");
    PyObject *result = run_scan(&self->scan, names);
    if (result && self->scan.driver.rows != self->job.rows) {
        Py_DECREF(result);
        return PyErr_Format(PyExc_RuntimeError,
                            "the column has not as many rows as its length said");
    }
    return result;
}

static PyObject *endings(PyObject *module, PyObject *args)
{
    PyObject *request;
    PyObject *name;
    Py_buffer views[GN_FACT_COUNT];
    if (!PyArg_ParseTuple(args, "OOz*z*z*", &request, &name, &views[0], &views[1], &views[2])) {
        return NULL;
    }
    WordScan self;
    const gn_ending *source;
    PyObject *result = NULL;
    if (open_scan(&self.scan, module, request) == 0 &&
        as_source(self.scan.state, name, &source) == 0) {
        gn_fact_parser_init(&self.job.words, source, GN_WORD, self.scan.errors, self.scan.kernel);
        result = judge_words(&self, views);
    }
    for (int fact = 0; fact < GN_FACT_COUNT; fact++) {
        PyBuffer_Release(&views[fact]);
    }
    return result;
}

static PyMethodDef functions[] = {
    {"ending_facts", ending_facts, METH_VARARGS,
     "ending_facts($module, request, source, name, /)\n--\n\nTurn a column of opponents, results or moves into codes."},
    {"last_positions", last_positions, METH_VARARGS,
     "last_positions($module, request, source, /)\n--\n\nReplay a column of games into the codes for their moves."},
    {"endings", endings, METH_VARARGS,
     "endings($module, request, source, opponent, result, moves, /)\n--\n\nRun the job for endings, beside those codes."},
    {NULL, NULL, 0, NULL},
};

int add_ending_columns(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
