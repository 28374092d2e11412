#include "game_errors.h"

#include "python/support/errors.h"

#include "core/columns/jobs/game_job.h"

static const char *expected_text(int reason)
{
    if (reason == GN_INVALID_POSITION) {
        return "its start must be the text of a FEN";
    }
    return reason == GN_UNSUPPORTED_VARIANT ? "its Variant must be a text" : "expected a text";
}

void refuse_game(const Scan *scan, gn_reason reason, PyObject *value, const gn_cell *cell)
{
    gn_game_source source;
    if (gn_game_source_of(scan->job, cell, scan->bad_row, &source) != 0) {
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
