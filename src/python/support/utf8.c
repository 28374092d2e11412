/* The conversions between str and gn_text that need a copy. */
#include "utf8.h"

#include "errors.h"

int utf8_open_at_most(PyObject *object, const char *name, Py_ssize_t limit, Utf8 *out)
{
    out->copy = NULL;
    if (borrow_ascii(object, &out->text)) {
        return 0;
    }
    if (!PyUnicode_Check(object)) {
        return wrong_type(name, "a str", object);
    }
    bool is_long = PyUnicode_GetLength(object) > limit;
    PyObject *head = is_long ? PyUnicode_Substring(object, 0, limit) : Py_NewRef(object);
    out->copy = head ? PyUnicode_AsEncodedString(head, "utf-8", "surrogatepass") : NULL;
    Py_XDECREF(head);
    if (!out->copy) {
        return -1;
    }
    out->text = gn_text_of(PyBytes_AS_STRING(out->copy), (size_t)PyBytes_GET_SIZE(out->copy));
    return 0;
}

PyObject *text_object(gn_text text)
{
    Py_ssize_t size = (Py_ssize_t)gn_size(text);
    PyObject *decoded = PyUnicode_DecodeUTF8(text.at, size, "surrogatepass");
    if (decoded || !PyErr_ExceptionMatches(PyExc_UnicodeDecodeError)) {
        return decoded;
    }
    PyErr_Clear();
    return PyBytes_FromStringAndSize(text.at, size);
}
