/* Holds the part of a file that is not read yet, and checks its bytes once as they arrive: they
 * must be UTF-8 with no NUL. A carriage return without its newline becomes one, so sizes never
 * change. */
#ifndef GN_TEXT_BUFFER_H
#define GN_TEXT_BUFFER_H

#include "core/base/platform.h"
#include "core/lexer/index.h"

enum {
    GN_TEXT_PADDING = 16 /* bytes after the text that may be read */
};

/* What the checked text stops at. */
typedef enum {
    GN_STOPS_AT_END,       /* of what was fed, or before a carriage return there */
    GN_STOPS_IN_CHARACTER, /* at the end of what was fed */
    GN_STOPS_AT_NUL,
    GN_STOPS_AT_BAD_BYTE,
} gn_text_stop;

typedef struct {
    gn_buffer memory;
    size_t start; /* of the unread text */
    size_t checked;
    size_t end;
    gn_text_stop stop;
    int64_t offset; /* in the file, of the memory's first byte */
    int64_t lines;  /* that end before `checked` */
} gn_text_buffer;

/* Returns space for `size` more bytes, or NULL if there is no memory. */
char *gn_open_chunk(gn_text_buffer *buffer, size_t size, const gn_platform *platform);

/* Adds the bytes that were written there. */
void gn_add_chunk(gn_text_buffer *buffer, size_t size);

/* Checks as much as it can. `is_all` says that no more will be added. */
void gn_check_text(gn_text_buffer *buffer, const gn_lexer_kernel *kernel, bool is_all);

/* Drops what the checked text stops at, with all that is unread before it. */
void gn_drop_stop(gn_text_buffer *buffer);

/* The unread text, as far as it is checked. */
static inline gn_text gn_unread_text(const gn_text_buffer *buffer)
{
    const char *bytes = buffer->memory.bytes ? buffer->memory.bytes : "";
    return (gn_text){bytes + buffer->start, bytes + buffer->checked};
}

static inline void gn_mark_as_read(gn_text_buffer *buffer, const char *end)
{
    buffer->start += (size_t)(end - gn_unread_text(buffer).at);
}

/* The number of the line, from 1, in which the unread text starts. */
int64_t gn_current_line(const gn_text_buffer *buffer);

#endif
