/* Helpers for creating types, adding to them, and calling the package's Python modules. */
#include "objects.h"

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec, vectorcallfunc constructor)
{
    PyTypeObject *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, spec, NULL);
    if (!type || PyModule_AddType(module, type) < 0) {
        Py_XDECREF(type);
        return NULL;
    }
    type->tp_vectorcall = constructor; /* it has no slot before 3.14 */
    return type;
}

PyObject *new_by_vectorcall(PyTypeObject *type, PyObject *args, PyObject *kwargs)
{
    return PyVectorcall_Call((PyObject *)type, args, kwargs);
}

void free_object(PyObject *self)
{
    PyTypeObject *type = Py_TYPE(self);
    type->tp_free(self);
    Py_DECREF(type);
}

int set_class_attribute(PyTypeObject *type, const char *name, PyObject *object)
{
    int status = object ? PyDict_SetItemString(type->tp_dict, name, object) : -1;
    Py_XDECREF(object);
    PyType_Modified(type);
    return status;
}

int add_methods(PyTypeObject *type, PyMethodDef *methods)
{
    for (; methods && methods->ml_name; methods++) {
        if (set_class_attribute(type, methods->ml_name, PyDescr_NewMethod(type, methods)) < 0) {
            return -1;
        }
    }
    return 0;
}

int add_attributes(PyTypeObject *type, PyGetSetDef *attributes)
{
    for (; attributes && attributes->name; attributes++) {
        if (set_class_attribute(type, attributes->name, PyDescr_NewGetSet(type, attributes)) < 0) {
            return -1;
        }
    }
    return 0;
}

/* These are stored as functions already bound to the class. METH_CLASS and METH_STATIC would add a
 * descriptor, which the interpreter cannot specialise and which costs more than the call itself.
 * The types cannot be subclassed, so the bound class is always the right one. */
int add_class_functions(PyTypeObject *type, PyMethodDef *functions)
{
    for (; functions && functions->ml_name; functions++) {
        if (set_class_attribute(type, functions->ml_name,
                                PyCFunction_New(functions, (PyObject *)type)) < 0) {
            return -1;
        }
    }
    return 0;
}

int add_functions(PyObject *module, const char *public_module, PyMethodDef *functions)
{
    PyObject *name = PyUnicode_FromString(public_module);
    int status = name ? 0 : -1;
    for (; status == 0 && functions->ml_name; functions++) {
        PyObject *function = PyCFunction_NewEx(functions, module, name);
        status = PyModule_AddObjectRef(module, functions->ml_name, function);
        Py_XDECREF(function);
    }
    Py_XDECREF(name);
    return status;
}

Py_hash_t hash_by_key(PyObject *self, PyObject *(*key)(PyObject *))
{
    PyObject *mine = key(self);
    Py_hash_t hash = mine ? PyObject_Hash(mine) : -1;
    Py_XDECREF(mine);
    return hash;
}

PyObject *compare_by_key(PyObject *self, PyObject *other, int op, PyObject *(*key)(PyObject *))
{
    if (!Py_IS_TYPE(other, Py_TYPE(self)) || (op != Py_EQ && op != Py_NE)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *mine = key(self);
    if (!mine) {
        return NULL;
    }
    PyObject *theirs = key(other);
    if (!theirs) {
        Py_DECREF(mine);
        return NULL;
    }
    PyObject *result = PyObject_RichCompare(mine, theirs, op);
    Py_DECREF(theirs);
    Py_DECREF(mine);
    return result;
}

PyObject *reduce_to_loader(PyObject *self, const char *loader, PyObject *arguments)
{
    if (!arguments) {
        return NULL;
    }
    PyObject *module = PyType_GetModule(Py_TYPE(self));
    return Py_BuildValue("NN", module ? PyObject_GetAttrString(module, loader) : NULL, arguments);
}

PyObject *import_attribute(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    if (!module) {
        return NULL;
    }
    PyObject *attribute = PyObject_GetAttrString(module, name);
    Py_DECREF(module);
    return attribute;
}

PyObject *call_python_function(const char *module_name, const char *name, PyObject *arguments)
{
    if (!arguments) {
        return NULL;
    }
    PyObject *function = import_attribute(module_name, name);
    if (!function) {
        Py_DECREF(arguments);
        return NULL;
    }
    PyObject *result = PyObject_Call(function, arguments, NULL);
    Py_DECREF(function);
    Py_DECREF(arguments);
    return result;
}

PyObject *call_drawing(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return call_python_function("gamenote._drawing", "draw", PyTuple_Pack(1, self));
}
