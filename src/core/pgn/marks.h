/* Finds the few bytes of a movetext that can bear on where it ends, 64 bytes at a time. */
#ifndef GN_MARKS_H
#define GN_MARKS_H

#include "core/base/text.h"

enum {
    GN_MARK_BLOCK = 64
};

typedef struct {
    gn_text text;  /* from the start of the current block */
    uint64_t bits; /* one for each mark in that block that has not been taken */
} gn_marks;

/* The marks are brackets, the start of a comment, the newline before an escaped line, and whatever
 * may start a result. The [ of a command such as [%clk is left out, since there are so many. */
static GN_ALWAYS_INLINE uint8_t gn_is_mark(uint8_t c, uint8_t next)
{
    const uint8_t half = 0xC2; /* the first byte of ½ */
    return (uint8_t)((c == '{') | (c == '}') | (c == ';') | ((uint8_t)(c - '(') <= '*' - '(') |
                     (c == half) | (c == (next == '%' ? '\n' : '[')) |
                     (((c | 1) == '1') & (((next | 2) == '/') | (next >= 0x80))));
}

/* Compilers make vector code of the first loop. */
static inline uint64_t gn_find_marks(gn_text text)
{
    uint8_t padded[GN_MARK_BLOCK + 1];
    const uint8_t *bytes = (const uint8_t *)text.at;
    if (!GN_LIKELY(gn_size(text) > GN_MARK_BLOCK)) {
        bytes = memcpy(memset(padded, 0, sizeof padded), bytes, gn_size(text));
    }
    uint8_t flags[GN_MARK_BLOCK];
    for (int i = 0; i < GN_MARK_BLOCK; i++) {
        flags[i] = gn_is_mark(bytes[i], bytes[i + 1]);
    }
    uint64_t bits = 0;
    for (int i = 0; i < GN_MARK_BLOCK; i += 8) {
        /* The product gathers the lowest bit of each byte in its top byte. */
        bits |= gn_load_little_endian(flags + i) * 0x0102040810204080U >> 56 << i;
    }
    return bits;
}

static inline gn_marks gn_start_marks(gn_text text)
{
    return (gn_marks){text, gn_find_marks(text)};
}

/* Returns the next mark, or NULL at the end of the text. */
static GN_ALWAYS_INLINE const char *gn_take_mark(gn_marks *marks)
{
    while (!marks->bits) {
        if (gn_size(marks->text) <= GN_MARK_BLOCK) {
            return NULL;
        }
        marks->text.at += GN_MARK_BLOCK;
        marks->bits = gn_find_marks(marks->text);
    }
    const char *mark = marks->text.at + gn_lowest_bit(marks->bits);
    marks->bits &= marks->bits - 1;
    return mark;
}

#endif
