#include "positions.h"

/* 0, GN_MISSING or a fault. */
static int read_cell(const gn_position_job *job, gn_cell cell, gn_position *out)
{
    if (cell.type == GN_CELL_VALUE) {
        const gn_board *board = gn_cell_value(&cell);
        out->shape = board->shape;
        out->square_count = board->square_count;
        out->on_board = 0;
        for (int i = 0; i < board->square_count; i++) {
            if (board->squares[i] >= 0) {
                out->pieces[out->on_board++] = (gn_piece){(uint16_t)i, board->squares[i]};
            }
        }
    } else if (cell.type != GN_CELL_TEXT) {
        return cell.type == GN_CELL_MISSING     ? GN_MISSING
               : cell.type == GN_CELL_MALFORMED ? GN_MALFORMED
                                                : GN_INVALID_POSITION;
    } else if (!gn_read_position(job->dialect, cell.text, out)) {
        return gn_is_blank(cell.text) ? GN_MISSING : GN_INVALID_POSITION;
    }
    return !job->shape.dimensions || gn_same_shape(job->shape, out->shape) ? 0
                                                                           : GN_INVALID_POSITION;
}

static bool read_row(const gn_position_job *job, gn_worker *worker, gn_cell cell, int64_t row)
{
    int code = read_cell(job, cell, worker->scratch);
    if (gn_is_fault(code)) {
        gn_report(worker, row, code);
    }
    return code == 0;
}

static void read_boards(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_position_job *job = (const gn_position_job *)base;
    bool is_chess = job->dialect == GN_FEN && gn_same_shape(job->shape, GN_CHESS_SHAPE);
    for (int i = 0; i < range.count; i++) {
        gn_cell cell = gn_range_cell(worker, range, i);
        int16_t *squares = gn_output_row(job->outputs, range.row + i);
        int turn;
        if (is_chess && cell.type == GN_CELL_TEXT && gn_skim_board(cell.text, squares, &turn)) {
            continue;
        }
        if (read_row(job, worker, cell, range.row + i)) {
            gn_lay_out(worker->scratch, squares);
            continue;
        }
        for (int square = 0; square < job->square_count; square++) {
            squares[square] = -2;
        }
    }
}

static void read_counts(const gn_job *base, gn_worker *worker, gn_range range)
{
    const gn_position_job *job = (const gn_position_job *)base;
    const gn_position *position = worker->scratch;
    bool is_chess = job->dialect == GN_FEN && job->piece_count <= GN_TALLIES;
    for (int i = 0; i < range.count; i++) {
        gn_cell cell = gn_range_cell(worker, range, i);
        uint8_t tallies[GN_TALLIES];
        if (is_chess && cell.type == GN_CELL_TEXT &&
            gn_skim_counts(cell.text, &job->weights, tallies)) {
            for (int k = 0; k < job->piece_count; k++) {
                gn_put_number(&job->outputs[k], range.row + i, tallies[k]);
            }
            continue;
        }
        bool is_read = read_row(job, worker, cell, range.row + i);
        int16_t counts[GN_PIN_COUNT + 1];
        memset(counts, is_read ? 0 : 0xFF, (size_t)(job->piece_count + 1) * sizeof *counts);
        for (int k = 0; is_read && k < position->on_board; k++) {
            counts[job->place_of[position->pieces[k].pin]]++;
        }
        for (int k = 0; k < job->piece_count; k++) {
            gn_put_number(&job->outputs[k], range.row + i, counts[k + 1]);
        }
    }
}

void gn_boards_job(gn_position_job *job, gn_library library)
{
    (void)library;
    job->outputs[0] = gn_array_output((size_t)job->square_count * sizeof(int16_t));
    job->job = (gn_job){
        read_boards,  NULL, sizeof(gn_position), 80 + job->square_count / 8, job->job.errors,
        job->outputs, 1};
}

void gn_piece_counts_job(gn_position_job *job, gn_library library)
{
    for (int i = 0; i < job->piece_count; i++) {
        job->outputs[i] = gn_integers_output(library, sizeof(int16_t));
    }
    for (int byte = 0; byte < 256 && job->piece_count <= GN_TALLIES; byte++) {
        int place = gn_plain_pins[byte] ? job->place_of[gn_plain_pins[byte]] : 0;
        if (place) {
            job->weights.of[byte][place - 1] = 1;
        }
    }
    job->job = (gn_job){read_counts,     NULL,         sizeof(gn_position), 80,
                        job->job.errors, job->outputs, job->piece_count};
}
