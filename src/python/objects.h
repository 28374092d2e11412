/* Making types and containers: the CPython chores that every file shares. */
#ifndef GAMENOTE_OBJECTS_H
#define GAMENOTE_OBJECTS_H

#include "module.h"

/* The flags of every type here but the exception. */
#define FINAL_TYPE (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE)

/* The `ml_meth` and `ml_flags` of a function that takes keywords. */
#define WITH_KEYWORDS(function)                                                                    \
    (PyCFunction)(void (*)(void))(function), METH_FASTCALL | METH_KEYWORDS

/* Creates a type, adds it to the module, and makes `constructor` the way to call it. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, vectorcallfunc constructor);

/* "Pin" for gamenote.Pin. */
static inline const char *short_name(const PyTypeObject *type)
{
    return strrchr(type->tp_name, '.') + 1;
}

/* The tp_new of a type made by add_type. */
PyObject *new_by_vectorcall(PyTypeObject *type, PyObject *args, PyObject *kwargs);

/* The tp_dealloc of an object that owns nothing but its type. */
void free_object(PyObject *self);

/* Steals `object`, which may be NULL with an error set. For use while the module is built. */
int set_class_attribute(PyTypeObject *type, const char *name, PyObject *object);

/* Adds methods besides those of the type's own table. */
int add_methods(PyTypeObject *type, PyMethodDef *methods);

/* Adds functions that are called on the class, and receive it as `self`. */
int add_class_functions(PyTypeObject *type, PyMethodDef *functions);

/* Adds functions to the module. Help and pickle find them in `home`, which re-exports them. */
int add_functions(PyObject *module, const char *home, PyMethodDef *functions);

/* A list of `count` objects made by `item(context, i)`, which returns a new reference or NULL. */
PyObject *build_list(Py_ssize_t count, PyObject *(*item)(const void *, Py_ssize_t),
                     const void *context);

/* Steals `list`, which may be NULL with an error set. */
PyObject *as_tuple(PyObject *list);

/* Sets the exception that is being raised aside, and raises it again. Both take NULL for none. */
PyObject *take_exception(void);
void restore_exception(PyObject *error);

#endif
