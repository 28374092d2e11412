/* Writes a position as text. */
#ifndef GN_WRITER_H
#define GN_WRITER_H

#include "reader.h"

typedef struct {
    size_t size;
    char text[GN_POSITION_BYTES_MAX + 64];
    const gn_position *position; /* what the reader makes of that text */
    char message[GN_MESSAGE_MAX];
    gn_position_buffer read_back;
} gn_written;

/* Writes a buffer's position in its dialect. It may first drop a clock that the dialect has no
 * place for, or add a field that holds a place. Unless the text is plainly safe, it is then read
 * back, to see that nothing was lost or taken for something else.
 *
 * Returns 0. Otherwise it writes a message, and returns GN_INEXPRESSIBLE, or GN_INVALID_POSITION if
 * the text would be too long. */
GN_MUST_CHECK int gn_write_position(gn_position_buffer *buffer,
                                    gn_plain_board_reader read_plain_board, gn_written *out);

#endif
