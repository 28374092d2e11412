/* What all the set types share. A set is an immutable object that holds a gn_bits. */
#ifndef GAMENOTE_SET_H
#define GAMENOTE_SET_H

#include "python/values/value.h"

#include "core/base/bits.h"

/* A set refers to no object but its type, so the garbage collector does not track it. */
typedef struct {
    PyObject_HEAD
    gn_bits bits;
} Set;

/* Every value type whose vocabulary has a separator gets a set type. A SetSpec adds to one what is
 * particular to it. Any field may be NULL. A member of a table replaces a shared one of the same
 * name. */
typedef struct {
    const char *doc;
    bool lacks_complement; /* whether it has no operator ~ */
    PyMethodDef *methods;
    PyGetSetDef *attributes;
    PyMethodDef *class_functions;
} SetSpec;

extern const SetSpec tile_set_spec;
extern const SetSpec large_tile_set_spec;
extern const SetSpec coord_set_spec;

/* Creates the set type of a kind, and adds it to the module under the value type's name and "Set".
 */
int add_set_type(PyObject *module, Kind *kind, const SetSpec *spec);

static inline gn_bits bits_of(PyObject *set)
{
    return ((Set *)set)->bits;
}

static inline PyObject *new_set(PyTypeObject *type, gn_bits bits)
{
    Set *set = PyObject_New(Set, type);
    if (set) {
        set->bits = bits;
    }
    return (PyObject *)set;
}

/* Converts a set of this kind to its bits. If `object` is NULL, `out` keeps its default. */
static inline int as_bits(const Kind *kind, PyObject *object, const char *name, gn_bits *out)
{
    if (object && !Py_IS_TYPE(object, kind->set_type)) {
        return wrong_type(name, kind->set_type->tp_name, object);
    }
    *out = object ? bits_of(object) : *out;
    return 0;
}

static inline bool is_non_text_sequence(PyObject *object)
{
    return PySequence_Check(object) && !PyUnicode_Check(object) && !PyBytes_Check(object) &&
           !PyByteArray_Check(object);
}

/* Converts a value, its text or its pair of numbers to its index. Returns -1 with an exception. */
int as_member(const Kind *kind, PyObject *object, const char *name);

/* These are defined in set_reading.c. refuse_set raises the error for a `value` whose text is not a
 * set. The others are the constructor and the class functions. */
PyObject *refuse_set(const Kind *kind, PyObject *value, gn_text text, const gn_options *options);
PyObject *set_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames);
PyObject *set_parse(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames);
PyObject *set_from_mask(PyObject *type, PyObject *mask);
PyObject *set_from_bits(PyObject *type, PyObject *number);

#endif
