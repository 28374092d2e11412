/* Helpers for creating types, lists and tuples with CPython's API. */
#ifndef GAMENOTE_OBJECTS_H
#define GAMENOTE_OBJECTS_H

#include "state.h"

/* The flags of every type here but the exception. */
#define FINAL_TYPE (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE)

/* The `ml_meth` and `ml_flags` of a function that takes keywords. */
#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS

/* Creates a type, adds it to the module, and makes `constructor` the way to call it. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, vectorcallfunc constructor);

/* Returns a type's name without its module, such as "Pin" for gamenote.Pin. */
static inline const char *short_name(const PyTypeObject *type)
{
    return strrchr(type->tp_name, '.') + 1;
}

/* The tp_new of a type made by add_type. */
PyObject *new_by_vectorcall(PyTypeObject *type, PyObject *args, PyObject *kwargs);

/* The tp_dealloc of an object that owns nothing but its type. */
void free_object(PyObject *self);

/* Sets an attribute of a type while the module is being built. It steals `object`, which may be
 * NULL with an exception set. */
int set_class_attribute(PyTypeObject *type, const char *name, PyObject *object);

/* These add attributes and methods to a type that has already been created. Like
 * add_class_functions, they take NULL for none, and replace what has the same name. */
int add_attributes(PyTypeObject *type, PyGetSetDef *attributes);
int add_methods(PyTypeObject *type, PyMethodDef *methods);

/* Adds functions that are called on the class, and receive it as `self`. */
int add_class_functions(PyTypeObject *type, PyMethodDef *functions);

/* Adds functions to the module. Their __module__ is `public_module`, which must re-export them so
 * that help and pickle can find them. */
int add_functions(PyObject *module, const char *public_module, PyMethodDef *functions);

/* Makes item `i` of a list or a tuple. It returns a new reference, or NULL with an exception. */
typedef PyObject *(*ItemMaker)(const void *context, Py_ssize_t i);

/* Fills a new list or tuple of `count` empty slots. It steals `sequence`, which may be NULL. Making
 * an item may run any Python code, so the sequence is hidden from the garbage collector while it
 * has empty slots. This is inline so that `make` can be inlined too. */
static inline PyObject *fill_sequence(PyObject *sequence, Py_ssize_t count, ItemMaker make,
                                      const void *context)
{
    if (!sequence || count == 0) {
        return sequence;
    }
    PyObject_GC_UnTrack(sequence);
    PyObject **items = PySequence_Fast_ITEMS(sequence);
    Py_ssize_t made = 0;
    while (made < count && (items[made] = make(context, made))) {
        made++;
    }
    PyObject_GC_Track(sequence);
    if (made < count) {
        Py_CLEAR(sequence);
    }
    return sequence;
}

static inline PyObject *build_list(Py_ssize_t count, ItemMaker make, const void *context)
{
    return fill_sequence(PyList_New(count), count, make, context);
}

static inline PyObject *build_tuple(Py_ssize_t count, ItemMaker make, const void *context)
{
    return fill_sequence(PyTuple_New(count), count, make, context);
}

/* Item makers for an array of int, of double, of Py_ssize_t, and of NUL-terminated texts, which
 * they intern.
 */
static inline PyObject *int_at(const void *ints, Py_ssize_t i)
{
    return PyLong_FromLong(((const int *)ints)[i]);
}

static inline PyObject *float_at(const void *doubles, Py_ssize_t i)
{
    return PyFloat_FromDouble(((const double *)doubles)[i]);
}

static inline PyObject *size_at(const void *sizes, Py_ssize_t i)
{
    return PyLong_FromSsize_t(((const Py_ssize_t *)sizes)[i]);
}

static inline PyObject *text_at(const void *texts, Py_ssize_t i)
{
    return PyUnicode_InternFromString(((const char *const *)texts)[i]);
}

/* Sets an item of a dict, and steals `value`, which may be NULL with an exception set. After a
 * failure, the dict is released and NULL. */
static inline void put_item(PyObject **dict, PyObject *key, PyObject *value)
{
    if (!value || PyDict_SetItem(*dict, key, value) < 0) {
        Py_CLEAR(*dict);
    }
    Py_XDECREF(value);
}

/* These implement hashing, == and != for a type whose `key` returns a new tuple of everything that
 * is compared. */
Py_hash_t hash_by_key(PyObject *self, PyObject *(*key)(PyObject *));
PyObject *compare_by_key(PyObject *self, PyObject *other, int op, PyObject *(*key)(PyObject *));

/* Implements __reduce__ by a function of the module. A type that has such a loader may get a
 * stricter constructor, and still open its old pickles. It steals `arguments`, which may be NULL.
 */
PyObject *reduce_to_loader(PyObject *self, const char *loader, PyObject *arguments);

/* Imports a Python module and returns a new reference to one of its attributes. */
PyObject *import_attribute(const char *module_name, const char *name);

/* Imports a Python module and calls one of its functions. This is how a method is written in
 * Python, which cannot add methods to these immutable types itself. It steals `arguments`, which is
 * a tuple, or NULL with an exception set. */
PyObject *call_python_function(const char *module_name, const char *name, PyObject *arguments);

PyObject *call_drawing(PyObject *self, PyObject *unused);

#define DRAWING_METHOD                                                                             \
    {"_repr_svg_", call_drawing, METH_NOARGS,                                                      \
     "_repr_svg_($self, /)\n--\n\nA picture for notebooks."}

static inline PyObject *bool_object(bool truth)
{
    return Py_NewRef(truth ? Py_True : Py_False);
}

#endif
