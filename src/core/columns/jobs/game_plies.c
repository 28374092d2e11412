/* The job that writes a row for each move. A game is replayed a batch of moves at a time, and then
 * each column that is wanted is filled by a loop of its own. */
#include "game_job.h"

#include "core/chess/fen_writer.h"
#include "core/chess/notation.h"

const char *const gn_ply_column_names[GN_PLY_COLUMN_COUNT + 1] = {
    [GN_PLY_GAME] = "game",
    [GN_PLY_NUMBER] = "ply",
    [GN_PLY_FEN] = "fen",
    [GN_PLY_MOVE] = "move",
    [GN_PLY_PIECE] = "piece",
    [GN_PLY_CAPTURED] = "captured",
    [GN_PLY_PROMOTION] = "promotion",
    [GN_PLY_FROM_SQUARE] = "from_square",
    [GN_PLY_TO_SQUARE] = "to_square",
    [GN_PLY_CLOCK] = "clock",
    [GN_PLY_EVALUATION] = "evaluation",
    [GN_PLY_MATE_IN] = "mate_in",
};

enum {
    BATCH_MAX = 256
};

typedef struct {
    int64_t row;
    int64_t game;
    bool has_clocks;
    int32_t first_number;
    gn_chess_position before; /* the first move */
    size_t count;
    gn_ply plies[BATCH_MAX];
    gn_move_comments comments[BATCH_MAX];
} batch;

/* Texts. `which` is the column's place among the job's text outputs. */

static void put_fens(const batch *b, gn_worker *worker, int which, int32_t *sizes)
{
    char *out = gn_open_text(worker, which, b->count * GN_FEN_MAX);
    if (!out) {
        return;
    }
    gn_chess_position position = b->before;
    gn_fen_writer writer;
    gn_start_fen_writer(&writer, &position);
    size_t total = 0;
    for (size_t i = 0; i < b->count; i++) {
        size_t size = gn_write_next_fen(&writer, &position, out + total);
        sizes[i] = (int32_t)size;
        total += size;
        gn_play_and_respell(&writer, &position, b->plies[i].move);
    }
    gn_add_text(worker, which, total);
}

static void put_moves(const batch *b, gn_worker *worker, int which, int32_t *sizes)
{
    char *out = gn_open_text(worker, which, b->count * GN_UCI_MAX);
    if (!out) {
        return;
    }
    size_t total = 0;
    for (size_t i = 0, count = b->count; i < count; i++) {
        size_t size = gn_write_uci(b->plies[i].move, out + total);
        sizes[i] = (int32_t)size;
        total += size;
    }
    gn_add_text(worker, which, total);
}

/* Numbers */

static int16_t square_of(gn_ply ply, int square, bool is_relative)
{
    int flip = is_relative && ply.piece & GN_BLACK_BIT ? GN_RANK_FLIP : 0;
    return (int16_t)(ply.move.type == GN_NULL_MOVE ? GN_MISSING : square ^ flip);
}

/* `column` is a constant in each caller, so each gets a plain loop. */
static GN_ALWAYS_INLINE void put_numbers(const batch *restrict b, gn_ply_column column,
                                         bool is_relative, void *restrict items)
{
    for (size_t i = 0; i < b->count; i++) {
        gn_ply ply = b->plies[i];
        int16_t *narrow = items;
        switch (column) {
        case GN_PLY_GAME:
            ((int64_t *)items)[i] = b->game;
            break;
        case GN_PLY_ROW:
            ((int64_t *)items)[i] = b->row;
            break;
        case GN_PLY_NUMBER:
            ((int32_t *)items)[i] = b->first_number + (int32_t)i;
            break;
        case GN_PLY_PIECE:
            narrow[i] = gn_chess_pins[ply.piece];
            break;
        case GN_PLY_CAPTURED:
            narrow[i] = gn_chess_pins[ply.captured];
            break;
        case GN_PLY_PROMOTION:
            narrow[i] = gn_chess_pins[(ply.piece & GN_BLACK_BIT) | ply.move.promotion];
            break;
        case GN_PLY_FROM_SQUARE:
            narrow[i] = square_of(ply, ply.move.from, is_relative);
            break;
        case GN_PLY_TO_SQUARE:
            narrow[i] = square_of(ply, gn_uci_target(ply.move), is_relative);
            break;
        case GN_PLY_CLOCK:
            ((double *)items)[i] = b->has_clocks ? b->comments[i].clock : NAN;
            break;
        case GN_PLY_EVALUATION:
            ((double *)items)[i] = b->comments[i].evaluation;
            break;
        default:
            narrow[i] = b->comments[i].mate_in;
        }
    }
}

