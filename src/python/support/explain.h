/* The error messages for a text or a number that a vocabulary refused. */
#ifndef GAMENOTE_EXPLAIN_H
#define GAMENOTE_EXPLAIN_H

#include "errors.h"

#include "core/endings/endings.h"

/* A text that was refused, and how it was being read. */
typedef struct {
    const Kind *kind;
    bool is_set;
    gn_text text;
    /* NULL if the call takes no options, like a constructor. It has then read strictly, and any
     * advice names the `parse` that takes them. */
    const gn_options *options;
} Refusal;

/* Returns a new str that says why the text was refused, and which options read it, if any do.
 * `bad_part` is the member at which a set was refused, or else the whole text. */
PyObject *explain_text(const Refusal *refusal, gn_reason reason, gn_text bad_part);

/* Raises a NotationError for a value that gn_read or gn_read_number refused, and returns NULL.
 * `options` is as in a Refusal. */
PyObject *refuse_reading(const Kind *kind, gn_reason reason, PyObject *value,
                         const gn_options *options);

/* Raises a NotationError for a source's word for an ending, and returns NULL. */
PyObject *refuse_ending(const State *state, gn_reason reason, PyObject *value,
                        const gn_ending *source);

/* Why the facts about a game's ending conflict, or NULL if the reason is no conflict. */
const char *explain_conflict(gn_reason reason);

#endif
