#include "comments.h"

/* Returns whether there was any white space. A line may be wrapped within a command. */
static bool skip_spaces(gn_text *text)
{
    const char *start = text->at;
    while (text->at < text->end && (unsigned char)*text->at <= ' ') {
        text->at++;
    }
    return text->at > start;
}

/* Adds any decimal fraction at the front of the text to a whole number. The division is of two
 * exact numbers, so 59.9 gives the same double as it does in Python. */
static double with_fraction(int64_t whole, gn_text *text)
{
    const int64_t exact_limit = ((int64_t)1 << 53) / 10 - 1;
    int64_t scale = 1;
    if (!gn_take(text, '.')) {
        return (double)whole;
    }
    for (int c; gn_is_digit(c = gn_peek(*text)); text->at++) {
        if (whole < exact_limit && scale < exact_limit) {
            whole = whole * 10 + (c - '0');
            scale *= 10;
        }
    }
    return (double)whole / (double)scale;
}

static bool take_end(gn_text *text)
{
    skip_spaces(text);
    return gn_take(text, ']');
}

static void read_clock(gn_text *text, gn_move_comments *out)
{
    int64_t seconds = 0;
    for (int part = 0; part < 3; part++) {
        int32_t number = part == 0 || gn_take(text, ':') ? gn_take_int32(text) : -1;
        if (number < 0) {
            return;
        }
        seconds = seconds * 60 + number;
    }
    double clock = with_fraction(seconds, text);
    if (take_end(text) && gn_is_nan(out->clock)) {
        out->clock = clock;
    }
}

static void read_evaluation(gn_text *text, gn_move_comments *out)
{
    bool is_mate = gn_take(text, '#');
    int sign = gn_peek(*text) == '-' ? -1 : 1;
    gn_take_one_of(text, "+-");
    bool starts_with_point =
        !is_mate && gn_size(*text) > 1 && text->at[0] == '.' && gn_is_digit(text->at[1]);
    int32_t whole = starts_with_point ? 0 : gn_take_int32(text);
    if (whole < 0 || (is_mate && whole > INT16_MAX)) {
        return;
    }
    double pawns = is_mate ? NAN : sign * with_fraction(whole, text);
    bool has_depth = gn_take(text, ',');
    if ((!has_depth || gn_take_digits(text) >= 0) && take_end(text) && gn_is_nan(out->evaluation) &&
        out->mate_in == GN_NO_MATE_IN) {
        out->evaluation = pawns;
        out->mate_in = (int16_t)(is_mate ? sign * whole : GN_NO_MATE_IN);
    }
}

void gn_read_comment(gn_text comment, gn_move_comments *out)
{
    while (comment.at < comment.end) {
        if (*comment.at++ != '[') {
            continue;
        }
        if (gn_take_prefix(&comment, "%clk") && skip_spaces(&comment)) {
            read_clock(&comment, out);
        } else if (gn_take_prefix(&comment, "%eval") && skip_spaces(&comment)) {
            read_evaluation(&comment, out);
        }
    }
}
