/* What the environment says of kernels and threads. It is read at each call, with the GIL. */
#ifndef GAMENOTE_SETTINGS_H
#define GAMENOTE_SETTINGS_H

#include "state.h"

/* GAMENOTE_KERNEL's, or the fastest. NULL with an exception if it names none that runs here. */
const gn_kernel *choose_kernel(const State *state);

/* GAMENOTE_THREADS, or 0 if it is not set; -1 with an exception if it is no count. */
int forced_threads(const State *state);

/* The processors that the process may use, but at most its quota and OMP_NUM_THREADS. */
int default_threads(int cpu_quota);

#endif
