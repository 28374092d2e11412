#include "verdicts.h"

/* Codes */

static const int input_of_fact[GN_FACT_COUNT] = {[GN_WORD_FACT] = GN_TERMINATION_INPUT,
                                                 [GN_OPPONENT_FACT] = GN_OPPONENT_INPUT,
                                                 [GN_RESULT_FACT] = GN_RESULT_INPUT};

static int read_word(const gn_cell_parser *base, const gn_cell *cell)
{
    const gn_fact_parser *parser = (const gn_fact_parser *)base;
    if (cell->type != GN_CELL_TEXT) {
        return parser->count;
    }
    const gn_ending *row = gn_find_ending(parser->source, cell->text);
    if (!row) {
        return gn_is_blank(cell->text) ? GN_MISSING : parser->count;
    }
    return (int)(row - parser->source);
}

static int read_result(const gn_cell_parser *base, const gn_cell *cell)
{
    const gn_fact_parser *parser = (const gn_fact_parser *)base;
    int result = cell->type == GN_CELL_TEXT
                     ? gn_read_result(cell->text, gn_is_shogi_source(parser->source))
                     : GN_INVALID_RESULT;
    return gn_is_fault(result) ? parser->count : result;
}

/* One row */

typedef struct {
    int word;
    int opponent;
    int result;
} row_codes;

/* The verdict, or else what is wrong and where. */
typedef struct {
    gn_verdict verdict;
    bool is_known; /* for the cache */
    int16_t reason;
    int16_t input;
} outcome;

static outcome failure(int reason, int input)
{
    return (outcome){{GN_MISSING, GN_MISSING, GN_MISSING}, true, (int16_t)reason, (int16_t)input};
}

static outcome judge(const gn_endings_job *job, row_codes codes, gn_moves_summary moves)
{
    const gn_fact_parser *words = &job->parsers[GN_WORD_FACT];
    if (codes.opponent == words->count) {
        return failure(GN_UNKNOWN_ENDING, GN_OPPONENT_INPUT);
    }
    if (codes.result == GN_RESULT_COUNT) {
        return failure(GN_INVALID_RESULT, GN_RESULT_INPUT);
    }
    if (codes.word == words->count && job->source) {
        return failure(GN_UNKNOWN_ENDING, GN_TERMINATION_INPUT);
    }
    bool has_word = codes.word != GN_MISSING && codes.word != words->count;
    gn_facts facts = {.word = has_word ? words->source + codes.word : NULL,
                      .opponent =
                          codes.opponent == GN_MISSING ? NULL : words->source + codes.opponent,
                      .result = codes.result,
                      .moves = moves,
                      .is_whole_game = !job->source};
    outcome found = {.is_known = true};
    found.reason = (int16_t)gn_judge(facts, &found.verdict);
    found.input =
        found.reason == GN_CONFLICTING_CLOSING_RESULT ? GN_RESULT_INPUT : GN_TERMINATION_INPUT;
    return found;
}

static int code_of_tag(const gn_fact_parser *parser, gn_text value)
{
    gn_cell cell = gn_text_cell(value);
    return parser->base.read(&parser->base, &cell);
}

static outcome judge_game(const gn_endings_job *job, gn_worker *worker, int i, row_codes codes,
                          gn_position_buffer *scratch)
{
    gn_game_source source;
    gn_moves_summary moves = gn_summary_of(
        job->replay == GN_REPLAY_NEVER ? GN_UNTOLD : GN_NO_MOVES_PLAYED, GN_NO_RESULT);
    int reason = gn_game_source_at(&job->base, worker, i, &source);
    if (reason == 0) {
        reason = gn_read_finish(&source, job->replay, scratch, &moves);
    }
    if (gn_is_fault(reason)) {
        return failure(reason, GN_MOVETEXT_INPUT);
    }
    if (codes.result == GN_MISSING && gn_size(source.result) > 0) {
        codes.result = code_of_tag(&job->parsers[GN_RESULT_FACT], source.result);
    }
    if (codes.word == GN_MISSING && !job->source && gn_size(source.termination) > 0) {
        codes.word = code_of_tag(&job->parsers[GN_WORD_FACT], source.termination);
    }
    outcome found = judge(job, codes, moves);
    /* An error quotes the game where the fact at fault is not in a cell of its own. */
    if (found.reason && gn_input_cell(worker, found.input, i).type == GN_CELL_MISSING) {
        found.input = GN_MOVETEXT_INPUT;
    }
    return found;
}

/* Ranges */

typedef struct {
    gn_game_scratch games;
    gn_coder coders[GN_FACT_COUNT];
    bool is_coder_ready[GN_FACT_COUNT];
    int16_t codes[GN_FACT_COUNT][GN_BLOCK];
    int16_t fields[GN_VERDICT_FIELDS][GN_BLOCK];
    outcome cache[]; /* without moves, there is one for each combination of codes */
} job_scratch;

