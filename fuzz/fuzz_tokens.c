/* Reads the input as a value of every vocabulary, under every option, and as a word for an ending.
 * Lenient reading must agree with strict reading, and each value must survive being written and
 * read. */
#include "harness.h"

#include "core/endings/endings.h"

static void check_reading(const gn_vocabulary *vocabulary, gn_text text, gn_options options)
{
    options.strict = true;
    int strict = gn_read(vocabulary, text, &options);
    options.strict = false;
    int lenient = gn_read(vocabulary, text, &options);
    CHECK(strict < 0 || strict == lenient);
    if (lenient < 0) {
        CHECK(gn_reason_name(strict) && gn_reason_name(lenient));
        return;
    }
    CHECK(lenient < vocabulary->count);
    char printed[GN_TOKEN_MAX];
    CHECK(vocabulary->parse(gn_text_of(printed, vocabulary->format(lenient, printed))) == lenient);
}

static void fuzz(gn_text input)
{
    for (size_t v = 0; v < GN_COUNT_OF(gn_vocabularies); v++) {
        const gn_vocabulary *vocabulary = gn_vocabularies[v];
        for (gn_letter letter = GN_LETTER_UNKNOWN; letter <= GN_LETTER_COL; letter++) {
            check_reading(vocabulary, input, (gn_options){.letter = letter});
        }
        for (const gn_numbering *n = vocabulary->numberings; n && n->name; n++) {
            check_reading(vocabulary, input, (gn_options){.numbers = n});
        }
    }
    gn_sources sources;
    gn_list_sources(&sources);
    for (int i = 0; i < sources.count; i++) {
        int strict = gn_read_ending(sources.first_rows[i], input, true);
        int lenient = gn_read_ending(sources.first_rows[i], input, false);
        CHECK(lenient < GN_STATUS_COUNT && (strict == lenient || strict == GN_UNKNOWN_ENDING));
    }
}
