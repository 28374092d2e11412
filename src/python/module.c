/* The extension module gamenote._core: its initialisation, and the lifetime of its state. */
#include "python/support/state.h"

static int module_exec(PyObject *module)
{
    static int (*const parts[])(PyObject *) = {
        add_notation_error,
        add_value_types,
        add_cgsn,
        add_set_types,
        add_square_functions,
        add_deals,
        add_chain,
        add_fleet,
        add_layouts,
        add_position,
        add_chess_game,
        add_cgsn_conversions,
        add_memory,
        add_settings,
        add_token_columns,
        add_set_columns,
        add_arrow_functions,
        add_position_columns,
        add_game_columns,
        add_pgn_reader,
        add_pgn_writing,
        add_ending_columns,
    };
    State *state = PyModule_GetState(module);
    for (int i = 0; i < KIND_COUNT; i++) {
        state->kinds[i].state = state;
        state->kinds[i].vocabulary = gn_vocabularies[i];
    }
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (parts[i](module) < 0) {
            if (!PyErr_Occurred()) {
                /* CPython 3.11 can fail to create a type for lack of memory without setting an
                 * exception. */
                PyErr_NoMemory();
            }
            return -1;
        }
    }
    return 0;
}

static int module_traverse(PyObject *module, visitproc visit, void *arg)
{
    State *state = PyModule_GetState(module);
    for (int i = 0; i < KIND_COUNT; i++) {
        Py_VISIT(state->kinds[i].type);
        Py_VISIT(state->kinds[i].values);
        Py_VISIT(state->kinds[i].set_type);
    }
    Py_VISIT(state->notation_error);
    Py_VISIT(state->notation_warning);
    Py_VISIT(state->position);
    Py_VISIT(state->fleet);
    Py_VISIT(state->memory);
    Py_VISIT(state->chess_game);
    Py_VISIT(state->chain);
    Py_VISIT(state->chain_plays);
    Py_VISIT(state->sides);
    Py_VISIT(state->chess_moves);
    return 0;
}

static int module_clear(PyObject *module)
{
    State *state = PyModule_GetState(module);
    for (int i = 0; i < KIND_COUNT; i++) {
        Py_CLEAR(state->kinds[i].type);
        Py_CLEAR(state->kinds[i].values);
        Py_CLEAR(state->kinds[i].set_type);
    }
    Py_CLEAR(state->notation_error);
    Py_CLEAR(state->notation_warning);
    Py_CLEAR(state->position);
    Py_CLEAR(state->fleet);
    Py_CLEAR(state->memory);
    Py_CLEAR(state->chess_game);
    Py_CLEAR(state->chain);
    Py_CLEAR(state->chain_plays);
    Py_CLEAR(state->sides);
    Py_CLEAR(state->chess_moves);
    return 0;
}

static void module_free(void *module)
{
    module_clear(module);
}

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, module_exec},
    GIL_SLOTS{0, NULL},
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "gamenote._core",
    .m_doc = "The compiled part of gamenote. Import its names from gamenote itself.",
    .m_size = sizeof(State),
    .m_slots = slots,
    .m_traverse = module_traverse,
    .m_clear = module_clear,
    .m_free = module_free,
};

PyMODINIT_FUNC PyInit__core(void)
{
    return PyModuleDef_Init(&definition);
}
