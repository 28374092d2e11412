#include "position_job.h"

#include "core/chess/fen_fields.h"

/* Lists of pieces */

bool gn_add_piece(gn_piece_list *list, int pin)
{
    if (list->place_of[pin]) {
        return false;
    }
    list->pins[list->count] = (int16_t)pin;
    list->place_of[pin] = (int16_t)++list->count;
    return true;
}

int32_t gn_count_listed_held(const gn_piece_list *list, const gn_position *position,
                             int32_t *counts)
{
    int32_t largest = 0;
    for (int i = 0; i < position->held_count; i++) {
        int place = list->place_of[position->held[i].pin];
        counts[place] += position->held[i].count;
        largest = GN_MAX(largest, place ? counts[place] : 0);
    }
    return largest;
}

/* Any position */

gn_read_row gn_read_cell_row(const gn_position_job *job, gn_worker *worker, const gn_column *column,
                             int64_t row, gn_position *position)
{
    gn_cell cell = gn_cell_at(column, row, worker->utf8[0].bytes);
    switch (cell.type) {
    case GN_CELL_TEXT:
        return gn_read_text_row(job, cell.text, position);
    case GN_CELL_VALUE:
        return (gn_read_row){gn_cell_value(&cell), 0};
    case GN_CELL_MISSING:
        return (gn_read_row){NULL, GN_MISSING};
    case GN_CELL_MALFORMED:
        return (gn_read_row){NULL, GN_MALFORMED};
    default:
        return (gn_read_row){NULL, GN_INVALID_POSITION};
    }
}

const gn_position *gn_flip_row(const gn_position_job *job, const gn_position *position,
                               gn_position_buffer *buffer)
{
    if (position != &buffer->position) {
        gn_unpack_position(position, buffer);
    }
    if (job->plan.usage >= GN_USES_RIGHTS && position->dialect->has_fen_fields) {
        gn_flip(buffer);
    } else {
        gn_flip_unordered(&buffer->position);
    }
    return &buffer->position;
}

/* Ordinary chess */

typedef struct {
    gn_chess_board *boards;
    gn_chess_fields fields[GN_CHESS_BLOCK];
    bool is_flipped[GN_CHESS_BLOCK];
    uint64_t ordinary; /* a bit for each row that was read */
} chess_block;

/* `usage` is a constant in each caller, so each gets a loop with only the steps that it needs. */
static GN_ALWAYS_INLINE uint64_t read_fields(const gn_text *texts, const uint8_t *board_sizes,
                                             int count, gn_usage usage, gn_chess_fields *fields)
{
    uint64_t ordinary = 0;
    for (int i = 0; i < count; i++) {
        if (GN_LIKELY(board_sizes[i] > 0 && board_sizes[i] < gn_size(texts[i]))) {
            gn_text text = {texts[i].at + board_sizes[i], texts[i].end};
            bool is_ordinary =
                gn_take_chess_turn(&text, &fields[i]) &&
                (usage < GN_USES_RIGHTS || gn_take_chess_rights(&text, &fields[i])) &&
                (usage < GN_USES_CLOCKS || gn_read_chess_clocks(text, &fields[i]));
            ordinary |= (uint64_t)is_ordinary << i;
        }
    }
    return ordinary;
}

static void read_chess_block(const gn_position_job *job, gn_range range, chess_block *block)
{
    gn_text texts[GN_CHESS_BLOCK];
    uint8_t sizes[GN_CHESS_BLOCK];
    gn_texts_at(range.column, range.start, range.count, texts);
    job->options.kernel->chess->read_boards(texts, range.count, block->boards, sizes);
    if (job->plan.usage == GN_USES_CLOCKS) {
        block->ordinary = read_fields(texts, sizes, range.count, GN_USES_CLOCKS, block->fields);
    } else if (job->plan.usage == GN_USES_RIGHTS) {
        block->ordinary = read_fields(texts, sizes, range.count, GN_USES_RIGHTS, block->fields);
    } else {
        block->ordinary = read_fields(texts, sizes, range.count, GN_USES_BOARD, block->fields);
    }
    if (!job->options.is_relative) {
        return;
    }
    /* The rows to flip are gathered first, since a branch on each turn could not be predicted. */
    uint64_t to_flip = 0;
    for (int i = 0; i < range.count; i++) {
        block->is_flipped[i] = block->fields[i].turn == GN_SECOND;
        to_flip |= (uint64_t)block->is_flipped[i] << i;
    }
    for (to_flip &= block->ordinary; to_flip; to_flip &= to_flip - 1) {
        int i = gn_lowest_bit(to_flip);
        gn_flip_chess(&block->boards[i], &block->fields[i]);
    }
}

