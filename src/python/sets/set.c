/* Builds a set type from its SetSpec, and implements the methods that all set types share. */
#include "set.h"

#include "python/support/hooks.h"

#include "core/sets/set_text.h"

/* Operators. Python calls these only if one operand is a set, so if the two have the same type,
 * both are sets. */

static inline PyObject *combine(PyObject *a, PyObject *b, gn_bits (*operation)(gn_bits, gn_bits))
{
    if (!Py_IS_TYPE(a, Py_TYPE(b))) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    return new_set(Py_TYPE(a), operation(bits_of(a), bits_of(b)));
}

static PyObject *set_or(PyObject *a, PyObject *b)
{
    return combine(a, b, gn_or);
}

static PyObject *set_and(PyObject *a, PyObject *b)
{
    return combine(a, b, gn_and);
}

static PyObject *set_xor(PyObject *a, PyObject *b)
{
    return combine(a, b, gn_xor);
}

static PyObject *set_subtract(PyObject *a, PyObject *b)
{
    return combine(a, b, gn_minus);
}

static PyObject *set_invert(PyObject *self)
{
    return new_set(Py_TYPE(self),
                   gn_minus(gn_bits_below(kind_of(self)->vocabulary->count), bits_of(self)));
}

static PyObject *set_compare(PyObject *self, PyObject *other, int op)
{
    if (!Py_IS_TYPE(other, Py_TYPE(self))) {
        Py_RETURN_NOTIMPLEMENTED;
    }
    bool has_more = gn_any(gn_minus(bits_of(self), bits_of(other)));
    bool has_less = gn_any(gn_minus(bits_of(other), bits_of(self)));
    if (has_more && has_less) {
        return bool_object(op == Py_NE);
    }
    Py_RETURN_RICHCOMPARE(has_more, has_less, op);
}

/* Mixes the bits of a word for hashing. Multiplying only spreads bits upwards, so each product's
 * high half is then xored into its low half. */
static uint64_t mix(uint64_t word)
{
    for (int round = 0; round < 2; round++) {
        word *= 0x9E3779B97F4A7C15U;
        word ^= word >> 32;
    }
    return word;
}

static Py_hash_t set_hash(PyObject *self)
{
    return (Py_hash_t)((size_t)mix(bits_of(self).low ^ mix(bits_of(self).high)) >> 1);
}

/* Members. Indexing uses the mapping slot, because NumPy would unpack an object with the sequence
 * slot into its items. */

static int set_bool(PyObject *self)
{
    return gn_any(bits_of(self));
}

static Py_ssize_t set_length(PyObject *self)
{
    return gn_count(bits_of(self));
}

static int set_contains(PyObject *self, PyObject *member)
{
    int index = as_index(kind_of(self), member, "a member");
    return index < 0 ? -1 : gn_has(bits_of(self), index);
}

static PyObject *set_item(PyObject *self, PyObject *number)
{
    int64_t place;
    if (as_sequence_index(number, set_length(self), &place) < 0) {
        return NULL;
    }
    gn_bits rest = bits_of(self);
    for (; place > 0; place--) {
        gn_pop_lowest(&rest);
    }
    return value_at(kind_of(self), gn_pop_lowest(&rest));
}

static PyObject *iterate(PyObject *self, bool backwards)
{
    gn_bits rest = bits_of(self);
    Py_ssize_t count = gn_count(rest);
    PyObject *members = PyTuple_New(count);
    if (!members) {
        return NULL;
    }
    for (Py_ssize_t i = 0; i < count; i++) {
        PyTuple_SET_ITEM(members, backwards ? count - 1 - i : i,
                         value_at(kind_of(self), gn_pop_lowest(&rest)));
    }
    Py_SETREF(members, PyObject_GetIter(members));
    return members;
}

static PyObject *set_iter(PyObject *self)
{
    return iterate(self, false);
}

static PyObject *set_reversed(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return iterate(self, true);
}

static PyObject *set_plus(PyObject *self, PyObject *member)
{
    int index = as_index(kind_of(self), member, "a member");
    return index < 0 ? NULL : new_set(Py_TYPE(self), gn_or(bits_of(self), gn_single_bit(index)));
}

static PyObject *set_minus(PyObject *self, PyObject *member)
{
    int found = set_contains(self, member);
    if (found == 0) {
        PyErr_SetObject(PyExc_KeyError, member);
    }
    if (found <= 0) {
        return NULL;
    }
    return new_set(Py_TYPE(self), gn_minus(bits_of(self), gn_single_bit(index_of(member))));
}

static PyObject *set_isdisjoint(PyObject *self, PyObject *other)
{
    gn_bits bits = {0};
    if (as_bits(kind_of(self), other, "other", &bits) < 0) {
        return NULL;
    }
    return bool_object(!gn_any(gn_and(bits_of(self), bits)));
}

/* Conversions to text, masks and integers */

static PyObject *set_str(PyObject *self)
{
    char text[GN_SET_TEXT_MAX];
    return text_object(gn_text_of(
        text, gn_format_set(kind_of(self)->vocabulary, bits_of(self), GN_LETTER_UNKNOWN, text)));
}

static PyObject *set_repr(PyObject *self)
{
    return PyUnicode_FromFormat(set_bool(self) ? "%s('%S')" : "%s()", short_name(Py_TYPE(self)),
                                self);
}

