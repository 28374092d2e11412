#include "game_job.h"

static void prepare(const gn_job *job, void *scratch)
{
    (void)job;
    gn_init_position_buffer(scratch);
}

gn_job gn_game_job(void (*read)(const gn_job *, gn_worker *, gn_range), gn_errors errors)
{
    return (gn_job){.read = read,
                    .prepare = prepare,
                    .scratch_size = sizeof(gn_position_buffer),
                    .cost = 200,
                    .byte_cost = 4,
                    .errors = errors};
}

int gn_game_source_of(const gn_job *job, const gn_cell *cell, int64_t row, gn_game_source *out)
{
    if (cell->type == GN_CELL_MALFORMED) {
        return GN_MALFORMED;
    }
    if (cell->type != GN_CELL_TEXT) {
        return cell->type == GN_CELL_MISSING ? GN_MISSING : GN_INVALID_MOVES;
    }
    if (gn_is_blank(cell->text)) {
        return GN_MISSING;
    }
    gn_cell fen = gn_side_cell(&job->sides[GN_FEN_SIDE], row);
    gn_cell variant = gn_side_cell(&job->sides[GN_VARIANT_SIDE], row);
    if (variant.type != GN_CELL_TEXT && variant.type != GN_CELL_MISSING) {
        return GN_UNSUPPORTED_VARIANT;
    }
    if (fen.type != GN_CELL_TEXT && fen.type != GN_CELL_MISSING) {
        return GN_INVALID_POSITION;
    }
    const gn_text none = gn_text_of("", 0);
    *out = (gn_game_source){.text = cell->text,
                            .fen = fen.type == GN_CELL_TEXT ? fen.text : none,
                            .variant = variant.type == GN_CELL_TEXT ? variant.text : none};
    return 0;
}

int gn_open_game_at(const gn_job *job, gn_worker *worker, gn_range range, int i, gn_game *game)
{
    gn_cell cell = gn_range_cell(worker, range, i);
    gn_game_source source;
    int reason = gn_game_source_of(job, &cell, range.row + i, &source);
    return reason ? reason : gn_open_game(game, source, worker->scratch);
}
