#ifndef GN_WRITER_H
#define GN_WRITER_H

#include "reader.h"

typedef struct {
    gn_room room; /* the text as it reads back */
    size_t size;
    char text[GN_POSITION_BYTES_MAX + 64];
    char complaint[GN_COMPLAINT_MAX];
} gn_writing;

/* Writes a room's position in its dialect, after tidying its spelling, and reads the text back to
 * see that nothing but a clock was lost. Returns 0; or, with a complaint, GN_INEXPRESSIBLE, or
 * GN_INVALID_POSITION for a text that would be too long. */
GN_MUST_CHECK int gn_write_position(gn_position *position, gn_plain_board_reader skim,
                                    gn_writing *out);

#endif