/* Each fact may also be missing or bad. */
static int count_opponents(const gn_endings_job *job)
{
    return job->has_opponents ? job->parsers[GN_OPPONENT_FACT].count + 2 : 1;
}

static size_t cache_size(const gn_endings_job *job)
{
    int count =
        (job->parsers[GN_WORD_FACT].count + 2) * count_opponents(job) * (GN_RESULT_COUNT + 2);
    return job->has_moves ? 0 : (size_t)count * sizeof(outcome);
}

static void prepare(const gn_job *base, void *memory)
{
    job_scratch *scratch = memory;
    gn_prepare_game_scratch(base, &scratch->games);
    memset(scratch->is_coder_ready, 0, sizeof scratch->is_coder_ready);
    memset(scratch->codes, 0xFF, sizeof scratch->codes); /* GN_MISSING */
    memset(scratch->cache, 0, cache_size((const gn_endings_job *)base));
}

/* Writes the codes of each fact that is given. Returns how many rows have them all. */
static int code_facts(const gn_endings_job *job, gn_worker *worker, int count)
{
    job_scratch *scratch = worker->scratch;
    for (int fact = 0; fact < GN_FACT_COUNT; fact++) {
        gn_range range = worker->ranges[input_of_fact[fact]];
        if (range.column->layout == GN_LAYOUT_NULL && !scratch->is_coder_ready[fact]) {
            continue;
        }
        if (!scratch->is_coder_ready[fact]) {
            gn_coder_init(&scratch->coders[fact], &job->parsers[fact].base);
            scratch->is_coder_ready[fact] = true;
        }
        range.count = count;
        gn_code_range(&scratch->coders[fact], worker, &range, scratch->codes[fact]);
        count = range.count;
    }
    return count;
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_endings_job *job = (const gn_endings_job *)base;
    job_scratch *scratch = worker->scratch;
    int count = code_facts(job, worker, range.count);
    int opponents = count_opponents(job);
    for (int i = 0; i < count; i++) {
        row_codes codes = {scratch->codes[GN_WORD_FACT][i], scratch->codes[GN_OPPONENT_FACT][i],
                           scratch->codes[GN_RESULT_FACT][i]};
        outcome found;
        if (job->has_moves) {
            found = judge_game(job, worker, i, codes, &scratch->games.position);
        } else {
            int players = (codes.word + 1) * opponents + codes.opponent + 1;
            outcome *cached = &scratch->cache[players * (GN_RESULT_COUNT + 2) + codes.result + 1];
            if (!GN_LIKELY(cached->is_known)) {
                *cached = judge(job, codes, gn_summary_of(GN_UNTOLD, GN_NO_RESULT));
            }
            found = *cached;
        }
        if (found.reason) {
            gn_report_fault(worker, (gn_fault){range.row + i, found.reason, found.input});
        }
        scratch->fields[0][i] = (int16_t)found.verdict.status;
        scratch->fields[1][i] = (int16_t)found.verdict.ending;
        scratch->fields[2][i] = (int16_t)found.verdict.winner;
    }
    for (int field = 0; field < GN_VERDICT_FIELDS; field++) {
        gn_put_numbers(&job->outputs[field], range.row, scratch->fields[field], count, true);
    }
}

void gn_init_endings_job(gn_endings_job *job, gn_library library, gn_errors errors,
                         const gn_kernel *kernel)
{
    if (!job->source) {
        gn_merge_pgn_sources(job->pgn_words);
    }
    const gn_ending *source = job->source ? job->source : job->pgn_words;
    job->parsers[GN_WORD_FACT] = job->parsers[GN_OPPONENT_FACT] =
        (gn_fact_parser){{read_word, NULL, kernel}, source, gn_count_words(source)};
    job->parsers[GN_RESULT_FACT] =
        (gn_fact_parser){{read_result, NULL, kernel}, source, GN_RESULT_COUNT};
    job->outputs[0] = gn_categories_output(library, GN_STATUS_COUNT);
    job->outputs[1] = gn_categories_output(library, GN_LABEL_COUNT);
    job->outputs[2] = gn_categories_output(library, GN_NO_RESULT);
    job->base = gn_new_game_job(read_range, errors, kernel);
    job->base.job.prepare = prepare;
    job->base.job.scratch_size = sizeof(job_scratch) + cache_size(job);
    job->base.job.outputs = job->outputs;
    job->base.job.output_count = GN_VERDICT_FIELDS;
    if (!job->has_moves) {
        job->base.job.cost = 4;
        job->base.job.byte_cost = 0;
        job->base.job.limits_own_ranges = true;
    }
}
