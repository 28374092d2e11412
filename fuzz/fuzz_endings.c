/* Reads the input as a word for an ending, as a result, as a movetext and as a game. Its lines also
 * become the rows of a table, on which the column job must agree with gn_judge. */
#include "jobs.h"

#include "core/chess/notation.h"
#include "core/columns/jobs/last_positions.h"
#include "core/columns/jobs/verdicts.h"
#include "core/endings/last_move.h"
#include "core/endings/last_position.h"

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

static gn_column column_of_cells(const gn_cell *cells, int rows, int16_t *codes)
{
    return (gn_column){.format = "u",
                       .layout = GN_LAYOUT_CELLS,
                       .width = sizeof(gn_cell),
                       .stride = sizeof(gn_cell),
                       .length = rows,
                       .values = (const char *)cells,
                       .codes = codes};
}

static void check_word(const gn_ending *source, gn_text text)
{
    const gn_ending *row = gn_find_ending(source, text);
    CHECK(!row || strcmp(row->source, source->source) == 0);
}

static int read_wrapped(const char *before, gn_text text, const char *after)
{
    gn_text longer = wrapped(before, text, after);
    int code = gn_read_last_move(longer);
    free((char *)longer.at - 1);
    return code;
}

static void check_last_move(gn_text text)
{
    int code = gn_read_last_move(text);
    CHECK(code == GN_NO_LAST_MOVE ||
          (code >= 0 && gn_decode_moves(code).finish <= GN_MARKED_AS_MATE));

    /* No text of a comment changes the answer, wherever that makes the scan start. */
    if (!memchr(text.at, '{', gn_size(text)) && !memchr(text.at, '}', gn_size(text))) {
        CHECK(read_wrapped("a3 Qh7# {", text, "} 1-0") ==
              gn_encode_moves((gn_moves_summary){GN_MARKED_AS_MATE, GN_FIRST_WON, 0}));
        CHECK(read_wrapped("Qh7# a3 (b3 {", text, "})") ==
              gn_encode_moves((gn_moves_summary){GN_NOT_MARKED_AS_MATE, GN_NO_RESULT, 0}));
    }
}

/* Compares the replay with one that keeps every position. The input's bytes choose moves of the
 * knights, rooks and kings, so that positions often repeat. */
static void check_repetition(gn_text input, gn_position_buffer *scratch)
{
    enum {
        PLIES_MAX = 120
    };
    static const char *const moves[2][8] = {
        {"Nf3 ", "Ng1 ", "Rg1 ", "Rh1 ", "Kd1 ", "Ke1 ", "a3 ", "Nf3 "},
        {"Nf6 ", "Ng8 ", "Rg8 ", "Rh8 ", "Kd8 ", "Ke8 ", "a6 ", "Nf6 "}};
    static gn_chess_position seen[PLIES_MAX + 1];
    const char *fen = "4k1nr/p7/8/8/8/8/P7/4K1NR w Kk - 0 1";
    char text[4 * PLIES_MAX + 4];
    gn_game_source source = {gn_text_of(text, 0), gn_text_of(fen, strlen(fen)), gn_text_of("", 0)};
    gn_game game;
    CHECK(gn_open_game(&game, source, scratch) == 0);
    seen[0] = game.position;
    int plies = 0;
    for (const char *at = input.at; at < input.end && plies < PLIES_MAX; at++) {
        const char *name = moves[plies % 2][*at & 7];
        gn_move move;
        if (gn_find_move(&game.position, gn_text_of(name, strlen(name) - 1), &move) ==
            GN_MOVE_FOUND) {
            gn_play(&game.position, move);
            seen[++plies] = game.position;
            memcpy(text + gn_size(source.text), name, strlen(name));
            source.text.end += strlen(name);
        }
    }
    int times = 0;
    for (int i = plies; i >= 0; i -= 2) {
        times += seen[i].castling_rooks == game.position.castling_rooks &&
                 memcmp(&seen[i].board, &game.position.board, sizeof seen[i].board) == 0;
    }
    int code = gn_read_last_position(source, scratch);
    CHECK(code >= 0);
    CHECK(((gn_decode_moves(code).draws & GN_IS_REPEATED) != 0) == (times >= 3));
}

/* Each line is a game. */
static void check_replay_job(gn_text input, gn_position_buffer *scratch)
{
    gn_text lines[ROWS_MAX];
    gn_cell cells[ROWS_MAX];
    int reasons[ROWS_MAX];
    int rows = (int)split_lines(input, lines);
    for (int i = 0; i < rows; i++) {
        cells[i] = gn_text_cell(lines[i]);
    }
    gn_column column = column_of_cells(cells, rows, NULL);
    gn_last_positions_job job;
    gn_init_last_positions_job(&job, GN_ERRORS_COERCE);
    run_job(&job.job, &column, reasons);
    for (int i = 0; i < rows; i++) {
        gn_text none = gn_text_of("", 0);
        int code = gn_read_last_position((gn_game_source){lines[i], none, none}, scratch);
        code = code == GN_UNSUPPORTED_VARIANT ? gn_read_last_move(lines[i]) : code;
        CHECK(*(int16_t *)gn_output_row(&job.output, i) == (code < 0 ? GN_MOVES_CODES : code));
    }
    release_job(&job.job);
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
        codes[GN_RESULT][i] = (int16_t)(picks[2] % (GN_DOUBLE_FORFEIT + 2) - 1);
        codes[GN_MOVES][i] = (int16_t)(picks[3] % (GN_MOVES_CODES + 1) - 1);
        facts[i] =
            (gn_facts){word, codes[GN_OPPONENT][i] < 0 ? NULL : source + codes[GN_OPPONENT][i],
                       codes[GN_RESULT][i], gn_decode_moves(codes[GN_MOVES][i])};
    }
    gn_column column = column_of_cells(cells, rows, unread);
    gn_endings_job job = {.rows = rows,
                          .codes = {has_opponent ? (char *)codes[GN_OPPONENT] : NULL,
                                    (char *)codes[GN_RESULT], (char *)codes[GN_MOVES]}};
    int reasons[ROWS_MAX];
    gn_fact_parser_init(&job.words, source, GN_WORD, GN_ERRORS_COERCE, &gn_portable_kernel);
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
        check_word(sources.first_rows[i], input);
    }
    CHECK(gn_read_result(input, true) <= GN_DOUBLE_FORFEIT);
    check_last_move(input);
    static gn_position_buffer scratch;
    gn_init_position_buffer(&scratch);
    check_repetition(input, &scratch);
    check_replay_job(input, &scratch);
    check_job(sources.first_rows[gn_size(input) % (size_t)sources.count], input);
}
