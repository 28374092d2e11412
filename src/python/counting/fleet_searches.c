/* Fleet.place, Fleet.probabilities and Fleet.best, which search among the fleet's layouts. */
#include "fleet_play.h"
#include "search.h"

#include "python/support/settings.h"

#include "core/counting/odds.h"

/* Seeds the core's generator from a random.Random, or for NULL and None, from the module. */
static int seed_from(PyObject *rng, gn_random *out)
{
    PyObject *source = rng && rng != Py_None ? Py_NewRef(rng) : PyImport_ImportModule("random");
    PyObject *method = source ? PyObject_GetAttrString(source, "getrandbits") : NULL;
    if (source && !method && PyErr_ExceptionMatches(PyExc_AttributeError)) {
        PyErr_Clear();
        wrong_type("rng", "a random.Random or the module random", source);
    }
    Py_XDECREF(source);
    PyObject *bits = method ? PyObject_CallFunction(method, "i", 64) : NULL;
    Py_XDECREF(method);
    if (!bits) {
        return -1;
    }
    out->state = PyLong_AsUnsignedLongLongMask(bits);
    Py_DECREF(bits);
    return PyErr_Occurred() ? -1 : 0;
}

/* Returns 0 for a search that finished, and otherwise -1 with an exception. `shot_at` is
 * NULL unless shots may be to blame. */
static int check_end(const Fleet *self, gn_search_end end, const gn_fleet *shot_at)
{
    if (end == GN_SEARCH_FOUND_NONE) {
        refuse(self->state, GN_NO_LAYOUTS, "fleet", (PyObject *)self, "%s",
               shot_at ? why_no_layout(shot_at) : "its ships do not fit on its board");
    } else if (end == GN_SEARCH_GAVE_UP) {
        refuse(self->state, GN_TOO_MANY_LAYOUTS, "fleet", (PyObject *)self,
               "the search reached its bound without finding a layout. There may be none%s",
               shot_at ? " that agrees with the shots" : ", or too few to find by chance");
    }
    return end == GN_SEARCH_FINISHED ? 0 : -1;
}

/* Placing */

static int place_tight_fleet(const Fleet *self, gn_random *random, gn_bits *ships)
{
    const gn_kernel *kernel = choose_kernel(self->state);
    gn_layouts layouts = {.fleet = self->rules};
    void *tables = kernel ? prepare_tables(&layouts) : NULL;
    if (!tables) {
        return -1;
    }
    uint64_t *scratch = PyMem_Malloc(gn_weights_size(&layouts));
    gn_search_end end = GN_SEARCH_STOPPED;
    if (scratch) {
        Search search;
        end = gn_place_tight_fleet(&self->placer, &layouts, begin_search(&search, kernel->count),
                                   scratch, random, ships);
        end_search(&search);
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(scratch);
    PyMem_Free(tables);
    return check_end(self, end, NULL);
}

PyObject *fleet_place(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    enum {
        QUICK_TRIES = 1 << 17 /* a few milliseconds, and ample for the Russian fleet */
    };
    static const Signature signature = {"place", 0, 1, {"rng"}};
    const Fleet *fleet = (Fleet *)self;
    PyObject *rng = NULL;
    gn_random random;
    if (unpack(&signature, args, nargs, kwnames, &rng) < 0 || seed_from(rng, &random) < 0 ||
        (!fleet->placer.can_fit && check_end(fleet, GN_SEARCH_FOUND_NONE, NULL) < 0)) {
        return NULL;
    }
    gn_bits ships[GN_SHIPS_MAX];
    if (!gn_try_placing(&fleet->placer, fleet->names.count, &random, QUICK_TRIES, ships) &&
        place_tight_fleet(fleet, &random, ships) < 0) {
        return NULL;
    }
    return new_layout(fleet->state, &fleet->names, ships);
}

/* The odds */

typedef struct {
    gn_bits shot;
    double chances[GN_COORD_COUNT];
} Odds;

static int find_odds(const Fleet *self, PyObject *const *given, bool must_estimate, Odds *out)
{
    const gn_kernel *kernel = choose_kernel(self->state);
    gn_layouts layouts = {.fleet = self->rules};
    if (!kernel || read_shots(self->state, given, &self->names, &layouts.fleet) < 0) {
        return -1;
    }
    void *tables = prepare_tables(&layouts);
    if (!tables) {
        return -1;
    }
    Search search;
    const gn_searcher *searcher = begin_search(&search, kernel->count);
    gn_search_end end = must_estimate
                            ? gn_estimate_chances(&layouts, searcher, out->chances, &(double){0})
                            : gn_find_chances(&layouts, searcher, out->chances);
    end_search(&search);
    PyMem_Free(tables);
    out->shot = layouts.fleet.shot_squares;
    return check_end(self, end, self->placer.can_fit && gn_any(out->shot) ? &layouts.fleet : NULL);
}

PyObject *fleet_probabilities(PyObject *self, PyObject *const *args, Py_ssize_t nargs,
                              PyObject *kwnames)
{
    static const Signature signature = {"probabilities", 0, 1, {"shots", "sinks", "ordered"}};
    PyObject *given[SHOT_ARGUMENTS] = {NULL};
    Odds odds;
    if (unpack(&signature, args, nargs, kwnames, given) < 0 ||
        find_odds((Fleet *)self, given, false, &odds) < 0) {
        return NULL;
    }
    return build_list(GN_COORD_COUNT, float_at, odds.chances);
}

PyObject *fleet_best(PyObject *self, PyObject *const *args, Py_ssize_t nargs, PyObject *kwnames)
{
    static const Signature signature = {"best", 0, 1, {"shots", "sinks", "ordered", "rng"}};
    PyObject *given[SHOT_ARGUMENTS + 1] = {NULL};
    if (unpack(&signature, args, nargs, kwnames, given) < 0) {
        return NULL;
    }
    PyObject *rng = given[SHOT_ARGUMENTS];
    bool has_rng = rng && rng != Py_None;
    gn_random random;
    Odds odds;
    if ((has_rng && seed_from(rng, &random) < 0) ||
        find_odds((Fleet *)self, given, false, &odds) < 0) {
        return NULL;
    }
    int square = gn_best_shot(odds.chances, odds.shot, has_rng ? &random : NULL);
    return square < 0 ? Py_NewRef(Py_None)
                      : value_at(&((Fleet *)self)->state->kinds[COORD], square);
}

PyObject *estimate_chances(PyObject *module, PyObject *args)
{
    const State *state = PyModule_GetState(module);
    PyObject *fleet;
    PyObject *given[SHOT_ARGUMENTS] = {NULL};
    Odds odds;
    if (!PyArg_ParseTuple(args, "O!OO|O", state->fleet, &fleet, &given[0], &given[1], &given[2]) ||
        find_odds((Fleet *)fleet, given, true, &odds) < 0) {
        return NULL;
    }
    return build_list(GN_COORD_COUNT, float_at, odds.chances);
}
