/* Reads and writes the text of a set. Reading tries the exact notation first, and then, unless it
 * is strict, the spellings that people type. */
#include "set_text.h"

#include "core/tokens/coord.h"
#include "core/tokens/lenient.h"

/* Adds the member that a reader returned as `code`. Returns 0, or the reason for refusing it. */
static int add_member(gn_set_reading *out, int code, gn_text member)
{
    out->bad_part = member;
    if (code < 0) {
        return code;
    }
    if (gn_has(out->bits, code)) {
        return GN_DUPLICATE;
    }
    out->bits = gn_or(out->bits, gn_single_bit(code));
    return 0;
}

static int read_exact(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                      gn_set_reading *out)
{
    for (bool more = text.at < text.end; more;) {
        gn_text member = {text.at, text.at};
        while (member.end < text.end &&
               !gn_starts_with((gn_text){member.end, text.end}, vocabulary->separator)) {
            member.end++;
        }
        int status = add_member(out, gn_read(vocabulary, member, options), member);
        if (status < 0) {
            return status;
        }
        more = member.end < text.end;
        text.at = more ? member.end + strlen(vocabulary->separator) : text.end;
    }
    return 0;
}

/* Returns the text between the two numbers of a member such as "6 4" or "6.0 4.0". It is empty for
 * a member that does not start with a digit, such as "[6|4]" or "B9". */
static gn_text inner_gap(gn_text member)
{
    const char *in_numbers = "0123456789.";
    if (!gn_is_digit(gn_peek(member))) {
        return (gn_text){member.at, member.at};
    }
    while (gn_is_one_of(gn_peek(member), in_numbers)) {
        member.at++;
    }
    while (member.at < member.end && gn_is_one_of(member.end[-1], in_numbers)) {
        member.end--;
    }
    return member;
}

/* Whether the gap between two members is the same as the gap inside this one. Texts such as "6 4 5
 * 5" and "1, 2, 3, 4" do not show which numbers belong together. */
static bool is_ambiguous_gap(gn_text member, gn_text gap)
{
    return gn_size(gap) > 0 && gn_same_text(inner_gap(member), gap);
}

/* Whether a letter directly follows the member's last digit, as in "A1B2". */
static bool lacks_separator(gn_text member, gn_text rest)
{
    return gn_is_digit(member.end[-1]) && gn_is_letter(gn_peek(rest));
}

/* Called when no member can be read at the start of `rest`. Returns the most specific reason that
 * the next word gives, and sets `bad_part`. */
static int diagnose_member(const gn_vocabulary *vocabulary, gn_text rest, const gn_options *options,
                           gn_set_reading *out)
{
    gn_text word = {rest.at, rest.at + 1};
    while (word.end < rest.end && !gn_is_one_of(*word.end, " \n,;")) {
        word.end++;
    }
    int code = gn_read(vocabulary, word, options);
    bool is_half_a_member = gn_size(word) == 1 && word.end < rest.end; /* the 0 of "0 9" */
    bool is_specific = code < 0 && code != (int)vocabulary->invalid && !is_half_a_member;
    out->bad_part = is_specific ? word : rest;
    return is_specific ? code : (int)vocabulary->invalid;
}

/* Whether the member is two numbers without brackets, such as "2 9". */
static bool is_bare_pair(gn_text member)
{
    return gn_is_digit(*member.at) && gn_is_digit(member.end[-1]);
}

/* A run is a straight line of squares, written "A1-A5". If the second half of one comes next, this
 * consumes it and returns its square. Otherwise it returns `first`. Bare numbers cannot form a run,
 * because a dash may also stand between a row and a column. */
static int take_run(gn_text member, int first, gn_letter letter, gn_text *text)
{
    gn_text rest = *text;
    gn_take_space(&rest);
    if (is_bare_pair(member) || !gn_take(&rest, '-')) {
        return first;
    }
    gn_take_space(&rest);
    gn_text second = rest;
    int last = gn_coords.scan(&rest, letter);
    second.end = rest.at;
    if (last < 0 || is_bare_pair(second) || lacks_separator(second, rest)) {
        return first;
    }
    *text = rest;
    return last;
}

