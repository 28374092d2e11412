#include "verdicts.h"

#include "core/endings/last_move.h"

static int read_fact(const gn_fact_parser *parser, const gn_cell *cell)
{
    static const int faults[] = {[GN_OPPONENT] = GN_UNKNOWN_ENDING,
                                 [GN_RESULT] = GN_INVALID_RESULT,
                                 [GN_MOVES] = GN_NO_LAST_MOVE,
                                 [GN_WORD] = GN_UNKNOWN_ENDING};
    if (cell->type != GN_CELL_TEXT) {
        return cell->type == GN_CELL_MISSING ? GN_MISSING : faults[parser->fact];
    }
    gn_text text = gn_trim(cell->text);
    if (gn_size(text) == 0) {
        return GN_MISSING;
    }
    if (parser->fact == GN_MOVES) {
        return gn_read_last_move(text);
    }
    if (parser->fact == GN_RESULT) {
        return gn_read_result(text, gn_is_shogi_source(parser->source));
    }
    const gn_ending *row = gn_find_ending(parser->source, text);
    return row ? (int)(row - parser->source) : GN_UNKNOWN_ENDING;
}

static int read_cell(const gn_cell_parser *base, const gn_cell *cell)
{
    const gn_fact_parser *parser = (const gn_fact_parser *)base;
    int code = read_fact(parser, cell);
    return gn_is_fault(code) && parser->coerce ? parser->count : code;
}

static int count_of(const gn_ending *source, gn_fact fact)
{
    if (fact == GN_RESULT) {
        return GN_DOUBLE_FORFEIT + 1;
    }
    return fact == GN_MOVES ? GN_MOVES_CODES : gn_count_words(source);
}

void gn_fact_parser_init(gn_fact_parser *parser, const gn_ending *source, gn_fact fact,
                         gn_errors errors, const gn_kernel *kernel)
{
    *parser = (gn_fact_parser){{read_cell, NULL, kernel},
                               source,
                               fact,
                               count_of(source, fact),
                               errors == GN_ERRORS_COERCE};
}

/* A row's codes, each plus one, are the digits of its key. Few keys occur, so their verdicts are
 * cached. A key's low bits are its place in the cache, and a later key may take that place. */

enum {
    CACHE_SIZE_MAX = 8192,
    NO_KEY = -1,
};

typedef struct {
    int32_t key;
    gn_verdict verdict;
} cached_verdict;

typedef struct {
    gn_coder coder;
    int16_t words[GN_BLOCK];
    int32_t keys[GN_BLOCK];
    int16_t fields[GN_VERDICT_FIELDS][GN_BLOCK];
    cached_verdict cache[];
} job_scratch;

static void make_keys(const gn_endings_job *job, int64_t row, int count, job_scratch *scratch)
{
    int32_t *keys = scratch->keys;
    for (int i = 0; i < count; i++) {
        keys[i] = scratch->words[i] + 1;
    }
    for (int fact = 0; fact < GN_FACT_COUNT; fact++) {
        const char *codes = job->codes[fact];
        uint16_t base = (uint16_t)job->counts[fact];
        for (int i = 0; codes && i < count; i++) {
            uint16_t digit = (uint16_t)(gn_load(codes + 2 * (row + i), 2) + 1);
            keys[i] = keys[i] * base + GN_MIN(digit, base - 1);
        }
    }
}

static int judge(const gn_endings_job *job, unsigned key, gn_verdict *out)
{
    int codes[GN_FACT_COUNT];
    bool is_bad = false;
    for (int fact = GN_FACT_COUNT - 1; fact >= 0; key /= job->counts[fact--]) {
        codes[fact] = (int)(key % job->counts[fact]) - 1;
        is_bad |= job->codes[fact] && codes[fact] == (int)job->counts[fact] - 2;
    }
    if (is_bad || (int)key - 1 == job->words.count) {
        *out = (gn_verdict){GN_MISSING, GN_MISSING, GN_MISSING};
        return 0;
    }
    const gn_ending *source = job->words.source;
    gn_facts facts = {.word = key ? source + key - 1 : NULL,
                      .opponent = codes[GN_OPPONENT] < 0 ? NULL : source + codes[GN_OPPONENT],
                      .result = codes[GN_RESULT],
                      .moves = gn_decode_moves(codes[GN_MOVES])};
    return gn_judge(facts, out);
}

static void prepare(const gn_job *base, void *memory)
{
    const gn_endings_job *job = (const gn_endings_job *)base;
    job_scratch *scratch = memory;
    gn_coder_init(&scratch->coder, &job->words.base);
    for (int i = 0; i < job->cache_size; i++) {
        scratch->cache[i].key = NO_KEY;
    }
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_endings_job *job = (const gn_endings_job *)base;
    job_scratch *scratch = worker->scratch;
    gn_code_range(&scratch->coder, worker, &range, scratch->words);
    /* A column may be longer than it said. The binding refuses it afterwards. */
    int count = (int)GN_MAX(0, GN_MIN(range.count, job->rows - range.row));
    make_keys(job, range.row, count, scratch);
    int32_t low_bits = job->cache_size - 1;
    for (int i = 0; i < count; i++) {
        int32_t key = scratch->keys[i];
        cached_verdict *entry = &scratch->cache[key & low_bits];
        if (!GN_LIKELY(entry->key == key)) {
            int conflict = judge(job, (unsigned)key, &entry->verdict);
            entry->key = !conflict || job->words.coerce ? key : NO_KEY;
            if (conflict) {
                gn_report(worker, range.row + i, conflict);
            }
        }
        scratch->fields[0][i] = (int16_t)entry->verdict.status;
        scratch->fields[1][i] = (int16_t)entry->verdict.ending;
        scratch->fields[2][i] = (int16_t)entry->verdict.winner;
    }
    for (int field = 0; field < GN_VERDICT_FIELDS; field++) {
        gn_put_numbers(&job->outputs[field], range.row, scratch->fields[field], count, true);
    }
}

void gn_endings_job_init(gn_endings_job *job, gn_library library, gn_errors errors)
{
    int64_t key_count = job->words.count + 2;
    for (int fact = 0; fact < GN_FACT_COUNT; fact++) {
        job->counts[fact] =
            job->codes[fact] ? 2 + (unsigned)count_of(job->words.source, (gn_fact)fact) : 1;
        key_count *= job->counts[fact];
    }
    assert(key_count <= INT32_MAX);
    job->cache_size = 1;
    while (job->cache_size < GN_MIN(key_count, CACHE_SIZE_MAX)) {
        job->cache_size *= 2;
    }
    job->outputs[0] = gn_categories_output(library, GN_STATUS_COUNT);
    job->outputs[1] = gn_categories_output(library, GN_LABEL_COUNT);
    job->outputs[2] = gn_categories_output(library, GN_NO_RESULT);
    size_t scratch_size = sizeof(job_scratch) + (size_t)job->cache_size * sizeof(cached_verdict);
    job->job = (gn_job){.read = read_range,
                        .prepare = prepare,
                        .scratch_size = scratch_size,
                        .cost = 4,
                        .errors = errors,
                        .outputs = job->outputs,
                        .output_count = GN_VERDICT_FIELDS,
                        .limits_own_ranges = true};
}
