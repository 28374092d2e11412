#include "inference.h"

#include "python/values/value.h"

#include "core/chess/setup.h"

typedef struct {
    const Kind *pins;
    gn_terminals *terminals;
} TerminalReader;

static int take_terminal(void *context, PyObject *token)
{
    const TerminalReader *reader = context;
    int pin = as_index_or_text(reader->pins, token, "each of terminal");
    if (pin < 0) {
        return -1;
    }
    gn_add_terminal(reader->terminals, pin);
    return 0;
}

static PyObject *refuse_missing_terminal(const State *state, const gn_dialect *dialect)
{
    return refuse(state, GN_INVALID_OPTION, "terminal", Py_None,
                  "'%s' does not mark terminal pieces: list their tokens, as in terminal=['K'], or "
                  "give rules='chess'",
                  dialect->name);
}

int as_inference(const State *state, PyObject *terminal, PyObject *rules, const gn_dialect *dialect,
                 gn_inference *out)
{
    static const char *const games[] = {"chess", NULL};
    bool has_terminal = terminal && terminal != Py_None;
    if (rules && rules != Py_None) {
        int game;
        if (as_choice(state, rules, "rules", games, GN_INVALID_OPTION, &game) < 0) {
            return -1;
        }
        if (has_terminal) {
            refuse(state, GN_INVALID_OPTION, "terminal", terminal,
                   "the rules already say which pieces are terminal: give terminal or rules, not "
                   "both");
            return -1;
        }
        *out = (gn_inference){.method = GN_BY_CHESS_RULES};
        return 0;
    }
    if (has_terminal) {
        *out = (gn_inference){.method = GN_BY_LISTED_TERMINALS};
        TerminalReader reader = {&state->kinds[PIN], &out->terminals};
        return for_each(terminal, "terminal", take_terminal, &reader) < 0 ? -1 : 0;
    }
    if (!dialect->has_terminal_marker) {
        refuse_missing_terminal(state, dialect);
        return -1;
    }
    *out = (gn_inference){.method = GN_BY_MARKED_TERMINALS};
    return 0;
}

PyObject *refuse_inference(const State *state, gn_reason reason, PyObject *value,
                           const gn_position *position)
{
    const char *noun = position->dialect->name;
    if (reason == GN_INVALID_OPTION) {
        return refuse_missing_terminal(state, position->dialect);
    }
    if (reason == GN_NO_TURN) {
        return refuse(state, reason, noun, value, "turn: rules='chess' needs to know who moves");
    }
    const char *cause = gn_why_not_chess(position); /* NULL if another thread changed the cell */
    return refuse(state, reason, noun, value, "rules='chess' does not apply, since %s",
                  cause ? cause : "it is not chess");
}
