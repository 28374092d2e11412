/* Tables for the byte shuffles that vector kernels share. An index with its top bit set gives 0. */
#ifndef GN_SHUFFLES_H
#define GN_SHUFFLES_H

#include <stdint.h>

/* The 16 bytes from place n on move a vector down by n, for n up to 32. */
extern const uint8_t gn_shift_down[48];

/* For each set of 8 bits, the places of those that are set, in a byte each from the lowest. */
extern const uint64_t gn_set_places[256];

#endif
