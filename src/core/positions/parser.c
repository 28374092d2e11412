#include "parser.h"

#include <stdarg.h>
#include <stdio.h>

bool gn_fail(const gn_parser *p, const char *format, ...)
{
    if (p->message) {
        int size = snprintf(p->message, GN_MESSAGE_MAX, "%s: ", p->field);
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(p->message + size, GN_MESSAGE_MAX - (size_t)size, format, arguments);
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

size_t gn_separator_size(gn_text text)
{
    gn_text rest = text;
    return gn_is_separator(gn_take_character(&rest)) ? (size_t)(rest.at - text.at) : 0;
}

size_t gn_dash_size(gn_text text)
{
    gn_text rest = text;
    return gn_is_dash(gn_take_character(&rest)) ? (size_t)(rest.at - text.at) : 0;
}
