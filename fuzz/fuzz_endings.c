/* Reads the input as a word for an ending, as a result, as a movetext and as a game. Its lines also
 * become the rows of a table, on which the column job must agree with gn_judge. */
#include "games.h"

#include "core/chess/notation.h"
#include "core/columns/jobs/verdicts.h"
#include "core/endings/last_move.h"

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

static gn_column column_of_cells(const gn_cell *cells, int rows)
{
    return (gn_column){.format = "u",
                       .layout = GN_LAYOUT_CELLS,
                       .width = sizeof(gn_cell),
                       .stride = sizeof(gn_cell),
                       .length = rows,
                       .values = (const char *)cells};
}

static void check_word(const gn_ending *source, gn_text text)
{
    const gn_ending *row = gn_find_ending(source, text);
    CHECK(!row || strcmp(row->source, source->source) == 0);
}

static int read_last_move(gn_text text, gn_text result, gn_moves_summary *out)
{
    gn_main_line line;
    gn_start_main_line(&line, text, fastest_kernel()->lexer);
    line.lexer.result = result;
    return gn_read_last_move(&line, gn_next_token(&line), out);
}

static bool is_read_as(const char *before, gn_text text, const char *after, gn_game_finish finish,
                       gn_result result)
{
    gn_text longer = wrapped(before, text, after);
    gn_moves_summary summary;
    int reason = read_last_move(longer, gn_text_of("", 0), &summary);
    free((char *)longer.at - 1);
    return reason == 0 && summary.finish == finish && summary.result == result;
}

static void check_last_move(gn_text text)
{
    gn_moves_summary summary;
    int reason = read_last_move(text, gn_text_of("0-0", 3), &summary);
    CHECK(reason == GN_NO_LAST_MOVE || (reason == 0 && summary.finish <= GN_MARKED_AS_MATE));

    /* No text of a comment changes the answer. */
    if (!memchr(text.at, '{', gn_size(text)) && !memchr(text.at, '}', gn_size(text))) {
        CHECK(is_read_as("a3 Qh7# {", text, "} 1-0", GN_MARKED_AS_MATE, GN_FIRST_WON));
        CHECK(is_read_as("Qh7# a3 (b3 {", text, "})", GN_NOT_MARKED_AS_MATE, GN_NO_RESULT));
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
    gn_game_source source = source_of(gn_text_of(text, 0), gn_text_of(fen, strlen(fen)));
    gn_game game;
    CHECK(gn_open_game(&game, &source, scratch) == 0);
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
    gn_moves_summary summary;
    CHECK(gn_read_finish(&source, GN_REPLAY_ALWAYS, scratch, &summary) == 0);
    CHECK(((summary.draws & GN_IS_REPEATED) != 0) == (times >= 3));
}

/* A cell with the bytes before it that a coder may read. */
static gn_cell padded_cell(const char *text, char *memory)
{
    size_t size = strlen(text);
    return gn_text_cell(gn_text_of(memcpy(memory + GN_CELL_REACH, text, size), size));
}

/* What the job must write for a row, from the functions that it calls. */
static gn_verdict expected_verdict(const gn_endings_job *job, gn_facts facts, gn_game_source game,
                                   gn_position_buffer *scratch)
{
    gn_verdict verdict = {GN_MISSING, GN_MISSING, GN_MISSING};
    facts.moves = gn_summary_of(job->replay == GN_REPLAY_NEVER ? GN_UNTOLD : GN_NO_MOVES_PLAYED,
                                GN_NO_RESULT);
    if (!gn_is_blank(game.text) && gn_read_finish(&game, job->replay, scratch, &facts.moves)) {
        return verdict;
    }
    facts.result = gn_read_result(game.result, gn_is_shogi_source(job->source));
    if (!gn_is_fault(facts.result)) {
        CHECK(gn_judge(facts, &verdict) == 0 || verdict.ending == GN_MISSING);
    }
    return verdict;
}

/* Each line is a game, and its bytes also choose its word and its other facts. */
static void check_job(const gn_ending *source, gn_text input, gn_position_buffer *scratch)
{
    static const char *const results[] = {"", "1-0", "0-1", "1/2", "*", "0-0", "+/-", "--+", "x"};
    static const int inputs[] = {GN_MOVETEXT_INPUT, GN_TERMINATION_INPUT, GN_OPPONENT_INPUT,
                                 GN_RESULT_INPUT};
    static char memory[3][ROWS_MAX][GN_CELL_REACH + 128];
    static gn_cell cells[4][ROWS_MAX];
    gn_text lines[ROWS_MAX];
    int rows = (int)split_lines(input, lines);
    int count = gn_count_words(source);
    gn_endings_job job = {.source = source,
                          .replay = (gn_replay_choice)(rows % 3),
                          .has_moves = rows % 6 != 0,
                          .has_opponents = gn_has_code_for_each_player(source)};
    gn_verdict expected[ROWS_MAX];
    for (int i = 0; i < rows; i++) {
        unsigned char picks[3] = {0};
        memcpy(picks, lines[i].at, GN_MIN(gn_size(lines[i]), sizeof picks));
        gn_facts facts = {.word = source + picks[0] % count,
                          .opponent = job.has_opponents ? source + picks[1] % count : NULL};
        cells[0][i] = gn_text_cell(gn_text_of(lines[i].at, job.has_moves ? gn_size(lines[i]) : 0));
        cells[1][i] = padded_cell(facts.word->word, memory[0][i]);
        cells[2][i] = padded_cell(facts.opponent ? facts.opponent->word : "", memory[1][i]);
        cells[3][i] = padded_cell(results[picks[2] % GN_COUNT_OF(results)], memory[2][i]);
        gn_game_source game = source_of(cells[0][i].text, gn_text_of("", 0));
        game.result = cells[3][i].text;
        expected[i] = expected_verdict(&job, facts, game, scratch);
    }
    gn_column columns[4];
    const gn_column *given[GN_INPUTS_MAX] = {0};
    for (int i = 0; i < 4; i++) {
        columns[i] = column_of_cells(cells[i], rows);
        given[inputs[i]] = &columns[i];
    }
    int reasons[ROWS_MAX];
    gn_init_endings_job(&job, GN_FOR_NUMPY, GN_ERRORS_COERCE, fastest_kernel());
    run_inputs(&job.base.job, given, reasons);
    for (int i = 0; i < rows; i++) {
        int8_t fields[] = {expected[i].status, expected[i].ending, expected[i].winner};
        for (int field = 0; field < GN_VERDICT_FIELDS; field++) {
            CHECK(*(int8_t *)gn_output_row(&job.outputs[field], i) == fields[field]);
        }
    }
    release_job(&job.base.job);
}

static void fuzz(gn_text input)
{
    gn_sources sources;
    gn_list_sources(&sources);
    for (int i = 0; i < sources.count; i++) {
        check_word(sources.first_rows[i], input);
    }
    CHECK(gn_read_result(input, true) < GN_RESULT_COUNT);
    check_last_move(input);
    static gn_position_buffer scratch;
    gn_init_position_buffer(&scratch);
    check_repetition(input, &scratch);
    check_job(sources.first_rows[gn_size(input) % (size_t)sources.count], input, &scratch);
}
