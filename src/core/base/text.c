/* Reads numbers, decodes and encodes UTF-8, and trims white space. */
#include "text.h"

#include <assert.h>

int gn_take_digits(gn_text *text)
{
    if (!gn_is_digit(gn_peek(*text))) {
        return -1;
    }
    int number = 0;
    while (gn_is_digit(gn_peek(*text))) {
        number = number * 10 + (*text->at++ - '0');
        number = number > GN_NUMBER_MAX ? GN_NUMBER_MAX : number;
    }
    return number;
}

int gn_take_number(gn_text *text)
{
    const char *start = text->at;
    int number = gn_take_digits(text);
    return text->at - start > 1 && *start == '0' ? -1 : number;
}

static bool is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0U) == 0x80U;
}

/* The smallest characters that need 2, 3 and 4 bytes. An overlong encoding is refused, because it
 * could otherwise pass for a letter or a space. */
static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};

uint32_t gn_take_character(gn_text *text)
{
    assert(text->at < text->end);
    uint32_t lead = (unsigned char)*text->at++;
    if (lead < 0x80) {
        return lead;
    }
    size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || gn_size(*text) < size - 1) {
        return GN_REPLACEMENT;
    }
    uint32_t character = lead & (0x7FU >> size);
    for (size_t i = 0; i < size - 1; i++) {
        if (!is_continuation(text->at[i])) {
            return GN_REPLACEMENT;
        }
        character = character << 6 | ((unsigned char)text->at[i] & 0x3FU);
    }
    if (character < least_of_size[size]) {
        return GN_REPLACEMENT;
    }
    text->at += size - 1;
    return character;
}

uint32_t gn_take_last_character(gn_text *text)
{
    assert(text->at < text->end);
    const char *start = text->end - 1;
    while (start > text->at && text->end - start < GN_UTF8_MAX && is_continuation(*start)) {
        start--;
    }
    gn_text last = {start, text->end};
    uint32_t character = gn_take_character(&last);
    if (last.at != last.end) {
        text->end--;
        return GN_REPLACEMENT;
    }
    text->end = start;
    return character;
}

size_t gn_put_character(uint32_t character, char *out)
{
    if (character < 0x80) {
        *out = (char)character;
        return 1;
    }
    character = character > 0x10FFFF ? GN_REPLACEMENT : character;
    size_t size =
        2 + (size_t)(character >= least_of_size[3]) + (size_t)(character >= least_of_size[4]);
    for (size_t i = size - 1; i > 0; i--) {
        out[i] = (char)(0x80U | (character & 0x3FU));
        character >>= 6;
    }
    out[0] = (char)((0xFF00U >> size) | character);
    return size;
}

bool gn_is_utf8(gn_text text)
{
    while (text.at < text.end) {
        if ((unsigned char)*text.at < 0x80) {
            text.at++;
            continue;
        }
        const char *start = text.at;
        uint32_t c = gn_take_character(&text);
        if (text.at == start + 1 || c - 0xD800 < 0x800 || c > 0x10FFFF) {
            return false;
        }
    }
    return true;
}

bool gn_is_space(uint32_t c)
{
    if (c < 0x80) {
        return c == ' ' || (c >= '\t' && c <= '\r');
    }
    return c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200A) || c == 0x2028 ||
           c == 0x2029 || c == 0x202F || c == 0x205F || c == 0x3000 || c == 0xFEFF;
}

int gn_quotable_size(gn_text text, int most)
{
    int size = 0;
    gn_text rest = text;
    while (rest.at < rest.end && gn_take_character(&rest) >= ' ' && rest.at - text.at <= most) {
        size = (int)(rest.at - text.at);
    }
    return size;
}

bool gn_is_dash(uint32_t c)
{
    return c == '-' || (c >= 0x2010 && c <= 0x2015) || c == 0x2212 || c == 0xFE58 || c == 0xFE63 ||
           c == 0xFF0D;
}

gn_text gn_trim_any(gn_text text)
{
    gn_text rest = text;
    while (rest.at < rest.end && gn_is_space(gn_take_character(&rest))) {
        text = rest;
    }
    rest = text;
    while (rest.at < rest.end && gn_is_space(gn_take_last_character(&rest))) {
        text = rest;
    }
    return text;
}
