/* What all the value types share. Every value is built at import, together with an object for each
 * of its attributes. So a constructor only looks a value up, and reading an attribute only loads a
 * pointer. */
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

/* Describes one value type. The list in core/tokens/vocabularies.h pairs it with its vocabulary. */
struct ValueSpec {
    const char *name; /* "gamenote.Pin" */
    const char *doc;
    vectorcallfunc constructor; /* NULL if the type is made only from its text */
    Attribute attributes[ATTRIBUTES_MAX];
    PyObject *(*attribute_values)(const Kind *kind,
                                  int index); /* a tuple, in the order of `attributes` */
    const char *fields; /* the attributes that columns.fields gives, with spaces between them */
    /* Makes a value of two numbers, which are its first two attributes. A set then takes pairs as
     * members, and the repr and match patterns show the pair. It is NULL for any other type. */
    PyObject *(*from_pair)(const Kind *kind, PyObject *const *pair);
    PyMethodDef *methods;         /* may be NULL */
    PyMethodDef *class_functions; /* may be NULL */
};

#define DECLARE_VALUE_SPEC(constant, vocabulary, description) extern const ValueSpec description;
GN_FOR_EACH_VALUE_TYPE(DECLARE_VALUE_SPEC)

/* Returns the canonical text of a value as a new interned str. It is an ItemMaker. */
PyObject *canonical_text(const void *kind, Py_ssize_t index);

static inline int index_of(PyObject *value)
{
    return ((Value *)value)->index;
}

/* Returns the kind of a value type or a set type. Asking the interpreter for the module's state
 * would cost a third of a constructor call. Instead, each of these types has its kind's
 * `empty_getset` as its tp_getset. That table declares nothing, and as the first field it has the
 * address of the Kind. This relies on CPython keeping the pointer that it was given, which
 * add_type_of_kind checks at import. */
static inline const Kind *kind_of_type(PyObject *type)
{
    return (const Kind *)((PyTypeObject *)type)->tp_getset;
}

/* Like add_type, for a type whose Py_tp_getset slot is `&kind->empty_getset`. It raises SystemError
 * if kind_of_type would not find the kind. */
PyTypeObject *add_type_of_kind(PyObject *module, const Kind *kind, PyType_Spec *spec,
                               vectorcallfunc constructor);

/* Returns the kind of a value or a set. */
static inline const Kind *kind_of(PyObject *object)
{
    return kind_of_type((PyObject *)Py_TYPE(object));
}

/* Returns the index of a value of this kind, or -1 with a TypeError for any other object. */
static inline int as_index(const Kind *kind, PyObject *object, const char *name)
{
    if (!Py_IS_TYPE(object, kind->type)) {
        wrong_type(name, kind->type->tp_name, object);
        return -1;
    }
    return index_of(object);
}

/* Like as_index, but also accepts a str in the exact notation. */
int as_index_or_text(const Kind *kind, PyObject *object, const char *name);

/* Returns the index that a str in the exact notation names. Any other object gives a negative
 * number and no exception. */
static inline int exact_index(int (*parse)(gn_text), PyObject *object)
{
    gn_text text;
    return borrow_ascii(object, &text) ? parse(text) : -1;
}

/* Returns the index that a str names, or -1 with an exception. `options` is NULL for a call that
 * takes none, and reading is then strict. */
int read_index(const Kind *kind, PyObject *text, const gn_options *options);

PyObject *read_value(const Kind *kind, PyObject *text, const gn_options *options);

/* The fast path for a call whose only argument is a plain str in the exact notation. For any other
 * call it returns NULL with no exception. `parse` is the vocabulary's own function, passed
 * separately so that the compiler can inline it. */
static inline PyObject *try_exact_text(const Kind *kind, int (*parse)(gn_text),
                                       PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    gn_text text;
    int index =
        GN_LIKELY(nargs == 1 && !kwnames) && borrow_plain_ascii(args[0], &text) ? parse(text) : -1;
    return GN_LIKELY(index >= 0) ? value_at(kind, index) : NULL;
}

/* The constructor's general path for a call that gives a text, by position or as text=. */
PyObject *construct_from_text(const Kind *kind, PyObject *const *args, Py_ssize_t nargs,
                              PyObject *kwnames);

/* Returns the value at an index that the user gave, after checking its range. `given` is the user's
 * object, for the error message. */
PyObject *checked_value_at(const Kind *kind, int64_t index, PyObject *given);

/* Returns the value that an integer names under a numbering. */
PyObject *read_numbered(const Kind *kind, PyObject *number, const char *name,
                        const gn_numbering *numbering);

/* Unpacks the arguments of a `parse` method: the text, strict=, letter= if the kind has labels, and
 * numbers= if `takes_numbers` is set. */
int unpack_parse(const Kind *kind, bool takes_numbers, PyObject *const *args, Py_ssize_t nargs,
                 PyObject *kwnames, PyObject **text, gn_options *options);

/* Unpacks the letter= argument of a `label` method. */
int unpack_letter(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames,
                  gn_letter *out);

PyObject *parse_value(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);

/* These implement the class function `parse`, and any method that returns str(self). A type
 * lists them to give them a docstring of its own. */
PyObject *value_parse(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *value_text(PyObject *self, PyObject *unused);

#endif
