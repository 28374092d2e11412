#include "search.h"

#include "python/support/threads.h"

void end_search(Search *search)
{
    if (search->thread) {
        PyEval_RestoreThread(search->thread);
        search->thread = NULL;
    }
}

static bool should_continue(void *context)
{
    Search *search = context;
    if (search->thread && platform.now() < search->pause) {
        return true;
    }
    end_search(search);
    if (PyErr_CheckSignals() < 0) {
        return false;
    }
    search->thread = PyEval_SaveThread();
    search->pause = next_pause();
    return true;
}

const gn_searcher *begin_search(Search *search, gn_counters count)
{
    *search = (Search){.searcher = {count, should_continue, search}};
    return &search->searcher;
}

void *prepare_tables(gn_layouts *layouts)
{
    void *memory = PyMem_Calloc(gn_layouts_plan(layouts), 1);
    if (!memory) {
        return PyErr_NoMemory();
    }
    gn_layouts_prepare(layouts, memory);
    return memory;
}
