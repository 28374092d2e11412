/* Converts Python arguments to C values. Functions that return int give 0, or -1 with an exception
 * set. A parameter called `name` is what an error message calls the argument. */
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

/* The slow path of `unpack`, which handles keywords and raises the errors. */
int unpack_keywords(const Signature *signature, PyObject *const *args, Py_ssize_t nargs,
                    PyObject *kwnames, PyObject **out);

/* Puts a borrowed reference to each argument in `out`, in the order of the signature's names. The
 * caller fills `out` with NULL first, and an argument that was not given stays NULL. */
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

/* For functions that take either one argument or the two in `pair`. Returns whether the call has
 * exactly one argument, and that is not a keyword from `pair`. */
bool is_single_argument(const Signature *pair, Py_ssize_t nargs, PyObject *kwnames);

/* The slow path of as_integer. */
int as_any_integer(PyObject *object, const char *name, int64_t *out);

/* Converts any object with __index__, except a bool. A number beyond 64 bits becomes INT64_MIN or
 * INT64_MAX, which every range check refuses. */
static inline int as_integer(PyObject *object, const char *name, int64_t *out)
{
    *out = small_integer(object);
    return *out >= 0 ? 0 : as_any_integer(object, name, out);
}

/* Accepts the same objects as as_integer, and returns a new reference to an int of any size. */
PyObject *as_exact_integer(PyObject *object, const char *name);

/* Converts an index into a sequence. A negative one counts from the end, and one that is out of
 * range raises IndexError. */
int as_sequence_index(PyObject *object, int64_t length, int64_t *out);

/* Calls `visit` on each item, and stops if it fails. A str is refused, because a caller never means
 * its separate characters. */
int for_each(PyObject *iterable, const char *name, int (*visit)(void *, PyObject *), void *context);

bool is_mapping(PyObject *object);

/* Writes new references to the two items of an iterable. On failure it writes two NULLs. */
int as_pair(PyObject *object, const char *name, PyObject *out[2]);

/* Like for_each, for keys and values. for_each_item accepts only a mapping, while for_each_pair
 * also accepts any iterable of pairs. */
typedef int (*PairVisitor)(void *context, PyObject *key, PyObject *value);
int for_each_item(PyObject *mapping, const char *name, PairVisitor visit, void *context);
int for_each_pair(PyObject *pairs, const char *name, const char *item_name, PairVisitor visit,
                  void *context);

/* Returns a new tuple of the items. It stops after `most + 1` of them, so that the caller can tell
 * that there are too many even if the iterable is endless. */
PyObject *few_items(PyObject *iterable, const char *name, Py_ssize_t most);

/* Converts Python's or NumPy's bool. If `object` is NULL, `out` keeps its default. */
int as_flag(PyObject *object, const char *name, bool *out);

/* Finds the index of a str among `choices`, which end with NULL. Any other str raises a
 * NotationError with `reason`. */
int as_choice(const State *state, PyObject *object, const char *name, const char *const *choices,
              gn_reason reason, int *out);

/* Converts the letter= option. NULL and None give GN_LETTER_UNKNOWN. */
int as_letter(const State *state, PyObject *object, gn_letter *out);

/* Converts the numbers= option. For NULL and None, `out` keeps its default. */
int as_numbering(const Kind *kind, PyObject *object, const gn_numbering **out);

/* Raises a NotationError which says that this kind does not take the option. */
int refuse_option(const Kind *kind, const char *option, PyObject *value);

/* Converts the name of a source of endings, such as "lichess", to its first row in the table. */
int as_source(const State *state, PyObject *object, const gn_ending **out);

#endif
