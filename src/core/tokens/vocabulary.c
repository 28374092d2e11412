/* Reads one value of any vocabulary, strictly or leniently. */
#include "vocabulary.h"

#include "lenient.h"
#include "spreadsheet.h"

enum {
    FOLDED_MAX = 64, /* enough for any spelling of one value, and to recognise a date */
};

/* Parses digits, as in "04", or a whole number that was printed as a float, as in "19.0". */
static bool parse_whole_number(gn_text text, int64_t *number)
{
    bool negative = gn_take(&text, '-');
    int magnitude = gn_take_digits(&text);
    if (magnitude < 0 || (gn_take(&text, '.') && gn_take_digits(&text) != 0)) {
        return false;
    }
    *number = negative ? -magnitude : magnitude;
    return text.at == text.end;
}

int gn_read_number(const gn_vocabulary *vocabulary, int64_t number, const gn_options *options)
{
    if (options->numbers) {
        return options->numbers->index_of(number);
    }
    return vocabulary->numberings ? GN_AMBIGUOUS_NUMBER : vocabulary->invalid;
}

static int read_strictly(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options)
{
    int64_t number;
    if (options->numbers && parse_whole_number(text, &number)) {
        return gn_read_number(vocabulary, number, options);
    }
    if (vocabulary->parse_label) {
        return vocabulary->parse_label(text, options->letter);
    }
    return vocabulary->invalid;
}

static int read_leniently(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options)
{
    char buffer[FOLDED_MAX];
    gn_text folded;
    if (gn_fold(text, buffer, sizeof buffer, &folded)) {
        gn_text rest = folded;
        int code = vocabulary->scan(&rest, options->letter);
        if (code != (int)vocabulary->invalid && rest.at == rest.end) {
            return code;
        }
        int64_t number;
        if (parse_whole_number(folded, &number)) {
            return gn_read_number(vocabulary, number, options);
        }
    }
    return gn_spreadsheet_reason(folded, vocabulary->invalid);
}

int gn_read(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options)
{
    int index = vocabulary->parse(text);
    if (index >= 0) {
        return index;
    }
    return (options->strict ? read_strictly : read_leniently)(vocabulary, text, options);
}
