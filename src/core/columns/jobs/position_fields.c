/* The job that writes each position's fields, and the one that only checks them. */
#include "position_jobs.h"

/* problems */

static GN_ALWAYS_INLINE int write_nothing(const gn_position_job *job, gn_worker *worker,
                                          gn_position_row row)
{
    (void)job, (void)worker, (void)row;
    return 0;
}

static void check_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_nothing);
}

static void check_chess(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows)
{
    (void)job, (void)worker, (void)rows; /* an ordinary row has no problem */
}

void gn_init_problems_job(gn_position_job *job, const gn_position_options *options)
{
    gn_init_position_job(job, options,
                         (gn_position_plan){.usage = GN_USES_RIGHTS,
                                            .read_any = check_any,
                                            .write_chess = check_chess});
}

/* fields */

/* The places of the two texts among the job's text outputs. */
enum {
    CASTLING_TEXT,
    EN_PASSANT_TEXT,
};

static GN_ALWAYS_INLINE void put_numbers(const gn_output *outputs, int64_t index, int turn,
                                         int32_t halfmove_clock, int32_t move_number)
{
    gn_put_number(&outputs[GN_FIELD_TURN], index, turn);
    gn_put_number(&outputs[GN_FIELD_HALFMOVE_CLOCK], index, halfmove_clock);
    gn_put_number(&outputs[GN_FIELD_MOVE_NUMBER], index, move_number);
}

static GN_ALWAYS_INLINE void put_castling(const gn_output *output, gn_worker *worker, int64_t index,
                                          gn_text text)
{
    char *out = gn_open_text(worker, CASTLING_TEXT, gn_size(text));
    size_t size = out ? gn_size(text) : 0;
    for (size_t i = 0; i < size; i++) {
        /* The result stays UTF-8, even if another thread has just written into the cell. */
        out[i] = (char)(text.at[i] & 0x7F);
    }
    gn_close_text(worker, CASTLING_TEXT, output, index, size);
    gn_set_bit(output->nulls.bytes, index, !text.at);
}

static GN_ALWAYS_INLINE void put_en_passant(const gn_output *output, gn_worker *worker,
                                            int64_t index, const gn_shape *shape,
                                            const uint16_t *squares, int count)
{
    char *out = count > 0
                    ? gn_open_text(worker, EN_PASSANT_TEXT, (size_t)count * GN_SQUARE_NAME_MAX)
                    : NULL;
    size_t size = 0;
    for (int i = 0; out && i < count; i++) {
        size += gn_format_square(shape, squares[i], false, out + size);
    }
    gn_close_text(worker, EN_PASSANT_TEXT, output, index, size);
    gn_set_bit(output->nulls.bytes, index, count == 0);
}

static GN_ALWAYS_INLINE int write_any(const gn_position_job *job, gn_worker *worker,
                                      gn_position_row row)
{
    static const gn_position missing = {
        .turn = GN_ABSENT, .fields = {.halfmove_clock = GN_ABSENT, .move_number = GN_ABSENT}};
    const gn_output *outputs = job->job.outputs;
    const gn_position *p = row.position ? row.position : &missing;
    put_numbers(outputs, row.index, p->turn, p->fields.halfmove_clock, p->fields.move_number);
    put_castling(&outputs[GN_FIELD_CASTLING], worker, row.index, p->spelling.castling);
    put_en_passant(&outputs[GN_FIELD_EN_PASSANT], worker, row.index, &p->shape, p->en_passant,
                   p->en_passant_count);
    return 0;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

static void write_chess(const gn_position_job *job, gn_worker *worker, gn_chess_rows rows)
{
    const gn_output *outputs = job->job.outputs;
    for (int i = 0; i < rows.count; i++) {
        gn_chess_fields fields = rows.fields[i];
        int64_t index = rows.index + i;
        put_numbers(outputs, index, fields.turn, fields.halfmove_clock, fields.move_number);

        const gn_castling_spelling *castling = &gn_castling_spellings[fields.castling];
        char *out = gn_open_text(worker, CASTLING_TEXT, sizeof castling->letters);
        if (out) {
            memcpy(out, castling->letters, sizeof castling->letters);
        }
        gn_close_text(worker, CASTLING_TEXT, &outputs[GN_FIELD_CASTLING], index,
                      out ? castling->size : 0);

        uint16_t square = (uint16_t)fields.en_passant;
        put_en_passant(&outputs[GN_FIELD_EN_PASSANT], worker, index, &GN_CHESS_SHAPE, &square,
                       fields.en_passant != GN_ABSENT);
    }
}

void gn_init_fields_job(gn_fields_job *job, const gn_position_options *options)
{
    gn_output *outputs = job->outputs;
    outputs[GN_FIELD_TURN] = gn_categories_output(options->library, 2);
    outputs[GN_FIELD_CASTLING] = outputs[GN_FIELD_EN_PASSANT] = gn_texts_output(options->library);
    outputs[GN_FIELD_HALFMOVE_CLOCK] = outputs[GN_FIELD_MOVE_NUMBER] =
        gn_integers_output(options->library, sizeof(int32_t));
    gn_init_position_job(&job->base, options,
                         (gn_position_plan){.usage = GN_USES_CLOCKS,
                                            .read_any = read_any,
                                            .write_chess = write_chess,
                                            .outputs = outputs,
                                            .output_count = GN_POSITION_FIELD_COUNT});
}
