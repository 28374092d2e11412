/* Builds a value type from its ValueSpec, and implements the methods that all value types share. */
#include "value.h"

#include "python/support/hooks.h"

/* Reading */

int read_index(const Kind *kind, PyObject *text, const gn_options *options)
{
    static const gn_options strict = {.strict = true};
    Utf8 utf8;
    if (utf8_open(text, "text", &utf8) < 0) {
        return -1;
    }
    int code = gn_read(kind->vocabulary, utf8.text, options ? options : &strict);
    utf8_close(&utf8);
    if (code < 0) {
        refuse_reading(kind, code, text, options);
        return -1;
    }
    return code;
}

int as_index_or_text(const Kind *kind, PyObject *object, const char *name)
{
    if (Py_IS_TYPE(object, kind->type)) {
        return index_of(object);
    }
    if (PyUnicode_Check(object)) {
        return read_index(kind, object, NULL);
    }
    char expected[64];
    PyOS_snprintf(expected, sizeof expected, "%s or its text", kind->type->tp_name);
    return wrong_type(name, expected, object);
}

PyObject *read_value(const Kind *kind, PyObject *text, const gn_options *options)
{
    int index = read_index(kind, text, options);
    return index < 0 ? NULL : value_at(kind, index);
}

PyObject *construct_from_text(const Kind *kind, PyObject *const *args, Py_ssize_t nargs,
                              PyObject *kwnames)
{
    const Signature signature = {short_name(kind->type), 1, 1, {"text"}};
    PyObject *text = NULL;
    if (unpack(&signature, args, nargs, kwnames, &text) < 0) {
        return NULL;
    }
    return read_value(kind, text, NULL);
}

PyObject *checked_value_at(const Kind *kind, int64_t index, PyObject *given)
{
    int count = kind->vocabulary->count;
    if (index < 0 || index >= count) {
        return refuse(kind->state, GN_INVALID_INDEX, "index", given,
                      "expected a %s index from 0 to %d", kind->vocabulary->noun, count - 1);
    }
    return value_at(kind, (int)index);
}

PyObject *read_numbered(const Kind *kind, PyObject *number, const char *name,
                        const gn_numbering *numbering)
{
    int64_t n;
    if (as_integer(number, name, &n) < 0) {
        return NULL;
    }
    int code = numbering->index_of(n);
    if (code < 0) {
        return refuse(kind->state, code, name, number, "expected %s", numbering->expected);
    }
    return value_at(kind, code);
}

int unpack_parse(const Kind *kind, bool takes_numbers, PyObject *const *args, Py_ssize_t nargs,
                 PyObject *kwnames, PyObject **text, gn_options *options)
{
    Signature signature = {"parse", 1, 1, {"text", "strict"}};
    /* The first NULL ends the names, so letter= goes last if the kind does not take it. */
    int letter = kind->vocabulary->parse_label ? 2 : 3;
    int numbers = kind->vocabulary->parse_label ? 3 : 2;
    signature.names[letter] = kind->vocabulary->parse_label ? "letter" : NULL;
    signature.names[numbers] = takes_numbers ? "numbers" : NULL;
    PyObject *given[4] = {NULL};
    *options = (gn_options){.strict = true};
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        as_flag(given[1], "strict", &options->strict) < 0 ||
        as_numbering(kind, given[numbers], &options->numbers) < 0) {
        return -1;
    }
    *text = given[0];
    return as_letter(kind->state, given[letter], &options->letter);
}

int unpack_letter(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames,
                  gn_letter *out)
{
    static const Signature signature = {"label", 0, 1, {"letter"}};
    PyObject *given = NULL;
    if (unpack(&signature, args, nargs, kwnames, &given) < 0 ||
        as_letter(kind->state, given, out) < 0) {
        return -1;
    }
    if (*out == GN_LETTER_UNKNOWN) {
        PyErr_SetString(
            PyExc_TypeError,
            "labels need letter='row' or letter='col': both are in use, and a wrong guess transposes the board");
        return -1;
    }
    return 0;
}

