#include "tags.h"

enum {
    /* Every tag has a quote, so this keeps a line of broken tags from being searched for each. */
    INNER_QUOTES_MAX = 32
};

static void skip_spaces(gn_text *text)
{
    while (text->at < text->end && (unsigned char)*text->at <= ' ') {
        text->at++;
    }
}

static gn_text without_last_spaces(gn_text text)
{
    while (text.end > text.at && (unsigned char)text.end[-1] <= ' ') {
        text.end--;
    }
    return text;
}

static bool ends_name(char c)
{
    return c == '"' || c == '[' || c == ']' || c == '\\' || c == '\n' || c == '\r';
}

bool gn_starts_with_event(gn_text text)
{
    const size_t size = sizeof "[Event \"" - 1;
    return gn_size(text) >= size && gn_is_word_in_any_case(gn_text_of(text.at, size), "[Event \"");
}

/* The place after the ] that follows a quote, or NULL if none does. */
static const char *end_after(const char *quote, const char *end, unsigned *found)
{
    gn_text rest = {quote + 1, end};
    skip_spaces(&rest);
    *found |= rest.at == end ? GN_MET_END : 0;
    return gn_take(&rest, ']') ? rest.at : NULL;
}

/* Takes the value that follows an opening quote, and the end of its tag. Many programs escape
 * nothing. So a quote within a value is kept, and if no other quote ends the tag, one after a
 * backslash does. But a value never holds the start of a game, which was joined to a cut one. */
static unsigned take_value(gn_text *text, gn_text *value)
{
    unsigned found = 0;
    const char *tag_end = NULL;
    const char *at = value->at = text->at;
    for (int quotes = 0; at < text->end && *at != '\n' && *at != '\r'; at++) {
        bool is_escape = *at == '\\' && at + 1 < text->end && (at[1] == '"' || at[1] == '\\');
        at += is_escape;
        const char *end = *at == '"' ? end_after(at, text->end, &found) : NULL;
        if (end) {
            value->end = at;
            tag_end = end;
        }
        if (*at == '"' && !is_escape &&
            (end || ++quotes == INNER_QUOTES_MAX ||
             (at - text->at >= 7 && gn_starts_with_event((gn_text){at - 7, text->end})))) {
            break;
        }
    }
    found |= at == text->end ? GN_MET_END : 0;
    text->at = tag_end ? tag_end : text->at;
    return found | (tag_end ? GN_IS_TAG : 0);
}

/* Splits the name from the value in a tag such as [Round 3]. */
static bool split_unquoted(gn_tag *tag)
{
    gn_text whole = tag->name;
    tag->name.end = whole.at;
    while (tag->name.end < whole.end && (unsigned char)*tag->name.end > ' ') {
        tag->name.end++;
    }
    tag->value = (gn_text){tag->name.end, whole.end};
    skip_spaces(&tag->value);
    return gn_is_letter(*whole.at) && gn_size(tag->value) > 0;
}

unsigned gn_take_tag(gn_text *text, gn_tag *out)
{
    gn_text rest = *text;
    if (!gn_take(&rest, '[')) {
        return 0;
    }
    skip_spaces(&rest);
    const char *name = rest.at;
    while (rest.at < rest.end && !ends_name(*rest.at)) {
        rest.at++;
    }
    out->name = without_last_spaces((gn_text){name, rest.at});
    skip_spaces(&rest);
    unsigned found = rest.at == rest.end ? GN_MET_END : 0;
    if (gn_size(out->name) > 0 && gn_take(&rest, '"')) {
        found = take_value(&rest, &out->value);
    } else if (gn_size(out->name) > 0 && gn_take(&rest, ']') && split_unquoted(out)) {
        found = GN_IS_TAG | GN_IS_UNQUOTED;
    }
    text->at = found & GN_IS_TAG ? rest.at : text->at;
    return found;
}

int gn_take_ordinary_tags(const gn_lexer_kernel *kernel, gn_text *text, gn_tag *out, int most)
{
    enum {
        PLACES = 5 /* a bracket, two quotes, a bracket and a newline */
    };
    gn_index index;
    kernel->index_tags(*text, &index);
    const char *base = text->at;
    const char *line = base;
    int count = 0;
    most = GN_MIN(most, index.count / PLACES);
    for (const uint16_t *places = index.places; count < most; places += PLACES) {
        const char *first = base + places[1];
        const char *second = base + places[2];
        const char *newline = base + places[4];
        if (!((*line == '[') & (*first == '"') & (*second == '"') & (second[1] == ']') &
              (*newline == '\n') & (newline - second == 2 + (newline[-1] == '\r')) &
              (first[-1] == ' ') & gn_is_letter(line[1])) ||
            (unsigned char)first[-2] <= ' ') {
            break;
        }
        out[count++] = (gn_tag){{line + 1, first - 1}, {first + 1, second}};
        text->at = second + 2;
        line = newline + 1;
    }
    return count;
}
