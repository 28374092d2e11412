/* Makes a set type for every value type that can have one. */
#include "set.h"

/* A set type that is not listed here has only the shared members. */
static const SetSpec *const specs[VALUE_TYPE_COUNT] = {
    [TILE] = &tile_set_spec,
    [LARGE_TILE] = &large_tile_set_spec,
    [COORD] = &coord_set_spec,
};

int add_set_types(PyObject *module)
{
    State *state = PyModule_GetState(module);
    for (int i = 0; i < VALUE_TYPE_COUNT; i++) {
        Kind *kind = &state->kinds[i];
        if (kind->vocabulary->separator &&
            add_set_type(module, kind, specs[i] ? specs[i] : &(SetSpec){.doc = NULL}) < 0) {
            return -1;
        }
    }
    return 0;
}
