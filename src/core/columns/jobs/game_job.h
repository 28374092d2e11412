/* What the jobs on columns of chess games share. A game's FEN and Variant are the job's sides. */
#ifndef GN_GAME_JOB_H
#define GN_GAME_JOB_H

#include "core/chess/game.h"
#include "core/columns/job.h"

enum {
    GN_FEN_SIDE,
    GN_VARIANT_SIDE,
};

/* The parts of a gn_job that all of them have. Its scratch is a gn_position_buffer. */
gn_job gn_game_job(void (*read)(const gn_job *, gn_worker *, gn_range), gn_errors errors);

/* Puts a cell together with the sides of its row. Returns 0, GN_MISSING for a missing or blank
 * cell, or a reason if one of the three is not text. */
int gn_game_source_of(const gn_job *job, const gn_cell *cell, int64_t row, gn_game_source *out);

/* Opens the game in row `i` of a range. Returns 0, GN_MISSING or a reason. */
int gn_open_game_at(const gn_job *job, gn_worker *worker, gn_range range, int i, gn_game *game);

/* replay: the FEN after each game's moves, or after the first `most` of them. If the job lists its
 * bad rows, it has no output. */
typedef struct {
    gn_job job;
    int32_t most;
    gn_output output;
} gn_replay_job;

void gn_init_replay_job(gn_replay_job *job, int32_t most, gn_library library, gn_errors errors);

/* plies: a row for each move */

typedef enum {
    GN_PLY_GAME,
    GN_PLY_NUMBER,
    GN_PLY_FEN,
    GN_PLY_MOVE,
    GN_PLY_PIECE,
    GN_PLY_CAPTURED,
    GN_PLY_PROMOTION,
    GN_PLY_FROM_SQUARE,
    GN_PLY_TO_SQUARE,
    GN_PLY_CLOCK,
    GN_PLY_EVALUATION,
    GN_PLY_MATE_IN,
    GN_PLY_COLUMN_COUNT,
} gn_ply_column;

/* It ends with NULL. */
extern const char *const gn_ply_column_names[GN_PLY_COLUMN_COUNT + 1];

typedef struct {
    gn_job job;
    gn_output outputs[GN_PLY_COLUMN_COUNT];
    bool reads_comments;

    /* The options. No column may be there twice. */
    gn_ply_column columns[GN_PLY_COLUMN_COUNT];
    int column_count;
    bool is_relative;
} gn_plies_job;

/* Completes a job whose options are set. */
void gn_init_plies_job(gn_plies_job *job, gn_library library, gn_errors errors);

#endif
