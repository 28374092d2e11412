/* Whether an x86-64 processor and its operating system can run a kernel. */
#ifndef GN_X86_FEATURES_H
#define GN_X86_FEATURES_H

#include <stdbool.h>

bool gn_supports_avx2(void);
bool gn_supports_avx512(void);

#endif
