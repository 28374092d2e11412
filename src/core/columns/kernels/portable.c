/* Plain C, for any compiler and processor. Its tokens are all left to the memo. */
#include "kernels.h"

const gn_kernel gn_portable_kernel = {.name = "portable"};
