/* Reads the input as a word for an ending, as a result and as a movetext. Its lines also become the
 * rows of a table, on which the column job must agree with gn_judge. */
#include "jobs.h"

#include "core/columns/jobs/verdicts.h"

/* Returns `text` between two other texts. They end where their allocation does, so that
 * AddressSanitizer sees any read beyond them. */
static gn_text wrapped(const char *before, gn_text text, const char *after)
{
    size_t sizes[] = {strlen(before), gn_size(text), strlen(after)};
    char *bytes = malloc(sizes[0] + sizes[1] + sizes[2] + 1);
    CHECK(bytes != NULL);
    memcpy(bytes + 1, before, sizes[0]);
    memcpy(bytes + 1 + sizes[0], text.at, sizes[1]);
    memcpy(bytes + 1 + sizes[0] + sizes[1], after, sizes[2]);
    return gn_text_of(bytes + 1, sizes[0] + sizes[1] + sizes[2]);
}

static void check_texts(const gn_ending *source, gn_text text)
{
    const gn_ending *row = gn_find_ending(source, text);
    CHECK(!row || strcmp(row->source, source->source) == 0);
    CHECK(gn_read_result(text, true) < GN_RESULT_COUNT);
    int mate = gn_read_last_move(text);
    gn_text longer = wrapped("", text, "\n{ [%eval #-2] } (9. Qh7#) 1-0");
    CHECK(gn_read_last_move(longer) == mate);
    free((char *)longer.at - 1);
    longer = wrapped("", text, "\nQh7#");
    CHECK(gn_read_last_move(longer) == GN_MATE);
    free((char *)longer.at - 1);
}

/* Each line's bytes choose its word and its other facts. */
static void check_job(const gn_ending *source, gn_text input)
{
    gn_text lines[ROWS_MAX];
    gn_cell cells[ROWS_MAX];
    int16_t unread[ROWS_MAX];
    int16_t codes[GN_FACT_COUNT][ROWS_MAX];
    static char words[ROWS_MAX][GN_CELL_REACH + 128];
    int count = gn_count_words(source);
    bool has_opponent = gn_has_code_for_each_player(source);
    int rows = (int)split_lines(input, lines);
    gn_facts facts[ROWS_MAX];
    for (int i = 0; i < rows; i++) {
        unsigned char picks[4] = {0};
        memcpy(picks, lines[i].at, GN_MIN(gn_size(lines[i]), sizeof picks));
        const gn_ending *word = source + picks[0] % count;
        char *text = memcpy(words[i] + GN_CELL_REACH, word->word, word->size);
        cells[i] = gn_text_cell(gn_text_of(text, word->size));
        unread[i] = GN_UNREAD;
        codes[GN_OPPONENT][i] = (int16_t)(has_opponent ? picks[1] % (count + 1) - 1 : GN_MISSING);
        codes[GN_RESULT][i] = (int16_t)(picks[2] % (GN_RESULT_COUNT + 1) - 1);
        codes[GN_MOVES][i] = (int16_t)(picks[3] % (GN_MATE_COUNT + 1) - 1);
        facts[i] =
            (gn_facts){word, codes[GN_OPPONENT][i] < 0 ? NULL : source + codes[GN_OPPONENT][i],
                       codes[GN_RESULT][i], codes[GN_MOVES][i]};
    }
    gn_column column = {.format = "u",
                        .layout = GN_LAYOUT_CELLS,
                        .width = sizeof(gn_cell),
                        .stride = sizeof(gn_cell),
                        .length = rows,
                        .values = (const char *)cells,
                        .codes = unread};
    gn_endings_job job = {.rows = rows,
                          .codes = {has_opponent ? (char *)codes[GN_OPPONENT] : NULL,
                                    (char *)codes[GN_RESULT], (char *)codes[GN_MOVES]}};
    int reasons[ROWS_MAX];
    gn_fact_book_init(&job.words, source, GN_WORD, GN_ERRORS_COERCE, &gn_portable_kernel);
    gn_endings_job_init(&job, GN_FOR_NUMPY, GN_ERRORS_COERCE);
    run_job(&job.job, &column, reasons);
    for (int i = 0; i < rows; i++) {
        gn_verdict verdict;
        CHECK((gn_judge(facts[i], &verdict) != 0) == (verdict.ending == GN_MISSING));
        int8_t expected[] = {verdict.status, verdict.ending, verdict.winner};
        for (int field = 0; field < GN_VERDICT_FIELDS; field++) {
            CHECK(*(int8_t *)gn_output_row(&job.outputs[field], i) == expected[field]);
        }
    }
    release_job(&job.job);
}

static void fuzz(gn_text input)
{
    gn_sources sources;
    gn_list_sources(&sources);
    for (int i = 0; i < sources.count; i++) {
        check_texts(sources.first_rows[i], input);
    }
    check_job(sources.first_rows[gn_size(input) % (size_t)sources.count], input);
}
