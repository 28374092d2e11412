/* The columns of plies. One row of the table in ply_columns.c says all about a column. */
#ifndef GN_PLY_COLUMNS_H
#define GN_PLY_COLUMNS_H

#include "core/chess/game.h"
#include "core/chess/move_index.h"
#include "core/columns/job.h"

enum {
    GN_PLY_BATCH_MAX = 256
};

/* Some moves of one game, from which each column is written by a loop of its own. */
typedef struct {
    int64_t row; /* of the game in the input */
    int64_t game;
    int32_t first_number;
    bool has_clocks;
    bool is_relative;
    const gn_move_indices *move_indices;

    gn_chess_position before; /* the first move */
    size_t count;
    gn_ply plies[GN_PLY_BATCH_MAX];
    gn_move_comments comments[1 + GN_PLY_BATCH_MAX]; /* starting with the move before the first */
    gn_main_line line; /* just after the first move's word, for the column of comments */
    bool has_bad_text;
} gn_ply_batch;

/* Where one column of a batch goes. */
typedef struct {
    void *items; /* from gn_new_items */
    gn_worker *worker;
    int text; /* its place among the job's text outputs */
} gn_ply_output;

typedef enum {
    GN_PLY_INT64,
    GN_PLY_INT32,
    GN_PLY_UINT64,
    GN_PLY_BOOL,
    /* The rest may be null. */
    GN_PLY_INDEX,  /* an int16 that is never negative */
    GN_PLY_SIGNED, /* any other int16 */
    GN_PLY_FLOAT,
    GN_PLY_TEXT,
    GN_PLY_PIN,
    GN_PLY_SIDE,
} gn_ply_type;

/* What a batch has only if a column asks for it. */
enum {
    GN_NEEDS_COMMENTS = 1,
    GN_NEEDS_LINE = 2,
};

typedef struct {
    const char *name;
    void (*write)(gn_ply_batch *batch, gn_ply_output out);
    gn_ply_type type;
    unsigned needs;
} gn_ply_column;

enum {
    GN_DEFAULT_PLY_COLUMNS = 12, /* they come first */
    GN_PLY_COLUMNS = 22,
};

/* One more follows them: the game's row in the input, which users cannot ask for. */
extern const gn_ply_column gn_ply_columns[GN_PLY_COLUMNS + 1];

gn_output gn_ply_output_for(gn_ply_type type, gn_library library);

#endif