static void put_column(const batch *b, gn_ply_column column, bool is_relative, void *items)
{
#define CASE(name)                                                                                 \
    case name:                                                                                     \
        put_numbers(b, name, is_relative, items);                                                  \
        break
    switch (column) {
        CASE(GN_PLY_GAME);
        CASE(GN_PLY_ROW);
        CASE(GN_PLY_NUMBER);
        CASE(GN_PLY_PIECE);
        CASE(GN_PLY_CAPTURED);
        CASE(GN_PLY_PROMOTION);
        CASE(GN_PLY_FROM_SQUARE);
        CASE(GN_PLY_TO_SQUARE);
        CASE(GN_PLY_CLOCK);
        CASE(GN_PLY_EVALUATION);
    default:
        put_numbers(b, GN_PLY_MATE_IN, is_relative, items);
    }
}

/* Rows */

static void add_batch(const gn_plies_job *job, gn_worker *worker, const batch *b)
{
    for (int i = 0, texts = 0; i < job->column_count; i++) {
        void *items = gn_new_items(&job->base.job, worker, i, b->count);
        if (!items) {
            return;
        }
        if (job->columns[i] == GN_PLY_FEN) {
            put_fens(b, worker, texts++, items);
        } else if (job->columns[i] == GN_PLY_MOVE) {
            put_moves(b, worker, texts++, items);
        } else {
            put_column(b, job->columns[i], job->is_relative, items);
        }
    }
    gn_add_rows(worker, worker->is_out_of_memory ? 0 : b->count);
}

/* Chess.com's daily games have the TimeControl 1/N, and there %clk is seldom the time left. */
static bool is_daily(gn_text time_control)
{
    time_control = gn_trim(time_control);
    return gn_take_prefix(&time_control, "1/") && gn_take_digits(&time_control) >= 0 &&
           gn_size(time_control) == 0;
}

/* Adds the moves of row `i` of the range. Returns 0, GN_MISSING, or the reason why it is bad. */
static int add_game(const gn_plies_job *job, gn_worker *worker, gn_range range, int i)
{
    gn_game game;
    gn_game_source source;
    int reason = gn_game_source_at(&job->base, worker, i, &source);
    if (reason || (reason = gn_open_game(&game, &source, worker->scratch))) {
        return reason;
    }
    gn_cell number = gn_input_cell(worker, GN_NUMBER_INPUT, i);
    batch b;
    b.row = range.row + i;
    b.game = number.type == GN_CELL_NUMBER ? number.number : b.row;
    b.has_clocks = !is_daily(source.time_control);
    do {
        b.first_number = game.plies + 1;
        b.before = game.position;
        int32_t count =
            gn_play_moves(&game, BATCH_MAX, b.plies, job->reads_comments ? b.comments : NULL);
        if (count <= 0) {
            return count;
        }
        b.count = (size_t)count;
        add_batch(job, worker, &b);
    } while (b.count == BATCH_MAX && !worker->is_out_of_memory);
    return 0;
}

static void read_range(const gn_job *base, gn_worker *worker, gn_range range)
{
    for (int i = 0; i < range.count; i++) {
        gn_extent mark = gn_mark_rows(worker);
        int reason = add_game((const gn_plies_job *)base, worker, range, i);
        if (gn_is_fault(reason)) {
            gn_roll_back(worker, mark);
            gn_report(worker, range.row + i, reason);
        }
    }
}

static gn_output output_for(gn_ply_column column, gn_library library)
{
    switch (column) {
    case GN_PLY_GAME:
    case GN_PLY_ROW:
        return gn_never_null_output(library, sizeof(int64_t));
    case GN_PLY_NUMBER:
        return gn_never_null_output(library, sizeof(int32_t));
    case GN_PLY_FEN:
    case GN_PLY_MOVE:
        return gn_texts_output(library);
    case GN_PLY_FROM_SQUARE:
    case GN_PLY_TO_SQUARE:
        return gn_integers_output(library, sizeof(int16_t));
    case GN_PLY_CLOCK:
    case GN_PLY_EVALUATION:
        return gn_floats_output(library);
    case GN_PLY_MATE_IN:
        return gn_signed_output(library, sizeof(int16_t));
    default:
        return gn_categories_output(library, GN_PIN_COUNT);
    }
}

void gn_init_plies_job(gn_plies_job *job, gn_library library, gn_errors errors,
                       const gn_kernel *kernel)
{
    job->base = gn_new_game_job(read_range, errors, kernel);
    job->base.job.adds_rows = true;
    job->base.job.outputs = job->outputs;
    job->base.job.output_count = job->column_count;
    job->reads_comments = false;
    for (int i = 0; i < job->column_count; i++) {
        job->outputs[i] = output_for(job->columns[i], library);
        job->reads_comments |= job->columns[i] >= GN_PLY_CLOCK && job->columns[i] != GN_PLY_ROW;
    }
}
