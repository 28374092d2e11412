/* The job that infers each position's statuses, with or without the rules of chess. */
#include "position_jobs.h"

#include "core/chess/setup.h"

static GN_ALWAYS_INLINE int write_any(const gn_position_job *base, gn_worker *worker,
                                      gn_position_row row)
{
    (void)worker;
    const gn_statuses_job *job = (const gn_statuses_job *)base;
    int statuses = row.position ? gn_infer_statuses(&job->inference, row.position) : GN_MISSING;
    if (gn_is_fault(statuses)) {
        return statuses;
    }
    for (int i = 0; i < base->job.output_count; i++) {
        gn_put_number(&job->outputs[i], row.index,
                      row.position ? statuses >> job->statuses[i] & 1 : GN_MISSING);
    }
    return 0;
}

static void read_any(const gn_position_job *job, gn_worker *worker, gn_range range)
{
    gn_each_position(job, worker, range, write_any);
}

/* Ordinary chess */

/* Writes each status's bit of each row to that status's output. */
static void put_statuses(const gn_statuses_job *job, gn_chess_rows rows,
                         const uint8_t statuses[GN_CHESS_BLOCK])
{
    for (int k = 0; k < job->base.job.output_count; k++) {
        int16_t holds[GN_CHESS_BLOCK];
        uint8_t bit = (uint8_t)(1U << job->statuses[k]);
        for (int i = 0; i < GN_CHESS_BLOCK; i++) {
            holds[i] = (int16_t)((statuses[i] & bit) != 0);
        }
        gn_put_numbers(&job->outputs[k], rows.index, holds, rows.count, false);
    }
}

static void write_by_rules(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    (void)worker;
    uint8_t statuses[GN_CHESS_BLOCK] = {0};
    for (int i = 0; i < rows.count; i++) {
        gn_chess_fields fields = rows.fields[i];
        fields.halfmove_clock = fields.move_number = GN_ABSENT; /* they were not read */
        gn_chess_position position;
        gn_set_up_board(&rows.boards[i], &fields, &position);
        statuses[i] = (uint8_t)gn_chess_statuses(&position);
    }
    put_statuses((const gn_statuses_job *)base, rows, statuses);
}

/* Adds what one side gives to the statuses of a group of boards. `counts` are of its six kinds. */
static void add_side_statuses(const gn_terminals *terminals, uint8_t counts[][GN_CHESS_GROUP],
                              uint8_t statuses[GN_CHESS_GROUP])
{
    uint8_t pieces[GN_CHESS_GROUP] = {0};
    uint8_t terminal_pieces[GN_CHESS_GROUP] = {0};
    for (int n = 0; n < GN_CHESS_PIECES / 2; n++) {
        bool is_terminal = terminals->is_listed[gn_chess_pins[gn_nth_chess_code(n)]];
        for (int i = 0; i < GN_CHESS_GROUP; i++) {
            pieces[i] += counts[n][i];
            terminal_pieces[i] = (uint8_t)(terminal_pieces[i] + (is_terminal ? counts[n][i] : 0));
        }
    }
    for (int i = 0; i < GN_CHESS_GROUP; i++) {
        statuses[i] |= (uint8_t)gn_side_statuses(terminal_pieces[i] > 0, pieces[i] > 1);
    }
}

static void write_by_counts(const gn_position_job *base, gn_worker *worker, gn_chess_rows rows)
{
    (void)worker;
    const gn_statuses_job *job = (const gn_statuses_job *)base;
    uint8_t statuses[GN_CHESS_BLOCK] = {0};
    for (int first = 0; first < rows.count; first += GN_CHESS_GROUP) {
        uint8_t counts[GN_CHESS_PIECES][GN_CHESS_GROUP];
        base->options.kernel->chess->count_pieces(rows.boards + first, counts);
        add_side_statuses(&job->inference.terminals, counts, statuses + first);
        add_side_statuses(&job->inference.terminals, counts + GN_CHESS_PIECES / 2,
                          statuses + first);
    }
    put_statuses(job, rows, statuses);
}

void gn_init_statuses_job(gn_statuses_job *job, const gn_position_options *options)
{
    bool has_rules = job->inference.method == GN_BY_CHESS_RULES;
    int count = 0;
    for (int status = 0; status < GN_INFERABLE_COUNT; status++) {
        if (has_rules || status == GN_BAREKING || status == GN_MAREKING) {
            job->outputs[count] = gn_booleans_output(options->library);
            job->statuses[count++] = status;
        }
    }
    gn_init_position_job(
        &job->base, options,
        (gn_position_plan){.usage = gn_usage_of(&job->inference),
                           .read_any = read_any,
                           .write_chess = has_rules ? write_by_rules : write_by_counts,
                           .outputs = job->outputs,
                           .output_count = count});
    job->base.job.cost += has_rules ? 30 : 0;
}
