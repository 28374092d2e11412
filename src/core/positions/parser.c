#include "parser.h"

#include <stdarg.h>
#include <stdio.h>

bool gn_fail(const gn_parser *p, const char *format, ...)
{
    if (p->complaint) {
        int size = snprintf(p->complaint, GN_COMPLAINT_MAX, "%s: ", p->field);
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(p->complaint + size, GN_COMPLAINT_MAX - (size_t)size, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool gn_unexpected(const gn_parser *p, const char *expected)
{
    gn_text rest = p->text;
    if (rest.at == rest.end) {
        return gn_fail(p, "expected %s, but the text ends", expected);
    }
    unsigned found = gn_take_character(&rest);
    if (found >= ' ' && found <= '~') {
        return gn_fail(p, "expected %s, found '%c'", expected, (char)found);
    }
    return gn_fail(p, "expected %s, found U+%04X", expected, found);
}

size_t gn_any_joiner_size(gn_text text)
{
    gn_text rest = text;
    uint32_t character = gn_take_character(&rest);
    return character == '_' || gn_is_space(character) ? (size_t)(rest.at - text.at) : 0;
}
