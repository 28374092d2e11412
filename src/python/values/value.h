/* The one mechanism behind Pin, Tile and Coord: every value is built at import, with its
 * attributes as ready objects, so that constructing is a look-up and reading is a load. */
#ifndef GAMENOTE_VALUE_H
#define GAMENOTE_VALUE_H

#include "python/support/arguments.h"
#include "python/support/explain.h"
#include "python/support/objects.h"

enum {
    ATTRIBUTES_MAX = 11
};

typedef struct {
    PyObject_HEAD
    int index;
    PyObject *text;
    PyObject *number; /* `index` as an object */
    PyObject *attributes[ATTRIBUTES_MAX];
} Value;

typedef struct {
    const char *name;
    const char *doc;
} Attribute;

/* What one type adds to the mechanism. */
typedef struct {
    const char *name; /* "gamenote.Pin" */
    const char *doc;
    const gn_vocabulary *vocabulary;
    vectorcallfunc constructor;
    Attribute attributes[ATTRIBUTES_MAX];
    PyObject *(*attribute_values)(int index); /* a tuple, in the order of `attributes` */
    bool is_pair; /* the repr and match patterns use the first two attributes, not the text */
    PyMethodDef *methods;
    PyMethodDef *class_functions;
} ValueSpec;

int add_value_type(PyObject *module, int kind_index, const ValueSpec *spec);

/* The canonical text of a value, as a new interned str. */
PyObject *canonical_text(const void *kind, Py_ssize_t index);

static inline int index_of(PyObject *value)
{
    return ((Value *)value)->index;
}

/* The kind of a value type or a set type. Asking the interpreter for the module's state would cost
 * a third of a constructor call, so each type is given its kind's `anchor` as its table of getsets:
 * it declares none, and its address is the kind's. */
static inline const Kind *kind_of_type(PyObject *type)
{
    return (const Kind *)((PyTypeObject *)type)->tp_getset;
}

/* The kind of a value or a set. */
static inline const Kind *kind_of(PyObject *object)
{
    return kind_of_type((PyObject *)Py_TYPE(object));
}

/* The index of a value of this kind; -1 with a TypeError for any other object. */
static inline int as_index(const Kind *kind, PyObject *object, const char *name)
{
    if (!Py_IS_TYPE(object, kind->type)) {
        wrong_type(name, kind->type->tp_name, object);
        return -1;
    }
    return index_of(object);
}

/* The same, but the exact text of a value will do. */
int as_index_or_text(const Kind *kind, PyObject *object, const char *name);

/* The index that a str in the exact notation names; negative, with no exception, otherwise. */
static inline int exact_index(int (*parse)(gn_text), PyObject *object)
{
    gn_text text;
    return borrow_ascii(object, &text) ? parse(text) : -1;
}

/* The index that a str names; -1 with an exception otherwise. NULL options are the strict ones. */
int read_index(const Kind *kind, PyObject *text, const gn_options *options);

PyObject *read_value(const Kind *kind, PyObject *text, const gn_options *options);

/* The common call, with one plain str that is valid, made without leaving the caller: NULL, with no
 * exception, for any other. `parse` is the kind's own, named so that the compiler can inline it. */
static inline PyObject *try_exact_text(const Kind *kind, int (*parse)(gn_text),
                                       PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    gn_text text;
    int index =
        GN_LIKELY(nargs == 1 && !kwnames) && borrow_plain_ascii(args[0], &text) ? parse(text) : -1;
    return GN_LIKELY(index >= 0) ? value_at(kind, index) : NULL;
}

/* The value at an index that came from the user, as the object `given`. */
PyObject *checked_value_at(const Kind *kind, int64_t index, PyObject *given);

/* The value that an integer names under a numbering. */
PyObject *read_numbered(const Kind *kind, PyObject *number, const char *name,
                        const gn_numbering *numbering);

/* Unpacks the arguments of any `parse`: the text, strict=, letter= if the kind has labels, and
 * perhaps numbers=. */
int unpack_parse(const Kind *kind, bool takes_numbers, PyObject *const *args, Py_ssize_t nargs,
                 PyObject *kwnames, PyObject **text, gn_options *options);

/* Unpacks the argument of any `label`. */
int unpack_letter(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames,
                  gn_letter *out);

PyObject *parse_value(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);

/* `parse` as a class function, and `str` as a method. Each type gives them its own docstring. */
PyObject *value_parse(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *value_text(PyObject *self, PyObject *unused);

#endif
