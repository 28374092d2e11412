/* From Python arguments to C. Functions that return int give 0, or -1 with an exception set. */
#ifndef GAMENOTE_ARGUMENTS_H
#define GAMENOTE_ARGUMENTS_H

#include "errors.h"
#include "utf8.h"

#include "core/endings/endings.h"

enum {
    PARAMETERS_MAX = 9
};

typedef struct {
    const char *function;
    int required;   /* how many of the first parameters have no default */
    int positional; /* how many may be given by position */
    const char *names[PARAMETERS_MAX + 1];
} Signature;

int unpack_keywords(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                    PyObject *kwnames, PyObject **out);

/* Puts a borrowed reference to each argument in `out`, which starts as NULL for every name. */
static inline int unpack(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                         PyObject *kwnames, PyObject **out)
{
    if (kwnames || nargs < signature->required || nargs > signature->positional) {
        return unpack_keywords(signature, args, nargs, kwnames, out);
    }
    for (int i = 0; i < signature->positional; i++) {
        out[i] = i < signature->required || i < nargs ? args[i] : NULL;
    }
    return 0;
}

/* Whether a call has exactly one argument, and does not give it the name of one of two others. */
bool is_single_argument(const Signature *pair, Py_ssize_t nargs, PyObject *kwnames);

int as_any_integer(PyObject *object, const char *name, int64_t *out);

/* Takes anything with __index__ but a bool. Past 64 bits it gives INT64_MIN or INT64_MAX, which
 * every range check refuses. */
static inline int as_integer(PyObject *object, const char *name, int64_t *out)
{
    *out = small_integer(object);
    return *out >= 0 ? 0 : as_any_integer(object, name, out);
}

/* The same objects, as a new reference to an int of any size. */
PyObject *as_exact_integer(PyObject *object, const char *name);

/* An index into a sequence, counted from the end if negative; IndexError if there is none. */
int as_sequence_index(PyObject *object, int64_t length, int64_t *out);

/* A face of a domino. */
int as_face(const State *state, PyObject *object, int *out);

/* Calls `visit` on each item until it fails. A str is refused: its characters are never meant. */
int for_each(PyObject *iterable, const char *name, int (*visit)(void *, PyObject *), void *context);

bool is_mapping(PyObject *object);

/* New references to the two items of an iterable, or two NULLs. */
int as_pair(PyObject *object, const char *name, PyObject *out[2]);

/* for_each, on the items of a mapping; and on those, or the pairs of any other iterable. */
typedef int (*PairVisitor)(void *context, PyObject *key, PyObject *value);
int for_each_item(PyObject *mapping, const char *name, PairVisitor visit, void *context);
int for_each_pair(PyObject *pairs, const char *name, const char *item_name, PairVisitor visit,
                  void *context);

/* A new tuple of the items, but of no more than `most + 1`: the iterable may be endless. */
PyObject *few_items(PyObject *iterable, const char *name, Py_ssize_t most);

/* Takes a bool, Python's or NumPy's. NULL leaves `out` at its default. */
int as_flag(PyObject *object, const char *name, bool *out);

/* The place of a string among `choices`, which end with NULL; anything else raises `reason`. */
int as_choice(const State *state, PyObject *object, const char *name, const char *const *choices,
              gn_reason reason, int *out);

/* The letter= option. NULL and None give GN_LETTER_UNKNOWN. */
int as_letter(const State *state, PyObject *object, gn_letter *out);

/* The numbers= option. NULL and None leave `out` at its default. */
int as_numbering(const Kind *kind, PyObject *object, const gn_numbering **out);

/* Raises that the kind takes no such option. */
int refuse_option(const Kind *kind, const char *option, PyObject *value);

/* The name of a source of endings. */
int as_source(const State *state, PyObject *object, const gn_ending **out);

#endif
