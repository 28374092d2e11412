/* The jobs that need all of a position: problems, fields and keys. */
#include "positions.h"

#include "core/positions/flip.h"
#include "core/positions/key.h"

static GN_ALWAYS_INLINE int write_nothing(const gn_position_job *job, gn_worker *worker,
                                          const gn_position *position, int64_t row)
{
    (void)job, (void)worker, (void)position, (void)row;
    return 0;
}

static void read_problems(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_nothing);
}

void gn_problems_job(gn_position_job *job)
{
    job->needs_turn_or_hands = true;
    job->reading.depth = GN_READ_PIECES;
    gn_start_position_job(job, read_problems, 0);
}

/* Fields */

enum {
    TURN,
    CASTLING,
    EN_PASSANT,
    HALFMOVE_CLOCK,
    MOVE_NUMBER,
    FIELD_COUNT,
};

static GN_ALWAYS_INLINE void put_text(const gn_position_job *job, gn_worker *worker, int field,
                                      int64_t row, gn_text text, bool is_null)
{
    size_t size = is_null ? 0 : gn_size(text);
    char *out = gn_open_text(worker, field - CASTLING, size);
    size = out ? size : 0;
    for (size_t i = 0; i < size; i++) {
        /* Still UTF-8, even if another thread has just changed it. */
        out[i] = (char)(text.at[i] & 0x7F);
    }
    gn_close_text(worker, field - CASTLING, &job->outputs[field], row, size);
    gn_set_bit(job->outputs[field].nulls.bytes, row, is_null);
}

static GN_ALWAYS_INLINE int write_fields(const gn_position_job *job, gn_worker *worker,
                                         const gn_position *position, int64_t row)
{
    const gn_fields *fields = position ? &position->fields : &GN_NO_FIELDS;
    gn_put_number(&job->outputs[TURN], row, position ? position->turn : GN_ABSENT);
    put_text(job, worker, CASTLING, row, fields->castling, !fields->castling.at);
    put_text(job, worker, EN_PASSANT, row, fields->en_passant, !gn_size(fields->en_passant));
    gn_put_number(&job->outputs[HALFMOVE_CLOCK], row, fields->halfmove_clock);
    gn_put_number(&job->outputs[MOVE_NUMBER], row, fields->move_number);
    return 0;
}

static void read_fields(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_fields);
}

void gn_fields_job(gn_position_job *job)
{
    job->needs_turn_or_hands = true;
    job->outputs[TURN] = gn_categories_output(job->library, 2);
    job->outputs[CASTLING] = job->outputs[EN_PASSANT] = gn_texts_output(job->library);
    job->outputs[HALFMOVE_CLOCK] = job->outputs[MOVE_NUMBER] =
        gn_integers_output(job->library, sizeof(int32_t));
    gn_start_position_job(job, read_fields, FIELD_COUNT);
}

/* Keys */

static GN_ALWAYS_INLINE int write_key(const gn_position_job *job, gn_worker *worker,
                                      const gn_position *position, int64_t row)
{
    if (!position) {
        gn_put_null(job->outputs, row);
    } else if (gn_must_flip(job, position)) {
        gn_room *room = gn_own_position(worker, position, row);
        gn_flip(room);
        position = &room->position;
    }
    ((uint64_t *)job->outputs->items.bytes)[row] = position ? gn_position_key(position) : 0;
    return 0;
}

static void read_keys(const gn_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_key);
}

void gn_keys_job(gn_position_job *job)
{
    job->needs_turn_or_hands = true;
    job->reading.depth = GN_READ_KEYED;
    job->outputs[0] = gn_keys_output(job->library);
    gn_start_position_job(job, read_keys, 1);
}
