/* The job that compares each board with a pattern. */
#include "positions.h"

typedef struct {
    gn_rooms rooms;
    gn_shape shape;                  /* for which `wanted` is right */
    bool fits;                       /* whether that shape has all the pattern's squares */
    int16_t squares[GN_SQUARES_MAX]; /* stale, but for those that are wanted */
    int wanted[];                    /* the square of each condition */
} workspace;

static void resolve(const gn_position_job *job, workspace *own, const gn_shape *shape)
{
    own->shape = *shape;
    own->fits = true;
    for (size_t i = 0; i < job->condition_count; i++) {
        own->wanted[i] = gn_read_square(
            shape, gn_text_of(job->conditions[i].name, job->conditions[i].name_size));
        own->fits &= own->wanted[i] != GN_ABSENT;
    }
}

static GN_ALWAYS_INLINE int write_match(const gn_position_job *job, gn_worker *worker,
                                        const gn_position *position, int64_t row)
{
    workspace *own = worker->scratch;
    if (!position) {
        gn_put_number(job->outputs, row, GN_MISSING);
        return 0;
    }
    if (!gn_same_shape(&own->shape, &position->shape)) {
        resolve(job, own, &position->shape);
    }
    if (!own->fits) {
        return GN_INVALID_SQUARE;
    }
    for (size_t i = 0; i < job->condition_count; i++) {
        own->squares[own->wanted[i]] = -1;
    }
    gn_scatter(position, own->squares);
    bool is_match = true;
    for (size_t i = 0; i < job->condition_count; i++) {
        is_match &= job->conditions[i].allows[own->squares[own->wanted[i]] + 1];
    }
    gn_put_number(job->outputs, row, is_match);
    return 0;
}

static void read_matches(const gn_job *job, gn_worker *worker, gn_range range)
{
    ((workspace *)worker->scratch)->shape = (gn_shape){0};
    gn_each_position(job, worker, range, write_match);
}

void gn_matches_job(gn_position_job *job)
{
    job->reading.depth = GN_READ_PIECES;
    job->outputs[0] = gn_booleans_output(job->library);
    gn_start_position_job(job, read_matches, 1);
    job->job.scratch_size = sizeof(workspace) + job->condition_count * sizeof(int);
    job->job.cost += (int)job->condition_count;
}
