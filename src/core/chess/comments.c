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

static int take_sign(gn_text *text)
{
    int sign = gn_peek(*text) == '-' ? -1 : 1;
    gn_take_one_of(text, "+-");
    return sign;
}

static void read_evaluation(gn_text *text, gn_move_comments *out)
{
    enum {
        CHESSBASE_MATE = 30000 /* from here up, centipawns stand for a mate */
    };
    const char *start = text->at;
    int sign = take_sign(text);
    bool has_sign = text->at > start;
    bool is_mate = gn_take_one_of(text, "#M");
    sign = is_mate && !has_sign ? take_sign(text) : sign;
    bool starts_with_point =
        !is_mate && gn_size(*text) > 1 && text->at[0] == '.' && gn_is_digit(text->at[1]);
    int32_t whole = starts_with_point ? 0 : gn_take_int32(text);
    if (whole < 0 || (is_mate && whole > INT16_MAX)) {
        return;
    }
    double pawns = INFINITY;
    if (!is_mate && gn_peek(*text) != ',') {
        pawns = with_fraction(whole, text);
    } else if (!is_mate && whole < CHESSBASE_MATE) {
        pawns = whole / 100.0;
    }
    bool has_depth = gn_take_one_of(text, ",/");
    skip_spaces(text);
    if ((!has_depth || gn_take_digits(text) >= 0) && take_end(text) && gn_is_nan(out->evaluation)) {
        out->evaluation = sign * pawns;
        out->mate_in = (int16_t)(is_mate ? sign * whole : GN_NO_MATE_IN);
    }
}

/* Takes what nearly every comment of a site is, a clock such as "[%clk 0:04:59]", with the space
 * before it. */
static GN_ALWAYS_INLINE bool take_usual_clock(gn_text *text, gn_move_comments *out)
{
    const char *at = text->at + (gn_peek(*text) == ' ');
    if (text->end - at < 14 || memcmp(at, "[%clk ", 6) != 0) {
        return false;
    }
    /* This leaves the value of each digit, and 0 for each other byte that is as expected. Adding
     * the limits sets the top bit of any byte that is more. */
    uint64_t digits = gn_load_little_endian(at + 6) ^ gn_load_little_endian("0:00:00]");
    const uint64_t limits = 0x7F76767F76767F76U;
    if (((digits + limits) | digits) & 0x8080808080808080U) {
        return false;
    }
    uint64_t pairs = digits * 10 + (digits >> 8);
    int seconds =
        (int)(digits & 0xFF) * 3600 + (int)(pairs >> 16 & 0xFF) * 60 + (int)(pairs >> 40 & 0xFF);
    out->clock = gn_is_nan(out->clock) ? seconds : out->clock;
    text->at = at + 14;
    return true;
}

static GN_NEVER_INLINE void read_commands(gn_text comment, gn_move_comments *out)
{
    while (comment.at < comment.end) {
        if (take_usual_clock(&comment, out) || *comment.at++ != '[') {
            continue;
        }
        if (gn_take_prefix(&comment, "%clk") && skip_spaces(&comment)) {
            read_clock(&comment, out);
        } else if (gn_take_prefix(&comment, "%eval") && skip_spaces(&comment)) {
            read_evaluation(&comment, out);
        }
    }
}

void gn_read_comment(gn_text comment, gn_move_comments *out)
{
    if (!take_usual_clock(&comment, out) || gn_size(comment) > 1) {
        read_commands(comment, out);
    }
}
