/* Runs the core's searches for layouts. A short search keeps the GIL, because getting it back can
 * be slow. A longer one releases the GIL, and takes it again now and then to check for Ctrl-C. */
#ifndef GAMENOTE_SEARCH_H
#define GAMENOTE_SEARCH_H

#include "python/support/state.h"

#include "core/counting/layouts.h"

typedef struct {
    gn_searcher searcher;
    PyThreadState *thread; /* NULL while it has the GIL */
    int64_t pause;
} Search;

/* If the search is stopped, an exception is set. No Python object may be used between these two. */
const gn_searcher *begin_search(Search *search, gn_counters count);
void end_search(Search *search);

/* Fills the tables for `layouts->fleet`, and returns their memory, for PyMem_Free. */
void *prepare_tables(gn_layouts *layouts);

#endif
