/* The share of the processors that Linux's control groups give to this process. */
#ifndef GAMENOTE_CPU_QUOTA_H
#define GAMENOTE_CPU_QUOTA_H

#include "compat.h"

/* The least quota of the process's group and its ancestors, rounded up to whole processors, or
 * INT_MAX if there is none. `root` is put before every path: it is "", except in tests. */
int cpu_quota(const char *root);

#endif
