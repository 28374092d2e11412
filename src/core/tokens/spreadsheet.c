/* Recognises the formulas, errors and dates that spreadsheets turn tokens into. */
#include "spreadsheet.h"

#include "lenient.h"

#include "core/base/reason.h"

/* Matches a formula, or a formula's error in any language, such as #NAME?, #WERT!, #N/A or
 * LibreOffice's Err:509. */
static bool is_formula(gn_text text)
{
    if (gn_peek(text) == '#') {
        return (gn_size(text) > 2 && gn_is_one_of(text.end[-1], "?!")) ||
               gn_starts_with(text, "#N/A");
    }
    return gn_peek(text) == '=' || gn_starts_with(text, "Err:");
}

/* How month names begin in English, German, French, Spanish, Italian, Portuguese and Dutch, and
 * the Chinese, Japanese and Korean signs for "month". */
static const char *const months[] = {
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär",
    "mrz", "mai", "okt", "dez", "fév", "avr", "jui", "aoû", "déc", "ene", "abr", "ago", "dic",
    "gen", "mag", "giu", "lug", "set", "ott", "fev", "out", "mrt", "mei", "月",  "월",  NULL,
};

static const char *const weekdays_and_zones[] = {"mon", "tue", "wed", "thu", "fri",
                                                 "sat", "sun", "utc", "gmt", NULL};

static bool starts_with_any(gn_text word, const char *const *prefixes)
{
    char lower[GN_UTF8_MAX];
    size_t size = 0;
    for (; size < sizeof lower && size < gn_size(word); size++) {
        lower[size] = (char)(gn_is_letter(word.at[size]) ? word.at[size] | 0x20 : word.at[size]);
    }
    for (; size > 0 && *prefixes; prefixes++) {
        if (lower[0] == **prefixes && gn_starts_with(gn_text_of(lower, size), *prefixes)) {
            return true;
        }
    }
    return false;
}

static bool is_in_word(char c)
{
    return gn_is_letter(c) || (unsigned char)c >= 0x80;
}

/* Matches 4-Jun, Jun-00 and "Thursday, June 4, 2026", but not "Jan99 won on time". */
static bool is_named_date(gn_text text)
{
    bool has_month = false;
    bool has_digit = false;
    while (text.at < text.end) {
        gn_text word = {text.at, text.at};
        while (word.end < text.end && is_in_word(*word.end)) {
            word.end++;
        }
        bool names_month = starts_with_any(word, months);
        if (!names_month && gn_size(word) > 2 && gn_is_letter(*word.at) &&
            !starts_with_any(word, weekdays_and_zones)) {
            return false;
        }
        has_month = has_month || names_month;
        has_digit = has_digit || gn_is_digit(*text.at);
        text.at += gn_size(word) ? gn_size(word) : 1;
    }
    return has_month && has_digit;
}

typedef struct {
    int value;
    ptrdiff_t digits;
} field;

static field take_field(gn_text *text)
{
    const char *start = text->at;
    int value = gn_take_digits(text);
    return (field){value, text->at - start};
}

static bool is_month(field f)
{
    return f.digits <= 2 && f.value >= 1 && f.value <= 12;
}

static bool is_day(field f)
{
    return f.digits <= 2 && f.value >= 1 && f.value <= 31;
}

static bool is_day_and_month(field a, field b)
{
    return (is_day(a) && is_month(b)) || (is_month(a) && is_day(b));
}

static bool is_padded(field f)
{
    return f.digits == 2 && f.value < 10;
}

/* Matches whole dates such as 2026-06-04 and 6/4/26, whatever follows them. It also matches the
 * partial dates 06/04, 4.6. and 6/2000, and times such as 6:04. */
static bool is_numeric_date(gn_text text)
{
    field a = take_field(&text);
    int separator = gn_peek(text);
    if (a.digits == 0 || !gn_take_one_of(&text, "-/.:")) {
        return false;
    }
    gn_take_space(&text);
    field b = take_field(&text);
    if (separator == ':') {
        return a.digits <= 2 && b.digits == 2 && b.value < 60;
    }
    if (gn_take(&text, (char)separator)) {
        gn_take_space(&text);
        field c = take_field(&text);
        bool ends_in_year = c.digits == 2 || c.digits == 4 || (c.digits == 0 && separator == '.');
        return a.digits == 4 ? is_day_and_month(b, c) : is_day_and_month(a, b) && ends_in_year;
    }
    if (text.at < text.end || (separator == '.' && !is_padded(a))) {
        return false; /* 6.04 is a number */
    }
    return (is_day_and_month(a, b) && (is_padded(a) || is_padded(b))) ||
           (is_month(a) && b.digits == 4) || (a.digits == 4 && is_month(b));
}

int gn_spreadsheet_reason(gn_text folded, int otherwise)
{
    if (is_formula(folded)) {
        return GN_SPREADSHEET_FORMULA;
    }
    return is_numeric_date(folded) || is_named_date(folded) ? GN_SPREADSHEET_DATE : otherwise;
}
