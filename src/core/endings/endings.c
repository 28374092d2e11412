/* Finds a source's word for an ending in the table of ending_table.c. */
#include "endings.h"

#include <assert.h>

#include "core/base/compiler.h"
#include "core/tokens/lenient.h"
#include "core/tokens/spreadsheet.h"

#define PLAYER "{player}"

static bool is_same_source(const gn_ending *row, const gn_ending *source)
{
    /* Compilers merge equal string literals, so comparing the pointers is usually enough. */
    return row->source == source->source ||
           (row->source && strcmp(row->source, source->source) == 0);
}

void gn_list_sources(gn_sources *out)
{
    out->count = 0;
    for (const gn_ending *row = gn_endings; row->source && out->count < GN_SOURCES_MAX; row++) {
        if (row == gn_endings || !is_same_source(row, row - 1)) {
            out->names[out->count] = row->source;
            out->first_rows[out->count++] = row;
        }
    }
    out->names[out->count] = NULL;
}

int gn_count_words(const gn_ending *source)
{
    int count = 0;
    while (is_same_source(source + count, source)) {
        count++;
    }
    return count;
}

/* Lowers the case of the alphabets that the table uses: ASCII, Latin-1 and Russian. */
static uint32_t to_lower(uint32_t c)
{
    bool is_upper = (c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) ||
                    (c >= 0x410 && c <= 0x42F);
    return is_upper ? c + 0x20 : c;
}

/* This compares from the end, because the table's sentences often begin alike. */
bool gn_equal_ignoring_case(gn_text a, gn_text b)
{
    while (a.at < a.end && b.at < b.end && gn_is_visible_ascii(a.end[-1]) &&
           gn_is_visible_ascii(b.end[-1])) {
        if (to_lower((unsigned char)*--a.end) != to_lower((unsigned char)*--b.end)) {
            return false;
        }
    }
    while (a.at < a.end && b.at < b.end) {
        if (to_lower(gn_take_last_character(&a)) != to_lower(gn_take_last_character(&b))) {
            return false;
        }
    }
    return a.at == a.end && b.at == b.end;
}

static bool matches_at(const char *at, gn_text pattern)
{
    return memcmp(at, pattern.at, gn_size(pattern)) == 0 ||
           gn_equal_ignoring_case(gn_text_of(at, gn_size(pattern)), pattern);
}

/* Whether a word matches a pattern of the table. Only the text before and after "{player}" is
 * compared, because a player may have a name such as SirTime or Checkmate. */
static bool matches(gn_text pattern, gn_text word)
{
    const char *player =
        *pattern.at == '{' ? pattern.at : memchr(pattern.at, '{', gn_size(pattern));
    if (!player) {
        return gn_size(word) == gn_size(pattern) && matches_at(word.at, pattern);
    }
    gn_text before = {pattern.at, player};
    gn_text after = {player + sizeof PLAYER - 1, pattern.end};
    return gn_size(word) > gn_size(before) + gn_size(after) &&
           matches_at(word.end - gn_size(after), after) &&
           (player == pattern.at || matches_at(word.at, before));
}

/* Returns the last two bytes of a text in a form that does not depend on case. Comparing these
 * rules out most rows cheaply. */
static unsigned last_two_bytes(const char *end)
{
    unsigned tail = (unsigned)(unsigned char)end[-2] << 8 | (unsigned char)end[-1];
    return tail & 0x8080 ? 0x8080 : tail | 0x2020;
}

static const gn_ending *find_row(const gn_ending *source, gn_text word)
{
    if (gn_size(word) < 2) {
        return NULL;
    }
    unsigned tail = last_two_bytes(word.end);
    for (const gn_ending *row = source; is_same_source(row, source); row++) {
        if (last_two_bytes(row->word + row->size) == tail &&
            matches(gn_text_of(row->word, row->size), word)) {
            return row;
        }
    }
    return NULL;
}

/* Returns the word inside a PGN tag [Termination "word"], whose brackets and quotes are optional.
 * Any other text is returned unchanged. */
static gn_text without_tag(gn_text text)
{
    gn_text inner = text;
    if (gn_take(&inner, '[') && (gn_size(inner) == 0 || *--inner.end != ']')) {
        return text;
    }
    inner = gn_trim(inner);
    if (!gn_take_prefix(&inner, "Termination") || gn_trim(inner).at == inner.at) {
        return text;
    }
    inner = gn_trim(inner);
    bool is_quoted = gn_size(inner) >= 2 && *inner.at == '"' && inner.end[-1] == '"';
    return is_quoted ? gn_trim((gn_text){inner.at + 1, inner.end - 1}) : inner;
}

/* A line of CSA may hold several statements, separated by commas. This removes those after the
 * ending, provided that each is empty, a time or a comment. */
static gn_text without_statements(gn_text text)
{
    const char *comma = gn_size(text) ? memchr(text.at, ',', gn_size(text)) : NULL;
    gn_text rest = {comma ? comma : text.end, text.end};
    while (gn_take(&rest, ',')) {
        rest = gn_trim(rest);
        if (gn_take(&rest, 'T') &&
            (gn_take_digits(&rest) < 0 || (gn_take(&rest, '.') && gn_take_digits(&rest) < 0))) {
            return text;
        }
        rest = gn_peek(rest) == '\'' ? (gn_text){rest.end, rest.end} : gn_trim(rest);
    }
    return comma && gn_size(rest) == 0 ? gn_trim((gn_text){text.at, comma}) : text;
}

const gn_ending *gn_find_ending(const gn_ending *source, gn_text word)
{
    word = gn_trim(word);
    const gn_ending *row =
        /* The whole text is tried first, because a player may be called Termination. */
        find_row(source, word);
    return row ? row : find_row(source, without_statements(without_tag(word)));
}

void gn_merge_pgn_sources(gn_ending out[GN_PGN_WORDS_MAX + 1])
{
    gn_ending *end = out;
    *end = (gn_ending){.label = GN_BY_RESULT};
    for (const gn_ending *row = gn_endings; row->source; row++) {
        if (!strstr(row->source, "pgn")) {
            continue;
        }
        gn_ending *same = out;
        while (same < end && !(same->size == row->size &&
                               matches_at(same->word, gn_text_of(row->word, row->size)))) {
            same++;
        }
        if (same == end) {
            assert(end < out + GN_PGN_WORDS_MAX);
            *same = *row;
            same->source = "pgn";
            *++end = (gn_ending){.label = GN_BY_RESULT};
        }
        same->candidates |= row->candidates;
        same->results |= row->results;
        same->label = same->label == GN_BY_RESULT ? row->label : same->label;
    }
}

unsigned gn_candidates(const gn_ending *source, gn_text word)
{
    const gn_ending *row = gn_find_ending(source, word);
    return row ? row->candidates : 0;
}

int gn_only_status(unsigned candidates)
{
    if (gn_count_bits(candidates) != 1) {
        return candidates ? GN_AMBIGUOUS_ENDING : GN_UNKNOWN_ENDING;
    }
    return candidates == 1U << GN_NOT_IN_CGSN ? GN_NO_STATUS : gn_lowest_bit(candidates);
}

int gn_read_ending(const gn_ending *source, gn_text word, bool strict)
{
    unsigned candidates = gn_candidates(source, word);
    char buffer[256];
    if (!candidates && !strict && gn_fold(word, buffer, sizeof buffer, &word)) {
        candidates = gn_candidates(source, word);
        return candidates ? gn_only_status(candidates)
                          : gn_spreadsheet_reason(word, GN_UNKNOWN_ENDING);
    }
    return gn_only_status(candidates);
}
