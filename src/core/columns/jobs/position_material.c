/* The job that spells out each board's material, as in KRPvKR. */
#include "position_jobs.h"

/* These come first, and in this order. It is the reverse of the order of the kinds in chess. */
#define ORDER "KQRBNP"

enum {
    KINDS = sizeof ORDER - 1,
    RUN = 16, /* copies of a letter that are written at once, however few are wanted */
};

/* Any pieces */

/* Writes a Pin as the first player's, `count` times. */
static char *put_copies(char *at, int pin, int count)
{
    gn_pin_spelling token = gn_pin_spellings[gn_side_of(pin) ? gn_other_side((int16_t)pin) : pin];
    for (; count > 0; count--, at += token.size) {
        memcpy(at, &token, sizeof token);
    }
    return at;
}

static size_t put_material(const gn_position *position, char *out)
{
    int16_t counts[GN_PIN_COUNT] = {0};
    uint32_t letters[2] = {0}; /* for each side, a bit for each letter that it has */
    for (int i = 0; i < position->piece_count; i++) {
        int pin = position->pieces[i].code;
        counts[pin]++;
        letters[gn_side_of(pin)] |= 1U << pin / GN_PIN_INDEX(1, 0, 0, 0);
    }
    char *at = out;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        for (int kind = 0; kind < KINDS; kind++) {
            int pin = GN_PLAIN_PIN(ORDER[kind], side);
            at = put_copies(at, pin, counts[pin]);
            counts[pin] = 0;
        }
        for (uint32_t rest = letters[side]; rest; rest &= rest - 1) {
            int first = GN_PIN_INDEX(gn_lowest_bit(rest), side, 0, 0);
            for (int pin = first; pin < first + GN_PIN_INDEX(0, 1, 0, 0); pin++) {
                at = put_copies(at, pin, counts[pin]);
            }
        }
        *at++ = 'v';
    }
    return (size_t)(at - out) - 1;
}

/* Only chess pieces. `counts` has one for each of the twelve, `stride` bytes apart. */
static GN_ALWAYS_INLINE size_t put_chess_material(const uint8_t *counts, size_t stride, char *out)
{
    char *at = out;
    GN_UNROLL_ALL
    for (size_t i = 0; i < GN_CHESS_PIECES; i++) {
        size_t side = i / KINDS;
        size_t count = counts[(side * KINDS + KINDS - 1 - i % KINDS) * stride];
        if (i == KINDS) {
            *at++ = 'v';
        }
        memset(at, ORDER[i % KINDS], RUN);
        if (!GN_LIKELY(count <= RUN)) {
            memset(at, ORDER[i % KINDS], count);
        }
        at += count;
    }
    return (size_t)(at - out);
}

/* Counts the pieces of a board of up to 64 squares. Returns false unless all are chess pieces. */
static GN_ALWAYS_INLINE bool count_chess_pieces(const gn_position *position,
                                                uint8_t counts[GN_CHESS_PIECES + 1])
{
#define PLACES(capital, n)                                                                         \
    [GN_PLAIN_PIN(capital, GN_FIRST)] = (n), [GN_PLAIN_PIN(capital, GN_SECOND)] = KINDS + (n)
    static const uint8_t places[GN_PIN_COUNT] = {PLACES('P', 1), PLACES('N', 2), PLACES('B', 3),
                                                 PLACES('R', 4), PLACES('Q', 5), PLACES('K', 6)};
    if (position->square_count > GN_CHESS_SQUARES) {
        return false;
    }
    for (int i = 0; i < position->piece_count; i++) {
        counts[places[position->pieces[i].code]]++;
    }
    return counts[0] == 0;
}

static GN_ALWAYS_INLINE int write_any(const gn_position_job *job, gn_worker *worker,
                                      gn_position_row row)
{
    const gn_position *position = row.position;
    char *out = position ? gn_open_text(worker, 0, 3 * (size_t)position->piece_count + 2) : NULL;
    uint8_t counts[GN_CHESS_PIECES + 1] = {0};
    size_t size = 0;
    if (out) {
        size = count_chess_pieces(position, counts) ? put_chess_material(counts + 1, 1, out)
                                                    : put_material(position, out);
    }
    gn_close_text(worker, 0, job->job.outputs, row.index, size);
    if (!position) {
        gn_put_null(job->job.outputs, row.index);
    }
    return 0;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

static void write_chess(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows)
{
    const gn_output output = *job->job.outputs; /* a copy, which no character can overwrite */
    for (int first = 0; first < rows.count; first += GN_CHESS_GROUP) {
        uint8_t counts[GN_CHESS_PIECES][GN_CHESS_GROUP];
        job->options.kernel->chess->count_pieces(rows.boards + first, counts);
        char *at = gn_open_text(worker, 0, (size_t)GN_CHESS_GROUP * (GN_CHESS_SQUARES + 1));
        for (int i = 0; i < GN_MIN(rows.count - first, GN_CHESS_GROUP); i++) {
            size_t size =
                at ? put_chess_material((const uint8_t *)counts + i, GN_CHESS_GROUP, at) : 0;
            gn_close_text(worker, 0, &output, rows.index + first + i, size);
            at = at ? at + size : NULL;
        }
    }
}

void gn_init_material_job(gn_simple_position_job *job, const gn_position_options *options)
{
    job->output = gn_texts_output(options->library);
    gn_init_position_job(&job->base, options,
                         (gn_position_plan){.usage = GN_USES_BOARD,
                                            .read_any = read_any,
                                            .write_chess = write_chess,
                                            .outputs = &job->output,
                                            .output_count = 1});
}