static PyObject *set_reduce(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return Py_BuildValue("O(N)", Py_TYPE(self), set_str(self));
}

static PyObject *set_to_mask(PyObject *self, PyObject *Py_UNUSED(unused))
{
    char mask[GN_BITS_MAX];
    gn_write_mask(bits_of(self), GN_BITS_MAX, mask);
    return PyBytes_FromStringAndSize(mask, kind_of(self)->vocabulary->count);
}

static PyObject *set_bits(PyObject *self, void *Py_UNUSED(closure))
{
    gn_bits bits = bits_of(self);
    if (!bits.high) {
        return PyLong_FromUnsignedLongLong(bits.low);
    }
    char digits[GN_BITS_MAX / 4 + 1] = {0};
    for (int i = 0; i < GN_BITS_MAX / 4; i++) {
        digits[GN_BITS_MAX / 4 - 1 - i] = "0123456789abcdef"[gn_shift_bits(bits, -4 * i).low & 15];
    }
    return PyLong_FromString(digits, NULL, 16);
}

static PyObject *set_full(PyObject *type, PyObject *Py_UNUSED(unused))
{
    return new_set((PyTypeObject *)type, gn_bits_below(kind_of_type(type)->vocabulary->count));
}

static PyMethodDef shared_methods[] = {
    {"plus", set_plus, METH_O, "plus($self, member, /)\n--\n\nA set with this member as well."},
    {"minus", set_minus, METH_O,
     "minus($self, member, /)\n--\n\nA set without this member. KeyError if it is not one."},
    {"isdisjoint", set_isdisjoint, METH_O,
     "isdisjoint($self, other, /)\n--\n\nWhether the two sets share no member."},
    {"to_mask", set_to_mask, METH_NOARGS,
     "to_mask($self, /)\n--\n\n"
     "A byte of 0 or 1 for each value in index order, for numpy.frombuffer(..., dtype=bool)."},
    {"__reversed__", set_reversed, METH_NOARGS,
     "__reversed__($self, /)\n--\n\nThe members in descending order."},
    {"__reduce__", set_reduce, METH_NOARGS,
     "__reduce__($self, /)\n--\n\nPickle as the class and the canonical text."},
    DRAWING_METHOD,
    {NULL, NULL, 0, NULL},
};

static PyGetSetDef shared_attributes[] = {
    {"bits", set_bits, NULL, "An integer with bit `index` set for each member. Safe to store.",
     NULL},
    {NULL, NULL, NULL, NULL, NULL},
};

static PyMethodDef shared_class_functions[] = {
    {"parse", WITH_KEYWORDS(set_parse),
     "parse($type, /, text, *, strict=True)\n--\n\n"
     "Read a set's text. strict=False also reads lists as people type them."},
    {"full", set_full, METH_NOARGS, "full($type, /)\n--\n\nThe set of every value."},
    {"from_mask", set_from_mask, METH_O,
     "from_mask($type, mask, /)\n--\n\n"
     "The set with a 0 or 1 for each value in index order, as from to_mask.\n\n"
     "Squares may also be a board of equally long rows, up to 10x10, which lies at the top left."},
    {"from_bits", set_from_bits, METH_O,
     "from_bits($type, bits, /)\n--\n\nThe set with these bits."},
    {NULL, NULL, 0, NULL},
};

int add_set_type(PyObject *module, Kind *kind, const SetSpec *spec)
{
    char name[64]; /* The type keeps its own copies of these two. */
    char doc[128];
    (void)snprintf(name, sizeof name, "%sSet", kind->spec->name);
    (void)snprintf(doc, sizeof doc, "%sSet(members=())\n--\n\nAn immutable set of %s values.",
                   short_name(kind->type), short_name(kind->type));
    PyType_Slot slots[] = {
        {Py_tp_doc, (void *)(spec->doc ? spec->doc : doc)},
        {Py_tp_new, new_by_vectorcall},
        {Py_tp_dealloc, free_object},
        {Py_tp_repr, set_repr},
        {Py_tp_str, set_str},
        {Py_tp_hash, set_hash},
        {Py_tp_richcompare, set_compare},
        {Py_tp_iter, set_iter},
        {Py_tp_methods, shared_methods},
        {Py_tp_getset, &kind->empty_getset},
        {Py_mp_length, set_length},
        {Py_mp_subscript, set_item},
        {Py_sq_contains, set_contains},
        {Py_nb_bool, set_bool},
        {Py_nb_or, set_or},
        {Py_nb_and, set_and},
        {Py_nb_xor, set_xor},
        {Py_nb_subtract, set_subtract},
        {spec->lacks_complement ? 0 : Py_nb_invert, set_invert}, /* a 0 ends the slots */
        {0, NULL},
    };
    PyType_Spec type_spec = {name, sizeof(Set), 0, FINAL_TYPE, slots};
    PyTypeObject *type = kind->set_type = add_type_of_kind(module, kind, &type_spec, set_new);
    if (!type || add_hooks(type, true) < 0 || add_methods(type, spec->methods) < 0 ||
        add_attributes(type, shared_attributes) < 0 || add_attributes(type, spec->attributes) < 0 ||
        add_class_functions(type, shared_class_functions) < 0) {
        return -1;
    }
    return add_class_functions(type, spec->class_functions);
}
