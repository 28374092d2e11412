#include "shuffles.h"

#define NONE_4 0x80, 0x80, 0x80, 0x80
#define NONE_16 NONE_4, NONE_4, NONE_4, NONE_4

const uint8_t gn_shift_down[48] = {0, 1,  2,  3,  4,  5,  6,  7,       8,
                                   9, 10, 11, 12, 13, 14, 15, NONE_16, NONE_16};

/* From the highest bit down: a bit that is set puts its place in front of those found so far. */
#define BIT_0(later) (later), (later) << 8
#define BIT_1(later) BIT_0(later), BIT_0((later) << 8 | 1)
#define BIT_2(later) BIT_1(later), BIT_1((later) << 8 | 2)
#define BIT_3(later) BIT_2(later), BIT_2((later) << 8 | 3)
#define BIT_4(later) BIT_3(later), BIT_3((later) << 8 | 4)
#define BIT_5(later) BIT_4(later), BIT_4((later) << 8 | 5)
#define BIT_6(later) BIT_5(later), BIT_5((later) << 8 | 6)

const uint64_t gn_set_places[256] = {BIT_6((uint64_t)0), BIT_6((uint64_t)7)};
