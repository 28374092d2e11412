/* Tables for the byte shuffles that vector kernels share. An index with its top bit set gives 0. */
#ifndef GN_SHUFFLES_H
#define GN_SHUFFLES_H

#include <stdint.h>

/* The 16 bytes from place n on are the shuffle that moves a vector down by n, for n up to 32.
 * From place 14 they are 14, 15, and then indices that give 0. */
extern const uint8_t gn_shift_down[48];

/* For each value of a byte, this lists the places of its set bits, in a byte each from the
 * lowest. Bits 0, 2 and 5 are set in 00100101, so its entry is 0x050200. */
extern const uint64_t gn_set_places[256];

#endif
