#include "game_job.h"

static const char *const input_names[GN_GAME_INPUTS + 1] = {
    [GN_MOVETEXT_INPUT] = "movetext",        [GN_FEN_INPUT] = "FEN",
    [GN_VARIANT_INPUT] = "Variant",          [GN_RESULT_INPUT] = "Result",
    [GN_TIME_CONTROL_INPUT] = "TimeControl", [GN_NUMBER_INPUT] = "game",
    [GN_TERMINATION_INPUT] = "Termination",  [GN_OPPONENT_INPUT] = "opponent",
};

enum {
    GAMES_WITHOUT_MEMO = 8
};

void gn_prepare_game_scratch(const gn_job *job, void *scratch)
{
    (void)job;
    gn_game_scratch *games = scratch;
    gn_init_position_buffer(&games->position);
    games->games = 0;
}

gn_game_job gn_new_game_job(void (*read)(const gn_job *, gn_worker *, gn_range), gn_errors errors,
                            const gn_kernel *kernel)
{
    gn_job job = {.input_names = input_names,
                  .read = read,
                  .prepare = gn_prepare_game_scratch,
                  .scratch_size = sizeof(gn_game_scratch),
                  .cost = 200,
                  .byte_cost = 2,
                  .errors = errors};
    return (gn_game_job){job, kernel};
}

static gn_text text_of(const gn_cell *cell)
{
    return cell->type == GN_CELL_TEXT ? cell->text : gn_text_of("", 0);
}

static bool is_text_or_missing(const gn_cell *cell)
{
    return cell->type == GN_CELL_TEXT || cell->type == GN_CELL_MISSING;
}

int gn_game_source_of(const gn_cell cells[GN_SOURCE_INPUTS], gn_game_source *out)
{
    const gn_cell *fen = &cells[GN_FEN_INPUT];
    /* A table may have its own use for a Result or a TimeControl that is not text. */
    *out = (gn_game_source){
        .text = text_of(&cells[GN_MOVETEXT_INPUT]),
        .start = {.fen = text_of(fen),
                  .variant = text_of(&cells[GN_VARIANT_INPUT]),
                  .position = fen->type == GN_CELL_VALUE ? gn_cell_value(fen) : NULL},
        .result = text_of(&cells[GN_RESULT_INPUT]),
        .termination = gn_text_of("", 0),
        .time_control = text_of(&cells[GN_TIME_CONTROL_INPUT])};
    for (int input = 0; input < GN_SOURCE_INPUTS; input++) {
        if (cells[input].type == GN_CELL_MALFORMED) {
            return GN_MALFORMED;
        }
    }
    if (!is_text_or_missing(&cells[GN_MOVETEXT_INPUT])) {
        return GN_INVALID_MOVES;
    }
    if (gn_is_blank(out->text)) {
        return GN_MISSING;
    }
    if (!is_text_or_missing(&cells[GN_VARIANT_INPUT])) {
        return GN_UNSUPPORTED_VARIANT;
    }
    return is_text_or_missing(fen) || out->start.position ? 0 : GN_INVALID_POSITION;
}

int gn_game_source_at(const gn_game_job *job, gn_worker *worker, int i, gn_game_source *out)
{
    gn_cell cells[GN_SOURCE_INPUTS];
    for (int input = 0; input < GN_SOURCE_INPUTS; input++) {
        cells[input] = gn_input_cell(worker, input, i);
    }
    int reason = gn_game_source_of(cells, out);
    gn_game_scratch *scratch = worker->scratch;
    if (scratch->games++ == GAMES_WITHOUT_MEMO) {
        memset(&scratch->memo, 0, sizeof scratch->memo);
    }
    out->kernel = job->kernel->lexer;
    out->memo = scratch->games > GAMES_WITHOUT_MEMO ? &scratch->memo : NULL;
    return reason;
}
