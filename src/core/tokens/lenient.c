/* Folds text towards ASCII, and consumes the punctuation around tokens. */
#include "lenient.h"

uint32_t gn_fold_character(uint32_t c)
{
    if (c >= 0xFF01 && c <= 0xFF5E) {
        return c - 0xFF01 + '!';
    }
    return gn_is_dash(c) ? '-' : c;
}

gn_text gn_unquote(gn_text text)
{
    text = gn_trim(text);
    gn_text rest = text;
    if (rest.at < rest.end && gn_fold_character(gn_take_character(&rest)) == '\'') {
        return gn_trim(rest);
    }
    rest = text;
    if (gn_size(text) >= 3 && gn_take_prefix(&rest, "=\"") && *--rest.end == '"' &&
        !memchr(rest.at, '"', gn_size(rest))) {
        return gn_trim(rest);
    }
    return text;
}

bool gn_fold(gn_text text, char *buffer, size_t capacity, gn_text *folded)
{
    size_t size = 0;
    bool in_space = false;
    text = gn_unquote(text);
    while (text.at < text.end && size + GN_UTF8_MAX <= capacity) {
        uint32_t character = gn_take_character(&text);
        if (character == 0xFE0E || character == 0xFE0F) {
            continue; /* These variation selectors only choose between plain and emoji styles. */
        }
        bool is_space = gn_is_space(character);
        if (!is_space) {
            size += gn_put_character(gn_fold_character(character), buffer + size);
        } else if (!in_space) {
            buffer[size++] = ' ';
        }
        if (character == '\n' || character == '\r') {
            buffer[size - 1] = '\n';
        }
        in_space = is_space;
    }
    *folded = gn_text_of(buffer, size);
    return text.at == text.end;
}

bool gn_take_separator(gn_text *text, const char *marks)
{
    const char *start = text->at;
    gn_take_space(text);
    if (gn_take_one_of(text, marks)) {
        gn_take_space(text);
    }
    return text->at != start;
}

char gn_take_opening(gn_text *text)
{
    int opening = gn_peek(*text);
    if (!gn_take_one_of(text, "[(")) {
        return 0;
    }
    gn_take_space(text);
    return opening == '[' ? ']' : ')';
}

bool gn_take_closing(gn_text *text, char closing)
{
    if (!closing) {
        return true;
    }
    gn_take_space(text);
    return gn_take(text, closing);
}
