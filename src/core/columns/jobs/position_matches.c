/* The job that compares each board with a pattern. */
#include "position_jobs.h"

typedef struct {
    gn_shape shape; /* the one for which `squares` were looked up */
    bool fits;      /* whether that shape has all of the pattern's squares */
    int squares[];  /* of each condition; after them comes a board, for write_any */
} workspace;

/* Returns false if the shape lacks a square of the pattern. */
static GN_ALWAYS_INLINE bool look_up_squares(const gn_matches_job *job, workspace *own,
                                             const gn_shape *shape)
{
    if (GN_LIKELY(gn_same_shape(&own->shape, shape))) {
        return own->fits;
    }
    own->shape = *shape;
    own->fits = true;
    for (size_t i = 0; i < job->condition_count; i++) {
        const gn_condition *condition = &job->conditions[i];
        own->squares[i] = gn_read_square(shape, gn_text_of(condition->name, condition->name_size));
        own->fits &= own->squares[i] != GN_ABSENT;
    }
    return own->fits;
}

static GN_ALWAYS_INLINE int write_any(const gn_position_job *base, gn_worker *worker,
                                      gn_position_row row)
{
    const gn_matches_job *job = (const gn_matches_job *)base;
    workspace *own = gn_own_scratch(worker);
    if (!row.position) {
        gn_put_number(&job->output, row.index, GN_MISSING);
        return 0;
    }
    if (!look_up_squares(job, own, &row.position->shape)) {
        return GN_INVALID_SQUARE;
    }
    /* Only the pattern's squares are cleared, so the rest of this board means nothing. */
    int16_t *board = (int16_t *)(own->squares + job->condition_count);
    for (size_t i = 0; i < job->condition_count; i++) {
        board[own->squares[i]] = -1;
    }
    gn_scatter_pieces(row.position, board);
    bool is_match = true;
    for (size_t i = 0; i < job->condition_count; i++) {
        is_match &= job->conditions[i].allows[board[own->squares[i]] + 1];
    }
    gn_put_number(&job->output, row.index, is_match);
    return 0;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

static void write_chess(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    const gn_matches_job *job = (const gn_matches_job *)base;
    workspace *own = gn_own_scratch(worker);
    look_up_squares(job, own, &GN_CHESS_SHAPE);
    int16_t is_match[GN_CHESS_BLOCK];
    for (int i = 0; i < GN_CHESS_BLOCK; i++) {
        is_match[i] = true;
    }
    for (size_t k = 0; k < job->condition_count; k++) {
        int16_t allows[GN_CHESS_CODES];
        for (int code = 0; code < GN_CHESS_CODES; code++) {
            allows[code] = job->conditions[k].allows[gn_chess_pins[code] + 1];
        }
        for (int i = 0, square = own->squares[k]; i < rows.count; i++) {
            is_match[i] = (int16_t)(is_match[i] & allows[rows.boards[i].squares[square]]);
        }
    }
    gn_put_numbers(&job->output, rows.index, is_match, rows.count, false);
}

static bool fits_chess(const gn_matches_job *job)
{
    for (size_t i = 0; i < job->condition_count; i++) {
        gn_text name = gn_text_of(job->conditions[i].name, job->conditions[i].name_size);
        if (gn_read_square(&GN_CHESS_SHAPE, name) == GN_ABSENT) {
            return false;
        }
    }
    return true;
}

void gn_init_matches_job(gn_matches_job *job, const gn_position_options *options)
{
    job->output = gn_booleans_output(options->library);
    gn_init_position_job(
        &job->base, options,
        (gn_position_plan){.usage = GN_USES_BOARD,
                           .read_any = read_any,
                           .write_chess = fits_chess(job) ? write_chess : NULL,
                           .scratch_size = sizeof(workspace) + job->condition_count * sizeof(int),
                           .outputs = &job->output,
                           .output_count = 1});
    job->base.job.scratch_size += GN_SQUARES_MAX * sizeof(int16_t); /* the board needs no zeros */
    job->base.job.cost += (int)job->condition_count;
}
