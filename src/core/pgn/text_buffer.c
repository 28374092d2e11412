#include "text_buffer.h"

char *gn_open_chunk(gn_text_buffer *buffer, size_t size, const gn_platform *platform)
{
    if (buffer->start > 0) {
        memmove(buffer->memory.bytes, buffer->memory.bytes + buffer->start,
                buffer->end - buffer->start);
        buffer->offset += (int64_t)buffer->start;
        buffer->checked -= buffer->start;
        buffer->end -= buffer->start;
        buffer->start = 0;
    }
    size_t needed = buffer->end + size + GN_TEXT_PADDING;
    if (size > PTRDIFF_MAX / 4 ||
        (needed > buffer->memory.capacity &&
         !gn_buffer_reserve(&buffer->memory, needed + needed / 8, platform))) {
        return NULL;
    }
    return buffer->memory.bytes + buffer->end;
}

void gn_add_chunk(gn_text_buffer *buffer, size_t size)
{
    buffer->end += size;
    memset(buffer->memory.bytes + buffer->end, 0, GN_TEXT_PADDING);
}

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The text starts with a byte above ASCII. Returns the size of its character, or else 0 and why. */
static size_t check_character(gn_text text, gn_text_stop *stop)
{
    gn_text rest = text;
    uint32_t character = gn_take_character(&rest);
    if (rest.at > text.at + 1 && character <= 0x10FFFF &&
        (character < 0xD800 || character > 0xDFFF)) {
        return (size_t)(rest.at - text.at);
    }
    uint8_t lead = (uint8_t)*text.at;
    const char *whole = text.at + GN_MIN(gn_size(text), 2U + (lead >= 0xE0) + (lead >= 0xF0));
    for (rest.at = text.at + 1; rest.at < whole && is_continuation(*rest.at);) {
        rest.at++;
    }
    bool is_begun =
        lead >= 0xC2 && lead <= 0xF4 && rest.at - text.at < 2 + (lead >= 0xE0) + (lead >= 0xF0);
    *stop = is_begun && rest.at == text.end ? GN_STOPS_IN_CHARACTER
            : is_begun && *rest.at == '\0'  ? GN_STOPS_AT_NUL
                                            : GN_STOPS_AT_BAD_BYTE;
    return 0;
}

/* Checks the characters that start before `limit`. Returns false if it must stop. */
static bool check_characters(gn_text_buffer *buffer, size_t limit, bool is_all)
{
    char *bytes = buffer->memory.bytes;
    for (size_t size; buffer->checked < limit; buffer->checked += size) {
        char *at = bytes + buffer->checked;
        size = (uint8_t)*at < 0x80
                   ? 1
                   : check_character((gn_text){at, bytes + buffer->end}, &buffer->stop);
        if (*at == '\0') {
            buffer->stop = GN_STOPS_AT_NUL;
        }
        if (buffer->stop != GN_STOPS_AT_END ||
            (*at == '\r' && buffer->checked + 1 == buffer->end && !is_all)) {
            return false;
        }
        if (*at == '\r' && at[1] != '\n') {
            *at = '\n';
        }
        buffer->lines += *at == '\n';
    }
    return true;
}

void gn_check_text(gn_text_buffer *buffer, const gn_lexer_kernel *kernel, bool is_all)
{
    buffer->stop = GN_STOPS_AT_END;
    for (bool goes_on = true; goes_on && buffer->checked < buffer->end;) {
        gn_text text =
            gn_text_of(buffer->memory.bytes + buffer->checked, buffer->end - buffer->checked);
        buffer->checked += kernel ? kernel->skip_plain_text(text, &buffer->lines) : 0;
        goes_on =
            check_characters(buffer, GN_MIN(buffer->checked + GN_LEXER_BLOCK, buffer->end), is_all);
    }
}

void gn_drop_stop(gn_text_buffer *buffer)
{
    /* The bytes that were lost may have held the end of one character, and the start of another. */
    const char *bytes = buffer->memory.bytes;
    size_t at = buffer->checked + 1;
    while (at < buffer->end && (bytes[at] == '\0' || is_continuation(bytes[at]))) {
        at++;
    }
    buffer->start = buffer->checked = at;
}

int64_t gn_current_line(const gn_text_buffer *buffer)
{
    int64_t line = buffer->lines + 1;
    for (size_t i = buffer->start; i < buffer->checked; i++) {
        line -= buffer->memory.bytes[i] == '\n';
    }
    return line;
}
