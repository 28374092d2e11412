/* The job that writes each position's key. */
#include "position_jobs.h"

#include "core/positions/key.h"

typedef struct {
    gn_key_tables tables;
    bool has_tables; /* they are filled when the first ordinary row needs them */
} workspace;

static GN_ALWAYS_INLINE int write_any(const gn_position_job *job, gn_worker *worker,
                                      gn_position_row row)
{
    (void)worker;
    uint64_t *keys = (uint64_t *)job->job.outputs->items.bytes;
    keys[row.index] = row.position ? gn_position_key(row.position) : 0;
    if (!row.position) {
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
    workspace *own = gn_own_scratch(worker);
    if (!own->has_tables) {
        gn_fill_key_tables(&own->tables);
        own->has_tables = true;
    }
    uint64_t of_pieces[GN_CHESS_BLOCK];
    for (int i = 0; i < rows.count; i += GN_CHESS_GROUP) {
        job->options.kernel->chess->hash_boards(rows.boards + i, &own->tables, of_pieces + i);
    }
    uint64_t *keys = gn_output_row(job->job.outputs, rows.index);
    for (int i = 0; i < rows.count; i++) {
        keys[i] = of_pieces[i] ^ gn_chess_fields_key(&rows.boards[i], &rows.fields[i]);
    }
}

void gn_init_keys_job(gn_simple_position_job *job, const gn_position_options *options)
{
    job->output = gn_keys_output(options->library);
    gn_init_position_job(&job->base, options,
                         (gn_position_plan){.usage = GN_USES_RIGHTS,
                                            .read_any = read_any,
                                            .write_chess = write_chess,
                                            .scratch_size = sizeof(workspace),
                                            .outputs = &job->output,
                                            .output_count = 1});
}
