#include "endings.h"

#include "core/base/compiler.h"
#include "core/tokens/spreadsheet.h"
#include "core/tokens/typed.h"

#define PLAYER "{player}"

static bool is_from(const gn_ending *row, const gn_ending *source)
{
    /* Compilers merge equal literals, so the first test mostly decides. */
    return row->source == source->source ||
           (row->source && strcmp(row->source, source->source) == 0);
}

void gn_list_sources(gn_sources *out)
{
    out->count = 0;
    for (const gn_ending *row = gn_endings; row->source && out->count < GN_SOURCES_MAX; row++) {
        if (row == gn_endings || !is_from(row, row - 1)) {
            out->names[out->count] = row->source;
            out->firsts[out->count++] = row;
        }
    }
    out->names[out->count] = NULL;
}

/* Lower case for ASCII, and for Latin-1's letters, whose UTF-8 is 0xC3 and one byte more. */
static int lower(int before, int byte)
{
    bool is_upper = (byte >= 'A' && byte <= 'Z') ||
                    (before == 0xC3 && byte >= 0x80 && byte <= 0x9E && byte != 0x97);
    return is_upper ? byte + 0x20 : byte;
}

static bool same_but_for_case(const char *a, gn_text b)
{
    if (memcmp(a, b.at, gn_size(b)) == 0) {
        return true;
    }
    for (int before = 0; b.at < b.end; before = (unsigned char)*a++, b.at++) {
        if (lower(before, (unsigned char)*a) != lower(before, (unsigned char)*b.at)) {
            return false;
        }
    }
    return true;
}

/* Only the end of a sentence says anything: a player may be called SirTime or Checkmate. */
static bool matches(gn_text pattern, gn_text word)
{
    bool has_player = *pattern.at == '{';
    pattern.at += has_player ? sizeof PLAYER - 1 : 0;
    bool fits = has_player ? gn_size(word) > gn_size(pattern) : gn_size(word) == gn_size(pattern);
    return fits && same_but_for_case(word.end - gn_size(pattern), pattern);
}

unsigned gn_candidates(const gn_ending *source, gn_text word)
{
    word = gn_trim(word);
    for (const gn_ending *row = source; is_from(row, source); row++) {
        if (matches(gn_text_of(row->word, row->size), word)) {
            return row->candidates;
        }
    }
    return 0;
}

int gn_only_status(unsigned candidates)
{
    if (gn_count_bits(candidates) != 1) {
        return candidates ? GN_AMBIGUOUS_ENDING : GN_UNKNOWN_ENDING;
    }
    return candidates == 1U << GN_UNNAMED ? GN_NO_STATUS : gn_lowest_bit(candidates);
}

int gn_read_ending(const gn_ending *source, gn_text word, bool strict)
{
    unsigned candidates = gn_candidates(source, word);
    char buffer[256];
    if (!candidates && !strict && gn_fold(word, buffer, sizeof buffer, &word)) {
        candidates = gn_candidates(source, word);
        return candidates ? gn_only_status(candidates)
                          : gn_spreadsheet_damage(word, GN_UNKNOWN_ENDING);
    }
    return gn_only_status(candidates);
}
