#ifndef GN_KERNEL_TABLE_H
#define GN_KERNEL_TABLE_H

#include "kernels.h"

enum {
    GN_KERNELS_MAX = 4
};

/* The kernel in plain C, which every processor runs. */
extern const gn_kernel gn_portable_kernel;

/* Writes the kernels that this processor runs, the fastest first, and returns how many. */
int gn_list_kernels(const gn_kernel *out[GN_KERNELS_MAX]);

#endif
