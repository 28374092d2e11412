/* EPD writes the clocks as operations, as in `hmvc 5; fmvn 9;`. They stay in the remainder, among
 * any other operations. */
#ifndef GN_EPD_H
#define GN_EPD_H

#include "position.h"

/* Sets the clocks of a position from the operations in its remainder. */
void gn_read_epd_clocks(gn_position *position);

/* Makes those operations say these clocks: it changes, adds or removes them. Either clock may be
 * GN_ABSENT. The position's clocks must have been read from them. */
void gn_write_epd_clocks(gn_position_buffer *buffer, int32_t halfmove_clock, int32_t move_number);

#endif