static gn_range part_of(gn_range range, int first, int count)
{
    range.start += first;
    range.row += first;
    range.count = count;
    return range;
}

/* Gives each run of ordinary rows to one writer, and each run of other rows to the other. */
static void write_block(const gn_position_job *job, gn_worker *worker, gn_range range,
                        const chess_block *block)
{
    for (int first = 0, count; first < range.count; first += count) {
        bool is_ordinary = block->ordinary >> first & 1;
        uint64_t others = (is_ordinary ? ~block->ordinary : block->ordinary) >> first;
        count = others ? gn_lowest_bit(others) : range.count - first;
        if (is_ordinary) {
            job->plan.write_chess(job, worker,
                                  (gn_chess_rows){block->boards + first, block->fields + first,
                                                  block->is_flipped + first, count,
                                                  range.row + first});
        } else {
            worker->slow_rows += count;
            job->plan.read_any(job, worker, part_of(range, first, count));
        }
    }
}

/* Returns how many rows it has done. It gives up after a block in which it did not pay. */
static int read_chess(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    chess_block block = {.boards = ((gn_position_scratch *)worker->scratch)->boards};
    int done = 0;
    for (bool pays = true; pays && done < range.count;) {
        gn_range part = part_of(range, done, GN_MIN(range.count - done, GN_CHESS_BLOCK));
        read_chess_block(job, part, &block);
        write_block(job, worker, part, &block);
        done += part.count;
        pays = gn_count_bits(block.ordinary) >= GN_CHESS_BLOCK / 4;
    }
    return done;
}

/* The job */

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_position_job *job = (const gn_position_job *)base;
    int done = job->plan.write_chess ? read_chess(job, worker, range) : 0;
    worker->slow_rows += range.count - done;
    job->plan.read_any(job, worker, part_of(range, done, range.count - done));
    if (job->plan.end_range) {
        job->plan.end_range(job, worker);
    }
}

static void prepare(const gn_job *base, void *memory)
{
    gn_position_scratch *scratch = memory;
    memset(scratch->boards, 0, sizeof scratch->boards);
    for (size_t i = 0; i < GN_COUNT_OF(scratch->buffers); i++) {
        gn_init_position_buffer(&scratch->buffers[i]);
    }
    memset(gn_own_scratch(&(gn_worker){.scratch = memory}), 0,
           ((const gn_position_job *)base)->plan.scratch_size);
}

void gn_init_position_job(gn_position_job *job, const gn_position_options *options,
                          gn_position_plan plan)
{
    const gn_dialect *dialect = options->dialect;
    bool has_shape = options->shape.dimensions > 0;
    if (options->is_relative) {
        plan.usage = GN_MAX(plan.usage, GN_USES_TURN_AND_HANDS);
    }
    if (!options->kernel->chess || dialect->side != 8 ||
        (has_shape && !gn_same_shape(&options->shape, &GN_CHESS_SHAPE))) {
        plan.write_chess = NULL;
    }
    bool has_array = plan.output_count > 0 && plan.outputs->form == GN_FORM_ITEMS;
    size_t row_size = has_array ? plan.outputs->size : 0;
    *job = (gn_position_job){
        .job = {.read = read_range,
                .prepare = prepare,
                .scratch_size = sizeof(gn_position_scratch) + 64 + plan.scratch_size,
                .cost = (plan.write_chess ? 20 : 30) + plan.output_count + (int)(row_size / 16),
                .errors = options->errors,
                .outputs = plan.outputs,
                .output_count = plan.output_count},
        .options = *options,
        .plan = plan,
        .reading = {.dialect = dialect,
                    .read_plain_board = options->kernel->read_plain_board,
                    .expected_shape = has_shape ? &job->options.shape : NULL,
                    .skips_fields =
                        plan.usage < (dialect->has_fen_fields ? GN_USES_RIGHTS : GN_USES_CLOCKS)},
        .bad_doubts = gn_doubts_about(plan.usage) & ~(has_shape ? GN_DOUBTS_OF_SHAPE : 0U),
    };
}
