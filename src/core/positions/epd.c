#include "epd.h"

#include <assert.h>

#include "parser.h"

enum {
    HALFMOVE_CLOCK,
    MOVE_NUMBER,
    CLOCK_COUNT,
};

static const char *const opcodes[CLOCK_COUNT] = {"hmvc", "fmvn"};

/* An operation that gives a clock. */
typedef struct {
    int32_t value; /* GN_ABSENT if there is no such operation */
    gn_text digits;
    gn_text whole; /* from its opcode up to and including its ; if it has one */
} operation;

/* Moves past the next ; that is not within quotes, or else to the end. */
static void skip_operation(gn_text *text)
{
    for (bool is_quoted = false; text->at < text->end;) {
        char c = *text->at++;
        if (c == ';' && !is_quoted) {
            return;
        }
        is_quoted ^= c == '"';
        text->at += is_quoted && c == '\\' && text->at < text->end;
    }
}

static operation find_clock(gn_text text, int clock)
{
    gn_take(&text, ','); /* it ended the last field, and is no part of the first operation */
    for (; gn_skip_separators(&text); skip_operation(&text)) {
        gn_text rest = text;
        if (!gn_take_prefix(&rest, opcodes[clock]) || !gn_at_word_end(rest)) {
            continue;
        }
        gn_skip_separators(&rest);
        operation found = {.digits.at = rest.at};
        found.value = gn_take_int32(&rest);
        found.digits.end = rest.at;
        if (found.value != GN_ABSENT && (!gn_skip_separators(&rest) || gn_take(&rest, ';'))) {
            found.whole = (gn_text){text.at, rest.at};
            return found;
        }
    }
    return (operation){.value = GN_ABSENT};
}

void gn_read_epd_clocks(gn_position *position)
{
    gn_fields *fields = &position->fields;
    fields->halfmove_clock = find_clock(position->spelling.remainder, HALFMOVE_CLOCK).value;
    fields->move_number = find_clock(position->spelling.remainder, MOVE_NUMBER).value;
    position->spelling.has_epd_clocks =
        fields->halfmove_clock != GN_ABSENT || fields->move_number != GN_ABSENT;
}

/* Writing */

/* Replaces a part of the remainder, which lies in the buffer. */
static void splice(gn_position_buffer *buffer, gn_text old, gn_text replacement)
{
    gn_text *remainder = &buffer->position.spelling.remainder;
    char *start = buffer->remainder + (old.at - buffer->remainder);
    size_t after = (size_t)(remainder->end - old.end);
    memmove(start + gn_size(replacement), old.end, after);
    memcpy(start, replacement.at, gn_size(replacement));
    remainder->end = start + gn_size(replacement) + after;
}

static char *put_text(char *at, const char *text)
{
    while (*text) {
        *at++ = *text++;
    }
    return at;
}

/* A new operation goes beside that of the other clock, which must be there. */
static void add_clock(gn_position_buffer *buffer, int clock, int32_t value)
{
    gn_text other = find_clock(buffer->position.spelling.remainder, !clock).whole;
    assert(other.at);
    bool goes_after = clock == MOVE_NUMBER;
    char text[32];
    char *at = goes_after ? put_text(text, other.end[-1] == ';' ? " " : "; ") : text;
    at = put_text(put_text(at, opcodes[clock]), " ");
    at = put_text(at + gn_put_digits(value, at), goes_after ? ";" : "; ");
    const char *place = goes_after ? other.end : other.at;
    splice(buffer, (gn_text){place, place}, (gn_text){text, at});
}

static void set_clock(gn_position_buffer *buffer, int clock, int32_t value)
{
    operation old = find_clock(buffer->position.spelling.remainder, clock);
    char digits[16];
    if (old.value == GN_ABSENT) {
        add_clock(buffer, clock, value);
    } else if (old.value != value) {
        splice(buffer, old.digits, gn_text_of(digits, gn_put_digits(value, digits)));
    }
}

/* Removes every operation for the clock, or the next one would take the place of the first. */
static void remove_clock(gn_position_buffer *buffer, int clock)
{
    gn_text *remainder = &buffer->position.spelling.remainder;
    for (operation old; (old = find_clock(*remainder, clock)).value != GN_ABSENT;) {
        gn_text after = {old.whole.end, remainder->end};
        gn_skip_separators(&after);
        splice(buffer, (gn_text){old.whole.at, after.at}, gn_text_of("", 0));
    }
}

void gn_write_epd_clocks(gn_position_buffer *buffer, int32_t halfmove_clock, int32_t move_number)
{
    const int32_t values[CLOCK_COUNT] = {halfmove_clock, move_number};
    gn_spelling *spelling = &buffer->position.spelling;
    size_t size = gn_size(spelling->remainder);
    spelling->remainder =
        gn_text_of(memmove(buffer->remainder, spelling->remainder.at, size), size);
    /* Removing comes last, so that an operation that is added finds the other one. */
    for (int clock = 0; clock < CLOCK_COUNT; clock++) {
        if (values[clock] != GN_ABSENT) {
            set_clock(buffer, clock, values[clock]);
        }
    }
    for (int clock = 0; clock < CLOCK_COUNT; clock++) {
        if (values[clock] == GN_ABSENT) {
            remove_clock(buffer, clock);
        }
    }
    gn_text trimmed = gn_trim(spelling->remainder);
    spelling->remainder = gn_size(trimmed) > 0 ? trimmed : (gn_text){0};
    spelling->has_epd_clocks = halfmove_clock != GN_ABSENT || move_number != GN_ABSENT;
}
