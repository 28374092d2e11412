/* The C end of write_pgn. */
#include "python/support/errors.h"

#include "core/pgn/pgn_writer.h"

static const char *const explanations[] = {
    [GN_ENDS_EARLY] = "its game would end early, at a tag, a result or a new move 1 inside it",
    [GN_NEVER_ENDS] = "a comment or a variation is not closed, so it would swallow the next game",
    [GN_TOO_LONG_TO_WRITE] = "it is past the limit of 16 MB",
};

static PyObject *closed_movetext(PyObject *module, PyObject *args)
{
    const char *texts[2];
    Py_ssize_t sizes[2];
    if (!PyArg_ParseTuple(args, "s#s#", &texts[0], &sizes[0], &texts[1], &sizes[1])) {
        return NULL;
    }
    gn_text movetext = gn_text_of(texts[0], (size_t)sizes[0]);
    gn_text result = gn_text_of(texts[1], (size_t)sizes[1]);
    gn_pgn_game *scratch = PyMem_Malloc(sizeof *scratch + gn_written_size_max(movetext, result));
    if (!scratch) {
        return PyErr_NoMemory();
    }
    gn_text written;
    gn_movetext_fit fit =
        gn_write_movetext(movetext, result, scratch, (char *)(scratch + 1), &written);
    PyObject *text = fit == GN_FITS
                         ? PyUnicode_DecodeUTF8(written.at, (Py_ssize_t)gn_size(written), NULL)
                         : refuse(PyModule_GetState(module), GN_INVALID_MOVES, "movetext",
                                  PyTuple_GET_ITEM(args, 0), "%s", explanations[fit]);
    PyMem_Free(scratch);
    return text;
}

static PyMethodDef functions[] = {
    {"closed_movetext", closed_movetext, METH_VARARGS,
     "closed_movetext($module, movetext, result, /)\n--\n\nThe movetext as it should stand in a file, with a result at its end."},
    {NULL, NULL, 0, NULL},
};

int add_pgn_writing(PyObject *module)
{
    return PyModule_AddFunctions(module, functions);
}
