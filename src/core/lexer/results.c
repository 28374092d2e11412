#include "results.h"

/* One player's score in half points, or -1. */
static int take_score(gn_text *text)
{
    if (gn_take_prefix(text, "1/2") || gn_take_prefix(text, "½") || gn_take_prefix(text, "0.5")) {
        return 1;
    }
    return gn_take(text, '1') ? 2 : gn_take(text, '0') - 1;
}

int gn_take_result(gn_text *text)
{
    static const int by_scores[3][3] = {
        {-1, GN_NOBODY_WON, GN_SECOND_WON}, {GN_NOBODY_WON, GN_DRAWN, -1}, {GN_FIRST_WON, -1, -1}};
    if (gn_take(text, '*')) {
        return GN_NO_RESULT;
    }
    gn_text rest = *text;
    int first = take_score(&rest);
    if (first < 0) {
        return -1;
    }
    gn_text after_sign = rest;
    uint32_t sign = rest.at < rest.end ? gn_take_character(&after_sign) : ' ';
    int second = first == 1 && *text->at != '0' ? 1 : -1;
    if (sign == ':' || gn_is_dash(sign)) {
        rest = after_sign;
        second = take_score(&rest);
    }
    int result = second < 0 ? -1 : by_scores[first][second];
    *text = result < 0 ? *text : rest;
    return result;
}