PyObject *parse_value(const Kind *kind, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    PyObject *value = try_exact_text(kind, kind->vocabulary->parse, args, nargs, kwnames);
    if (value) {
        return value;
    }
    PyObject *text;
    gn_options options;
    if (unpack_parse(kind, kind->vocabulary->numberings != NULL, args, nargs, kwnames, &text,
                     &options) < 0) {
        return NULL;
    }
    if (options.numbers && !PyUnicode_Check(text)) {
        return read_numbered(kind, text, kind->vocabulary->noun, options.numbers);
    }
    return read_value(kind, text, &options);
}

/* Class functions */

static PyObject *value_new(PyObject *type, PyObject *const *args, size_t nargsf, PyObject *kwnames)
{
    return construct_from_text(kind_of_type(type), args, PyVectorcall_NARGS(nargsf), kwnames);
}

PyObject *value_parse(PyObject *type, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    return parse_value(kind_of_type(type), args, nargs, kwnames);
}

static PyObject *value_is_valid(PyObject *type, PyObject *text)
{
    return bool_object(exact_index(kind_of_type(type)->vocabulary->parse, text) >= 0);
}

static PyObject *value_all(PyObject *type, PyObject *Py_UNUSED(unused))
{
    return Py_NewRef(kind_of_type(type)->values);
}

static PyObject *value_from_index(PyObject *type, PyObject *number)
{
    int64_t index;
    if (as_integer(number, "index", &index) < 0) {
        return NULL;
    }
    return checked_value_at(kind_of_type(type), index, number);
}

static PyMethodDef shared_class_functions[] = {
    {"parse", WITH_KEYWORDS(value_parse),
     "parse($type, /, text, *, strict=True)\n--\n\n"
     "Read the notation. strict=False also reads the spellings that people type."},
    {"is_valid", value_is_valid, METH_O,
     "is_valid($type, text, /)\n--\n\nWhether text is a str in the exact notation. Never raises."},
    {"all", value_all, METH_NOARGS, "all($type, /)\n--\n\nA tuple of every value, in order."},
    {"from_index", value_from_index, METH_O,
     "from_index($type, index, /)\n--\n\nThe value at this 0-based place in all()."},
    {NULL, NULL, 0, NULL},
};

/* Methods and slots */

static PyObject *value_str(PyObject *self)
{
    return Py_NewRef(((Value *)self)->text);
}

PyObject *value_text(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return value_str(self);
}

static PyObject *value_format(PyObject *self, PyObject *spec)
{
    if (!PyUnicode_Check(spec)) {
        wrong_type("format_spec", "a str", spec);
        return NULL;
    }
    return PyObject_Format(((Value *)self)->text, spec);
}

static PyObject *value_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return Py_BuildValue("O(O)", Py_TYPE(self), ((Value *)self)->text);
}

