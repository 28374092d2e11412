/* The jobs on columns of positions. Each has a struct with its own options and outputs. The caller
 * sets the options, and the job's init function sets all the rest. */
#ifndef GN_POSITION_JOBS_H
#define GN_POSITION_JOBS_H

#include "position_job.h"

#include "core/chess/move_index.h"
#include "core/chess/statuses.h"
#include "core/positions/squares.h"

/* Three jobs have no option of their own, and one output. The one for boards needs a shape. */
typedef struct {
    gn_position_job base;
    gn_output output;
} gn_simple_position_job;

void gn_init_keys_job(gn_simple_position_job *job, const gn_position_options *options);
void gn_init_material_job(gn_simple_position_job *job, const gn_position_options *options);
void gn_init_boards_job(gn_simple_position_job *job, const gn_position_options *options);

/* This job has no output: it only reports the bad rows. */
void gn_init_problems_job(gn_position_job *job, const gn_position_options *options);

/* fields */

enum {
    GN_FIELD_TURN,
    GN_FIELD_CASTLING,
    GN_FIELD_EN_PASSANT,
    GN_FIELD_HALFMOVE_CLOCK,
    GN_FIELD_MOVE_NUMBER,
    GN_POSITION_FIELD_COUNT,
};

typedef struct {
    gn_position_job base;
    gn_output outputs[GN_POSITION_FIELD_COUNT];
} gn_fields_job;

void gn_init_fields_job(gn_fields_job *job, const gn_position_options *options);

/* matches */

/* What may stand on one square of a pattern. */
typedef struct {
    char name[GN_SQUARE_NAME_MAX]; /* which square this is depends on each row's shape */
    size_t name_size;
    bool allows[1 + GN_PIN_COUNT]; /* first an empty square, and then each Pin */
} gn_condition;

typedef struct {
    gn_position_job base;
    gn_output output;

    const gn_condition *conditions;
    size_t condition_count;
} gn_matches_job;

void gn_init_matches_job(gn_matches_job *job, const gn_position_options *options);

/* infer_statuses */

typedef struct {
    gn_position_job base;
    gn_output outputs[GN_INFERABLE_COUNT];
    int statuses[GN_INFERABLE_COUNT]; /* of each output */

    gn_inference inference;
} gn_statuses_job;

void gn_init_statuses_job(gn_statuses_job *job, const gn_position_options *options);

/* legal_move_counts and legal_move_masks */

typedef struct {
    gn_position_job base;
    gn_output output;
    bool is_relative;

    const gn_move_indices *move_indices; /* for masks; with NULL, the moves are counted */
} gn_legal_moves_job;

void gn_init_legal_moves_job(gn_legal_moves_job *job, const gn_position_options *options);

/* piece_counts */

typedef struct {
    gn_position_job base;
    gn_output outputs[GN_PIN_COUNT];
    int16_t chess_places[GN_PIN_COUNT]; /* of each of `pieces` among the twelve of chess, or -1 */

    gn_piece_list pieces;
    bool counts_hands;
} gn_piece_counts_job;

void gn_init_piece_counts_job(gn_piece_counts_job *job, const gn_position_options *options);

/* square_counts, which needs a shape */

typedef struct {
    gn_position_job base;
    gn_output output;

    gn_piece_list pieces;
} gn_square_counts_job;

void gn_init_square_counts_job(gn_square_counts_job *job, const gn_position_options *options);

/* planes, which needs a shape */

typedef enum {
    GN_EXTRA_TURN,
    GN_EXTRA_CASTLING,
    GN_EXTRA_EN_PASSANT,
    GN_EXTRA_HANDS,
    GN_EXTRA_COUNT,
} gn_extra;

typedef enum {
    GN_PLANES_BOOL,
    GN_PLANES_UINT8,
    GN_PLANES_FLOAT32,
} gn_plane_type;

typedef struct {
    gn_position_job base;
    gn_output output;
    int plane_count;
    size_t square_count;
    uint8_t chess_codes[GN_PIN_COUNT]; /* of each of `pieces` */

    gn_piece_list pieces;
    gn_plane_type type;
    gn_extra extras[GN_EXTRA_COUNT];
    int extra_count;
} gn_planes_job;

void gn_init_planes_job(gn_planes_job *job, const gn_position_options *options);

#endif
