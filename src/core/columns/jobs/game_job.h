/* What the jobs on columns of chess games share. */
#ifndef GN_GAME_JOB_H
#define GN_GAME_JOB_H

#include "ply_columns.h"

#include "core/chess/game.h"
#include "core/columns/job.h"
#include "core/kernels/kernels.h"

/* Their inputs, which are named as the columns of a table of games are. */
enum {
    GN_MOVETEXT_INPUT,
    GN_FEN_INPUT, /* a GN_CELL_VALUE here is a gn_position */
    GN_VARIANT_INPUT,
    GN_RESULT_INPUT,
    GN_TIME_CONTROL_INPUT,
    GN_NUMBER_INPUT,
    GN_TERMINATION_INPUT,
    GN_OPPONENT_INPUT,
    GN_GAME_INPUTS,
    GN_SOURCE_INPUTS = GN_NUMBER_INPUT, /* the first few make a gn_game_source */
};

/* The scratch of each of them begins with this. */
typedef struct {
    gn_position_buffer position;
    int64_t games; /* the memo takes time to clear, so it is used only once a few have been read */
    gn_move_memo memo;
} gn_game_scratch;

void gn_prepare_game_scratch(const gn_job *job, void *scratch);

/* Each of them begins with this. */
typedef struct {
    gn_job job;
    const gn_kernel *kernel;
} gn_game_job;

gn_game_job gn_new_game_job(void (*read)(const gn_job *, gn_worker *, gn_range), gn_errors errors,
                            const gn_kernel *kernel);

/* Puts a row's cells together. Returns 0, GN_MISSING for a missing or blank game, or a reason if
 * the game, its start or its variant is not text. */
int gn_game_source_of(const gn_cell cells[GN_SOURCE_INPUTS], gn_game_source *out);

/* The same for row `i` of the range that is being read. */
int gn_game_source_at(const gn_game_job *job, gn_worker *worker, int i, gn_game_source *out);

/* replay: the FEN after each game's moves, or after the first `most` of them. If the job lists its
 * bad rows, it has no output. */
typedef struct {
    gn_game_job base;
    int32_t most;
    gn_output output;
} gn_replay_job;

void gn_init_replay_job(gn_replay_job *job, int32_t most, gn_library library, gn_errors errors,
                        const gn_kernel *kernel);

/* plies: a row for each move */

typedef struct {
    gn_game_job base;
    gn_output outputs[GN_STAGED_OUTPUTS_MAX];
    unsigned needs; /* those of all its columns */

    /* The options. No column may be there twice. */
    const gn_ply_column *columns[GN_STAGED_OUTPUTS_MAX];
    int column_count;
    int32_t most; /* moves of each game */
    bool is_relative;
    const gn_move_indices *move_indices;
} gn_plies_job;

/* Completes a job whose options are set. */
void gn_init_plies_job(gn_plies_job *job, gn_library library, gn_errors errors,
                       const gn_kernel *kernel);

#endif
