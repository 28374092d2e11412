#include "results.h"

#include "python/support/objects.h"
#include "python/support/threads.h"

#include "core/columns/input/arrow.h"

/* Takes the first `size` bytes of a buffer, and gives back what it has beyond them. */
static char *take_bytes(gn_buffer *buffer, size_t size)
{
    if (buffer->capacity > size + size / 512 + 64) {
        (void)platform.resize(buffer, size + !size); /* if that fails, the longer block will do */
    }
    char *bytes = buffer->bytes;
    *buffer = (gn_buffer){0};
    return bytes;
}

/* Turns bits of nulls into bits of validity, as Arrow has them, and counts the nulls. */
static int64_t invert_nulls(gn_output *output, int64_t rows)
{
    size_t size = output->null_form == GN_NULLS_BITS ? gn_nulls_size(output, rows) : 0;
    int64_t count = 0;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        size_t part = GN_MIN(size - at, sizeof word);
        if (GN_LIKELY(part == sizeof word)) {
            memcpy(&word, output->nulls.bytes + at, sizeof word);
        } else {
            memcpy(&word, output->nulls.bytes + at, part);
        }
        count += word ? gn_count_bits(word) : 0;
    }
    char *bits = output->nulls.bytes;
    for (size_t at = 0; count > 0 && at < size; at++) {
        bits[at] = (char)~bits[at];
    }
    return count;
}

/* For NumPy */

typedef struct {
    PyObject_HEAD
    char *bytes;
    Py_ssize_t size;
} Memory;

static int memory_buffer(PyObject *self, Py_buffer *view, int flags)
{
    return PyBuffer_FillInfo(view, self, ((Memory *)self)->bytes, ((Memory *)self)->size, 0, flags);
}

static void memory_dealloc(PyObject *self)
{
    platform.release(((Memory *)self)->bytes);
    free_object(self);
}

static PyObject *memory_of(const State *state, gn_buffer *buffer, size_t size, bool is_wanted)
{
    if (!is_wanted) {
        Py_RETURN_NONE;
    }
    Memory *memory = gn_buffer_reserve(buffer, 1, &platform) ? PyObject_New(Memory, state->memory)
                                                             : (Memory *)PyErr_NoMemory();
    if (memory) {
        memory->bytes = take_bytes(buffer, size);
        memory->size = (Py_ssize_t)size;
    }
    return (PyObject *)memory;
}

static PyObject *numpy_result(const State *state, gn_output *output, int64_t rows)
{
    bool has_nulls = output->null_form == GN_NULLS_BYTES || invert_nulls(output, rows) > 0;
    PyObject *items =
        memory_of(state, &output->items, gn_items_size(output, rows), !output->is_lent);
    PyObject *nulls =
        items ? memory_of(state, &output->nulls, gn_nulls_size(output, rows), has_nulls) : NULL;
    PyObject *text =
        nulls ? memory_of(state, &output->text, output->text_size, gn_is_text_output(output))
              : NULL;
    return Py_BuildValue("NNN", items, nulls, text);
}

static PyType_Slot slots[] = {
    {Py_tp_doc, "The memory under an array that gamenote.columns made."},
    {Py_tp_dealloc, memory_dealloc},
    {Py_bf_getbuffer, memory_buffer},
    {0, NULL},
};

static PyType_Spec spec = {"gamenote._core.Memory", sizeof(Memory), 0,
                           FINAL_TYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots};

int add_memory(PyObject *module)
{
    State *state = PyModule_GetState(module);
    state->memory = (PyTypeObject *)PyType_FromModuleAndSpec(module, &spec, NULL);
    return state->memory ? 0 : -1;
}

/* For Arrow. The consumer may release an array on any thread, with or without the GIL. */

typedef struct {
    char *owned[3];
    int64_t sizes[]; /* of the windows on a view's text; and then, the pointers to all buffers */
} Exported;

static void release_array(ArrowArray *array)
{
    Exported *exported = array->private_data;
    for (size_t i = 0; i < GN_COUNT_OF(exported->owned); i++) {
        platform.release(exported->owned[i]);
    }
    platform.release(exported);
    array->release = NULL;
}

static bool export_array(gn_output *output, int64_t rows, ArrowArray *array)
{
    size_t windows = gn_is_text_output(output);
    windows += output->form == GN_FORM_VIEWS ? output->text_size >> GN_VIEW_WINDOW_BITS : 0;
    size_t size = sizeof(Exported) + windows * sizeof(int64_t) + (windows + 3) * sizeof(void *);
    Exported *exported =
        gn_buffer_reserve(&output->text, windows, &platform) ? gn_allocate(size, &platform) : NULL;
    if (!exported) {
        return false;
    }
    int64_t null_count = invert_nulls(output, rows);
    exported->owned[0] =
        null_count ? take_bytes(&output->nulls, gn_nulls_size(output, rows)) : NULL;
    exported->owned[1] = take_bytes(&output->items, gn_items_size(output, rows));
    exported->owned[2] = take_bytes(&output->text, output->text_size);
    const void **buffers = (const void **)(exported->sizes + windows);
    buffers[0] = exported->owned[0];
    buffers[1] = exported->owned[1];
    for (size_t i = 0; i < windows; i++) {
        size_t start = i << GN_VIEW_WINDOW_BITS;
        buffers[2 + i] = exported->owned[2] + start;
        exported->sizes[i] = (int64_t)GN_MIN(output->text_size - start, INT32_MAX);
    }
    buffers[2 + windows] = exported->sizes;
    *array = (ArrowArray){.length = rows,
                          .null_count = null_count,
                          .n_buffers = (int64_t)(2 + windows + (output->form == GN_FORM_VIEWS)),
                          .buffers = buffers,
                          .release = release_array,
                          .private_data = exported};
    return true;
}

static void release_schema(ArrowSchema *schema)
{
    schema->release = NULL;
}

static void free_schema_capsule(PyObject *capsule)
{
    platform.release(PyCapsule_GetPointer(capsule, "arrow_schema"));
}

static void free_array_capsule(PyObject *capsule)
{
    ArrowArray *array = PyCapsule_GetPointer(capsule, "arrow_array");
    if (array->release) {
        array->release(array);
    }
    platform.release(array);
}

/* A capsule around `size` zero bytes, which `*memory` then points to. */
static PyObject *new_capsule(size_t size, const char *name, PyCapsule_Destructor destroy,
                             void **memory)
{
    *memory = gn_allocate(size, &platform);
    PyObject *capsule =
        *memory ? PyCapsule_New(memset(*memory, 0, size), name, destroy) : PyErr_NoMemory();
    if (!capsule) {
        platform.release(*memory);
    }
    return capsule;
}

static PyObject *arrow_result(gn_output *output, int64_t rows)
{
    enum {
        NULLABLE = 2
    };
    void *schema;
    void *array;
    PyObject *first =
        new_capsule(sizeof(ArrowSchema), "arrow_schema", free_schema_capsule, &schema);
    PyObject *second =
        first ? new_capsule(sizeof(ArrowArray), "arrow_array", free_array_capsule, &array) : NULL;
    if (second) {
        *(ArrowSchema *)schema = (ArrowSchema){
            .format = output->format, .name = "", .flags = NULLABLE, .release = release_schema};
    }
    if (second && !export_array(output, rows, array)) {
        Py_SETREF(second, PyErr_NoMemory());
    }
    return Py_BuildValue("NN", first, second);
}

PyObject *result_of(const State *state, gn_output *output, gn_library library, int64_t rows)
{
    return library == GN_FOR_NUMPY || !output->format ? numpy_result(state, output, rows)
                                                      : arrow_result(output, rows);
}
