#include "game_scan.h"

#include "python/positions/position.h"
#include "python/support/errors.h"

#include "core/columns/jobs/game_job.h"

static const char *expected_text(int reason)
{
    if (reason == GN_INVALID_POSITION) {
        return "its start must be the text of a FEN";
    }
    return reason == GN_UNSUPPORTED_VARIANT ? "its Variant must be a text" : "expected a text";
}

void refuse_game(const Scan *scan, const BadRow *row)
{
    gn_reason reason = row->fault.reason;
    PyObject *value = row->value;
    gn_game_source source;
    if (gn_game_source_of(row->cells, &source) != 0) {
        refuse(scan->state, reason, "game", value, "%s", expected_text(reason));
        return;
    }
    gn_position_buffer *scratch = PyMem_Malloc(sizeof *scratch);
    if (!scratch) {
        PyErr_NoMemory();
        return;
    }
    char message[GN_GAME_MESSAGE_MAX];
    gn_init_position_buffer(scratch);
    gn_explain_game(source, scratch, message);
    PyMem_Free(scratch);
    const char *advice =
        reason == GN_UNSUPPORTED_VARIANT ? ". errors=\"coerce\" passes over such games" : "";
    refuse(scan->state, reason, "game", value, "%s%s", message, advice);
}

PyObject *run_game_scan(Scan *scan, gn_job *job, PyObject *about)
{
    scan->job = job;
    scan->refuse = scan->refuse ? scan->refuse : refuse_game;
    scan->value_type = scan->state->position;
    scan->value_input = GN_FEN_INPUT;
    scan->value_offset = offsetof(Position, position);
    return run_scan(scan, about);
}