static PyMethodDef shared_methods[] = {
    {"__format__", value_format, METH_O,
     "__format__($self, format_spec, /)\n--\n\nFormat the canonical text."},
    {"__reduce__", value_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class and the canonical text."},
    {NULL, NULL, 0, NULL},
};

static PyObject *repr_by_text(PyObject *self)
{
    return PyUnicode_FromFormat("%s(%R)", short_name(Py_TYPE(self)), ((Value *)self)->text);
}

static PyObject *repr_by_pair(PyObject *self)
{
    PyObject *const *pair = ((Value *)self)->attributes;
    return PyUnicode_FromFormat("%s(%R, %R)", short_name(Py_TYPE(self)), pair[0], pair[1]);
}

static Py_hash_t value_hash(PyObject *self)
{
    return index_of(self);
}

/* NumPy and pandas leave a comparison with a value to the value, because of its priorities. */
static GN_NEVER_INLINE PyObject *compare_with_other(PyObject *self, PyObject *other, int op)
{
    if (PyUnicode_Check(other) || PyTuple_Check(other) || !PyMapping_Check(other)) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    PyObject *mark_of_arrays = PyObject_GetAttrString((PyObject *)Py_TYPE(other), "ndim");
    if (!mark_of_arrays) {
        if (!PyErr_ExceptionMatches(PyExc_AttributeError)) {
            return NULL;
        }
        PyErr_Clear();
        Py_RETURN_NOTIMPLEMENTED;
    }
    Py_DECREF(mark_of_arrays);
    return call_python_function("gamenote._comparisons", "compare",
                                Py_BuildValue("OOi", self, other, op));
}

static int add_priorities(PyTypeObject *type)
{
    enum {
        ABOVE_DATA_FRAME = 5000
    };
    if (set_class_attribute(type, "__array_priority__", PyLong_FromLong(ABOVE_DATA_FRAME)) < 0) {
        return -1;
    }
    return set_class_attribute(type, "__pandas_priority__", PyLong_FromLong(ABOVE_DATA_FRAME));
}

static PyObject *value_compare(PyObject *self, PyObject *other, int op)
{
    if (!Py_IS_TYPE(other, Py_TYPE(self))) {
        return compare_with_other(self, other, op);
    }
    Py_RETURN_RICHCOMPARE(index_of(self), index_of(other), op);
}

/* A value refers to its type, the type to the module, and the module to the tuple of values, so the
 * collector must see the type. The attributes are only numbers and strings, which cannot be part of
 * a cycle. */
static int value_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(Py_TYPE(self));
    return 0;
}

static void value_dealloc(PyObject *self)
{
    Value *value = (Value *)self;
    PyObject_GC_UnTrack(self);
    Py_XDECREF(value->text);
    Py_XDECREF(value->number);
    for (int i = 0; i < ATTRIBUTES_MAX; i++) {
        Py_XDECREF(value->attributes[i]);
    }
    free_object(self);
}

/* Building a type and its values */

PyObject *canonical_text(const void *kind, Py_ssize_t index)
{
    char text[GN_TOKEN_MAX + 1];
    text[((const Kind *)kind)->vocabulary->format((int)index, text)] = '\0';
    return PyUnicode_InternFromString(text);
}

static PyObject *make_value(const void *context, Py_ssize_t index)
{
    const Kind *kind = context;
    Value *value = (Value *)PyType_GenericAlloc(kind->type, 0);
    if (!value) {
        return NULL;
    }

    value->index = (int)index;
    value->text = canonical_text(kind, index);
    value->number = value->text ? PyLong_FromSsize_t(index) : NULL;
    PyObject *attributes = value->number ? kind->spec->attribute_values(kind, (int)index) : NULL;
    if (!attributes) {
        Py_DECREF(value);
        return NULL;
    }
    assert(PyTuple_GET_SIZE(attributes) <= ATTRIBUTES_MAX);
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(attributes); i++) {
        value->attributes[i] = Py_NewRef(PyTuple_GET_ITEM(attributes, i));
    }
    Py_DECREF(attributes);
    return (PyObject *)value;
}

PyTypeObject *add_type_of_kind(PyObject *module, const Kind *kind, PyType_Spec *spec,
                               vectorcallfunc constructor)
{
    PyTypeObject *type = add_type(module, spec, constructor);
    if (type && kind_of_type((PyObject *)type) != kind) {
        PyErr_Format(
            PyExc_SystemError,
            "gamenote cannot run on this interpreter, which did not keep the tp_getset pointer of %s",
            spec->name);
        Py_CLEAR(type);
    }
    return type;
}

