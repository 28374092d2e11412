/* The methods that pydantic and sqlite3 look for. The schemas are built in
 * gamenote/_pydantic.py. */
#include "hooks.h"

static PyObject *call_schema(const char *function, PyObject *type, PyObject *args)
{
    PyObject *subject;
    PyObject *handler;
    if (!PyArg_UnpackTuple(args, function, 2, 2, &subject, &handler)) {
        return NULL;
    }
    return call_python_function("gamenote._pydantic", function,
                                PyTuple_Pack(3, type, subject, handler));
}

static PyObject *core_schema(PyObject *type, PyObject *args)
{
    return call_schema("core_schema", type, args);
}

static PyObject *json_schema(PyObject *type, PyObject *args)
{
    return call_schema("json_schema", type, args);
}

/* Other database drivers call __conform__ too, but cannot use a plain str. They get None. */
static PyObject *conform(PyObject *self, PyObject *protocol)
{
    bool is_sqlite = PyType_Check(protocol) &&
                     strcmp(((PyTypeObject *)protocol)->tp_name, "sqlite3.PrepareProtocol") == 0;
    return is_sqlite ? PyObject_Str(self) : Py_NewRef(Py_None);
}

static PyMethodDef class_functions[] = {
    {"__get_pydantic_core_schema__", core_schema, METH_VARARGS,
     "__get_pydantic_core_schema__($type, source, handler, /)\n--\n\nHow pydantic reads and writes it."},
    {"__get_pydantic_json_schema__", json_schema, METH_VARARGS,
     "__get_pydantic_json_schema__($type, schema, handler, /)\n--\n\nIts JSON schema, for pydantic."},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef methods[] = {
    {"__conform__", conform, METH_O,
     "__conform__($self, protocol, /)\n--\n\nThe canonical text, for sqlite3 to bind."},
    {NULL, NULL, 0, NULL},
};

int add_hooks(PyTypeObject *type, bool is_stored_as_text)
{
    if (is_stored_as_text && add_methods(type, methods) < 0) {
        return -1;
    }
    return add_class_functions(type, class_functions);
}