/* Adds the members from `first` to `last`. The two are equal unless this is a run of squares. */
static int add_run(gn_set_reading *out, int first, int last, gn_text run)
{
    int status = add_member(out, first, run);
    if (status < 0 || first == last) {
        return status;
    }
    bool is_across = gn_coord_row(first) == gn_coord_row(last);
    if (!is_across && gn_coord_col(first) != gn_coord_col(last)) {
        return GN_RUN_NOT_STRAIGHT;
    }
    int step = (is_across ? 1 : GN_BOARD_SIDE) * (first < last ? 1 : -1);
    while (status == 0 && first != last) {
        status = add_member(out, first += step, run);
    }
    return status;
}

static int read_members(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                        gn_set_reading *out)
{
    out->bits = (gn_bits){0};
    gn_text gap = {text.at, text.at};
    while (text.at < text.end) {
        gn_text start = text;
        int code = vocabulary->scan(&text, options->letter);
        gn_text member = {start.at, text.at};
        if (code == (int)vocabulary->invalid || lacks_separator(member, text)) {
            return diagnose_member(vocabulary, start, options, out);
        }
        bool unclear = is_ambiguous_gap(member, gap);
        bool may_run = vocabulary == &gn_coords && code >= 0;
        int last = may_run ? take_run(member, code, options->letter, &text) : code;
        gn_text run = {member.at, text.at};
        gn_take_separator(&text, ",;");
        gap = (gn_text){run.end, text.at};
        unclear = unclear || (text.at < text.end && is_ambiguous_gap(member, gap));
        int status = add_run(out, unclear ? GN_AMBIGUOUS_NUMBER : code, last, run);
        if (status < 0) {
            return status;
        }
    }
    return 0;
}

static int read_leniently(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                          gn_set_reading *out)
{
    bool whole = gn_fold(text, out->buffer, sizeof out->buffer, &text);
    int status = read_members(vocabulary, text, options, out);
    if (!whole) {
        return status < 0 ? status : (int)vocabulary->invalid;
    }
    /* If the first member failed, its bracket may enclose the whole list, as in "[6-4, 5-5]". */
    bool is_wrapped = gn_size(text) >= 2 && ((*text.at == '[' && text.end[-1] == ']') ||
                                             (*text.at == '(' && text.end[-1] == ')') ||
                                             (*text.at == '{' && text.end[-1] == '}'));
    if (status == (int)vocabulary->invalid && is_wrapped && out->bad_part.at == text.at) {
        return read_members(vocabulary, gn_trim((gn_text){text.at + 1, text.end - 1}), options,
                            out);
    }
    return status;
}

int gn_read_set(const gn_vocabulary *vocabulary, gn_text text, const gn_options *options,
                gn_set_reading *out)
{
    assert(vocabulary->separator && vocabulary->count < GN_BITS_MAX);
    out->bits = (gn_bits){0};
    out->bad_part = text;
    int status =
        read_exact(vocabulary, text, &(gn_options){.strict = true, .letter = options->letter}, out);
    if (status == 0 || options->strict) {
        return status;
    }
    out->bad_part = text;
    return read_leniently(vocabulary, text, options, out);
}

size_t gn_format_set(const gn_vocabulary *vocabulary, gn_bits bits, gn_letter letter,
                     char out[GN_SET_TEXT_MAX])
{
    size_t size = 0;
    while (gn_any(bits)) {
        int index = gn_pop_lowest(&bits);
        size += letter == GN_LETTER_UNKNOWN ? vocabulary->format(index, out + size)
                                            : gn_format_label(index, letter, out + size);
        for (const char *c = vocabulary->separator; *c && gn_any(bits); c++) {
            out[size++] = *c;
        }
    }
    return size;
}