static PyTypeObject *make_type(PyObject *module, Kind *kind, const ValueSpec *spec)
{
    /* The type keeps its own copy of the members. */
    PyMemberDef members[ATTRIBUTES_MAX + 2] = {
        {"index", T_OBJECT_EX, offsetof(Value, number), READONLY,
         "The 0-based place in all(). Safe to store: it is never renumbered."},
    };
    for (size_t i = 0; i < ATTRIBUTES_MAX && spec->attributes[i].name; i++) {
        Py_ssize_t offset = (Py_ssize_t)(offsetof(Value, attributes) + i * sizeof(PyObject *));
        members[i + 1] = (PyMemberDef){spec->attributes[i].name, T_OBJECT_EX, offset, READONLY,
                                       spec->attributes[i].doc};
    }
    PyType_Slot slots[] = {
        {Py_tp_doc, (void *)spec->doc},
        {Py_tp_new, new_by_vectorcall},
        {Py_tp_dealloc, value_dealloc},
        {Py_tp_traverse, value_traverse},
        {Py_tp_repr, spec->from_pair ? repr_by_pair : repr_by_text},
        {Py_tp_str, value_str},
        {Py_tp_hash, value_hash},
        {Py_tp_richcompare, value_compare},
        {Py_tp_members, members},
        {Py_tp_getset, &kind->empty_getset},
        {Py_tp_methods, shared_methods},
        {0, NULL},
    };
    PyType_Spec type_spec = {spec->name, sizeof(Value), 0, FINAL_TYPE | Py_TPFLAGS_HAVE_GC, slots};
    return add_type_of_kind(module, kind, &type_spec,
                            spec->constructor ? spec->constructor : value_new);
}

static int add_value_type(PyObject *module, Kind *kind, const ValueSpec *spec)
{
    kind->spec = spec;
    kind->type = make_type(module, kind, spec);
    if (!kind->type || add_priorities(kind->type) < 0 || add_hooks(kind->type, true) < 0 ||
        add_methods(kind->type, spec->methods) < 0 ||
        add_class_functions(kind->type, shared_class_functions) < 0 ||
        add_class_functions(kind->type, spec->class_functions) < 0) {
        return -1;
    }
    PyObject *match_args = Py_BuildValue(spec->from_pair ? "(ss)" : "()", spec->attributes[0].name,
                                         spec->attributes[1].name);
    if (set_class_attribute(kind->type, "__match_args__", match_args) < 0) {
        return -1;
    }
    kind->values = build_tuple(kind->vocabulary->count, make_value, kind);
    return kind->values ? 0 : -1;
}

/* The keys are the fields of ValueType in gamenote/_value_types.py. */
static PyObject *describe_value_type(const void *kinds, Py_ssize_t i)
{
    const Kind *kind = (const Kind *)kinds + i;
    const gn_vocabulary *vocabulary = kind->vocabulary;
    return Py_BuildValue("{sO sO ss ss sz ss}", "type", kind->type, "set_type",
                         kind->set_type ? (PyObject *)kind->set_type : Py_None, "pattern",
                         vocabulary->pattern, "example", vocabulary->example, "separator",
                         vocabulary->separator, "fields", kind->spec->fields);
}

static PyObject *value_types(PyObject *module, PyObject *Py_UNUSED(unused))
{
    return build_list(VALUE_TYPE_COUNT, describe_value_type,
                      ((State *)PyModule_GetState(module))->kinds);
}

static PyMethodDef functions[] = {
    {"value_types", value_types, METH_NOARGS,
     "value_types($module, /)\n--\n\nA dict for each value type, with what the Python code needs to know."},
    {NULL, NULL, 0, NULL},
};

#define VALUE_SPEC_ADDRESS(constant, vocabulary, description) &(description),

int add_value_types(PyObject *module)
{
    static const ValueSpec *const specs[] = {GN_FOR_EACH_VALUE_TYPE(VALUE_SPEC_ADDRESS)};
    State *state = PyModule_GetState(module);
    for (int i = 0; i < VALUE_TYPE_COUNT; i++) {
        if (add_value_type(module, &state->kinds[i], specs[i]) < 0) {
            return -1;
        }
    }
    return PyModule_AddFunctions(module, functions);
}
