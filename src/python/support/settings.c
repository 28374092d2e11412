#include "settings.h"

#include "errors.h"
#include "objects.h"
#include "threads.h"

#include "core/kernels/table.h"

static gn_text setting(const char *name)
{
    const char *value = getenv(name);
    return gn_trim(gn_text_of(value ? value : "", value ? strlen(value) : 0));
}

static void refuse_setting(const State *state, const char *name, gn_text text, const char *expected)
{
    PyObject *value = PyUnicode_DecodeFSDefaultAndSize(text.at, (Py_ssize_t)gn_size(text));
    if (value) {
        refuse(state, GN_INVALID_OPTION, name, value, "expected %s in this environment variable",
               expected);
        Py_DECREF(value);
    }
}

static const gn_kernel *find_kernel(gn_text name)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    int count = gn_list_kernels(kernels);
    for (int i = 0; i < count; i++) {
        if (gn_size(name) == 0 || gn_is_word(name, kernels[i]->name)) {
            return kernels[i];
        }
    }
    return NULL;
}

const gn_kernel *choose_kernel(const State *state)
{
    gn_text name = setting("GAMENOTE_KERNEL");
    const gn_kernel *kernel = find_kernel(name);
    if (!kernel) {
        refuse_setting(state, "GAMENOTE_KERNEL", name,
                       "a kernel that runs here, such as 'portable',");
    }
    return kernel;
}

int forced_threads(const State *state)
{
    gn_text text = setting("GAMENOTE_THREADS");
    gn_text rest = text;
    int count = gn_take_digits(&rest);
    if (gn_size(text) > 0 && (count < 1 || gn_size(rest) > 0)) {
        refuse_setting(state, "GAMENOTE_THREADS", text, "a whole number of 1 or more");
        return -1;
    }
    return count < 1 ? 0 : GN_MIN(count, GN_THREADS_MAX);
}

/* OpenMP's variable may be a list, as in "4,2". It is not ours, so nonsense in it is passed over.
 */
int default_threads(int cpu_quota)
{
    gn_text text = setting("OMP_NUM_THREADS");
    int limit = gn_take_digits(&text);
    int processors = count_processors();
    int count = GN_MIN(processors, cpu_quota);
    return GN_MIN(count, limit < 1 ? GN_THREADS_MAX : GN_MIN(limit, GN_THREADS_MAX));
}

static PyObject *kernel_name(const void *kernels, Py_ssize_t i)
{
    return PyUnicode_FromString(((const gn_kernel *const *)kernels)[i]->name);
}

static PyObject *list_kernels(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(unused))
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    return build_list(gn_list_kernels(kernels), kernel_name, (const void *)kernels);
}

static PyObject *count_threads(PyObject *module, PyObject *args)
{
    int cpu_quota;
    int forced =
        PyArg_ParseTuple(args, "i", &cpu_quota) ? forced_threads(PyModule_GetState(module)) : -1;
    return forced < 0 ? NULL : PyLong_FromLong(forced ? forced : default_threads(cpu_quota));
}

static PyMethodDef functions[] = {
    {"count_threads", count_threads, METH_VARARGS,
     "count_threads($module, cpu_quota, /)\n--\n\nHow many threads a call may use."},
    {"kernels", list_kernels, METH_NOARGS,
     "kernels($module, /)\n--\n\nThe kernels that run here, the fastest first."},
    {NULL, NULL, 0, NULL},
};

int add_settings(PyObject *module)
{
    const gn_kernel *forced = find_kernel(setting("GAMENOTE_KERNEL"));
    ((State *)PyModule_GetState(module))->kernel = forced ? forced : find_kernel(gn_text_of("", 0));
    return PyModule_AddFunctions(module, functions);
}
