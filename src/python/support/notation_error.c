/* Defines NotationError and NotationWarning. The error's attributes are kept in the instance's
 * dictionary, because BaseException pickles and copies that. */
#include "objects.h"

#define BASE ((PyTypeObject *)PyExc_ValueError)

/* The row is added here, not to `args`, because a caller that reads a column in parts knows the
 * true row only afterwards. */
static PyObject *error_str(PyObject *self)
{
    PyObject *message = BASE->tp_str(self);
    if (!message) {
        return NULL;
    }
    PyObject *row = PyObject_GetAttrString(self, "row");
    if (!row) {
        Py_DECREF(message);
        return NULL;
    }
    if (row != Py_None) {
        Py_SETREF(message, PyUnicode_FromFormat("row %S: %U", row, message));
    }
    Py_DECREF(row);
    return message;
}

static int error_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    return BASE->tp_traverse(self, visit, arg);
}

static int error_clear(PyObject *self)
{
    return BASE->tp_clear(self);
}

static PyType_Slot slots[] = {
    {Py_tp_doc, "NotationError(*args)\n--\n\n"
                "A value that the notation does not allow.\n\n"
                "value is what was refused, and reason a stable snake_case name for why.\n"
                "row is the 0-based position in a column, and None anywhere else."},
    {Py_tp_str, error_str},
    {Py_tp_traverse, error_traverse},
    {Py_tp_clear, error_clear},
    {0, NULL},
};

static PyType_Slot warning_slots[] = {
    {Py_tp_doc,
     "NotationWarning(*args)\n--\n\nA text that was read, but that may well mean something else."},
    {Py_tp_traverse, error_traverse},
    {Py_tp_clear, error_clear},
    {0, NULL},
};

#define FLAGS                                                                                      \
    (Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC | Py_TPFLAGS_IMMUTABLETYPE)

static PyType_Spec spec = {"gamenote.NotationError", 0, 0, FLAGS, slots};
static PyType_Spec warning_spec = {"gamenote.NotationWarning", 0, 0, FLAGS, warning_slots};

int add_notation_error(PyObject *module)
{
    State *state = PyModule_GetState(module);
    PyTypeObject *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, &spec, PyExc_ValueError);
    state->notation_error = type;
    if (!type || set_class_attribute(type, "value", Py_NewRef(Py_None)) < 0 ||
        set_class_attribute(type, "reason", PyUnicode_FromString("")) < 0 ||
        set_class_attribute(type, "row", Py_NewRef(Py_None)) < 0) {
        return -1;
    }
    state->notation_warning = PyType_FromModuleAndSpec(module, &warning_spec, PyExc_UserWarning);
    if (!state->notation_warning ||
        PyModule_AddObjectRef(module, "NotationWarning", state->notation_warning) < 0) {
        return -1;
    }
    return PyModule_AddType(module, type);
}
