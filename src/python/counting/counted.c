/* The sequence methods that Deals and Layouts share. */
#include "counted.h"

int counted_bool(PyObject *self)
{
    return counted(self)->length != 0;
}

Py_ssize_t counted_length(PyObject *self)
{
    if ((uint64_t)counted(self)->length > (uint64_t)PY_SSIZE_T_MAX) {
        PyErr_SetString(PyExc_OverflowError,
                        "too many items for len() on a 32-bit build: use the attribute total");
        return -1;
    }
    return (Py_ssize_t)counted(self)->length;
}

PyObject *counted_total(PyObject *self, void *Py_UNUSED(closure))
{
    return PyLong_FromLongLong(counted(self)->length);
}

/* Returns map(self.__getitem__, range(start, stop, step)). */
static PyObject *iterate(PyObject *self, long long start, long long stop, int step)
{
    PyObject *item_at = PyObject_GetAttrString(self, "__getitem__");
    if (!item_at) {
        return NULL;
    }
    PyObject *numbers = PyObject_CallFunction((PyObject *)&PyRange_Type, "LLi", start, stop, step);
    if (!numbers) {
        Py_DECREF(item_at);
        return NULL;
    }
    PyObject *iterator =
        PyObject_CallFunctionObjArgs((PyObject *)&PyMap_Type, item_at, numbers, NULL);
    Py_DECREF(numbers);
    Py_DECREF(item_at);
    return iterator;
}

PyObject *counted_iter(PyObject *self)
{
    return iterate(self, 0, counted(self)->length, 1);
}

PyObject *counted_reversed(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return iterate(self, counted(self)->length - 1, -1, -1);
}

PyObject *counted_count(PyObject *self, PyObject *item)
{
    int is_there = PySequence_Contains(self, item);
    return is_there < 0 ? NULL : PyLong_FromLong(is_there);
}
