/* The job that spells out each board's material, as in KRPvKR. */
#include "positions.h"

#define ORDER "KQRBNP"

enum {
    KINDS = sizeof ORDER - 1,
    RUN = 16, /* letters that are written at once, however few are wanted */
};

static inline int pin_of(int kind, int side)
{
    return GN_PIN_INDEX(ORDER[kind] - 'A', side, GN_NORMAL, 0);
}

/* Chess pieces */

/* Five bits for each kind of each side. */
#define TALLY(letter, kind)                                                                        \
    [GN_PIN_INDEX((letter) - 'A', GN_FIRST, GN_NORMAL, 0)] = (uint64_t)1 << 5 * (kind),            \
                                                       [GN_PIN_INDEX((letter) - 'A', GN_SECOND,    \
                                                                     GN_NORMAL, 0)] =              \
                                                           (uint64_t)1 << 5 * (KINDS + (kind))

static const uint64_t tallies[GN_PIN_COUNT] = {TALLY('K', 0), TALLY('Q', 1), TALLY('R', 2),
                                               TALLY('B', 3), TALLY('N', 4), TALLY('P', 5)};

/* 0 unless the counts add up: for any other piece, or more of a kind than its bits or a run hold.
 */
static GN_ALWAYS_INLINE size_t put_chess(const gn_position *position, char *out)
{
    uint64_t sum = 0;
    for (int i = 0; i < position->piece_count; i++) {
        sum += tallies[position->pieces[i].code];
    }
    char *at = out;
    GN_UNROLL_ALL
    for (int field = 0; field < 2 * KINDS; field++, sum >>= 5) {
        if (field == KINDS) {
            *at++ = 'v';
        }
        memset(at, ORDER[field % KINDS], RUN);
        at += sum % RUN;
    }
    return at - out == position->piece_count + 1 ? (size_t)(at - out) : 0;
}

/* Any pieces */

static char *put_copies(char *at, int pin, int count)
{
    gn_pin_spelling token =
        gn_pin_spellings[pin - gn_side_of(pin) * GN_PIN_INDEX(0, GN_SECOND, 0, 0)];
    for (; count > 0; count--, at += token.size) {
        memcpy(at, &token, sizeof token);
    }
    return at;
}

static size_t put_any(const gn_position *position, char *out)
{
    int16_t counts[GN_PIN_COUNT] = {0};
    uint32_t letters[2] = {0};
    for (int i = 0; i < position->piece_count; i++) {
        int pin = position->pieces[i].code;
        counts[pin]++;
        letters[gn_side_of(pin)] |= 1U << pin / GN_PIN_INDEX(1, 0, 0, 0);
    }
    char *at = out;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        for (int kind = 0; kind < KINDS; kind++) {
            at = put_copies(at, pin_of(kind, side), counts[pin_of(kind, side)]);
            counts[pin_of(kind, side)] = 0;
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

static GN_ALWAYS_INLINE int write_material(const gn_position_job *job, gn_worker *worker,
                                           const gn_position *position, int64_t row)
{
    char *out = position ? gn_open_text(worker, 0, 3 * (size_t)position->piece_count + 2) : NULL;
    size_t size = out ? put_chess(position, out) : 0;
    gn_close_text(worker, 0, job->outputs, row, out && !size ? put_any(position, out) : size);
    if (!position) {
        gn_put_null(job->outputs, row);
    }
    return 0;
}

static void read_material(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_material);
}

void gn_material_job(gn_position_job *job)
{
    job->reading.depth = GN_READ_PIECES;
    job->outputs[0] = gn_texts_output(job->library);
    gn_start_position_job(job, read_material, 1);
}
