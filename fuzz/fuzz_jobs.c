/* Each job on positions and on sets, with the input's lines as its rows. On every kernel, and so
 * with and without the reader of ordinary chess, a job must agree with the general reader. */
#include "jobs.h"

#include "core/columns/jobs/masks.h"
#include "core/columns/jobs/position_jobs.h"
#include "core/positions/fields.h"
#include "core/positions/key.h"
#include "core/sets/set_text.h"

static union {
    gn_position_job base;
    gn_simple_position_job simple;
    gn_fields_job fields;
    gn_matches_job matches;
    gn_statuses_job statuses;
    gn_piece_counts_job piece_counts;
    gn_square_counts_job square_counts;
    gn_planes_job planes;
} job;

static gn_piece_list pieces;
static gn_position_buffer buffer;

static const gn_condition condition = {"b2", 2, {[0] = true, [1 + GN_PLAIN_PIN('P', 0)] = true}};

static void *item_of(int output, int64_t row)
{
    return gn_output_row(&job.base.job.outputs[output], row);
}

/* Checks. Each is given a row's position as the general reader has it, flipped if it should be. */

static gn_text text_in(const gn_output *output, int64_t row)
{
    const char *item = gn_output_row(output, row);
    if (output->form == GN_FORM_OFFSETS) {
        return gn_slice(output->text.bytes, output->text_size, gn_load(item, 8),
                        gn_load(item + 8, 8));
    }
    uint64_t size = gn_load(item, 4);
    return gn_text_of(
        size <= GN_VIEW_INLINE_MAX ? item + 4 : output->text.bytes + gn_load(item + 12, 4), size);
}

static void check_fields(const gn_position *p, int64_t row)
{
    const gn_output *outputs = job.fields.outputs;
    uint16_t squares[GN_EN_PASSANT_MAX];
    int count = gn_read_en_passant(&p->shape, text_in(&outputs[GN_FIELD_EN_PASSANT], row), squares);
    CHECK(count == p->en_passant_count && memcmp(squares, p->en_passant, 2 * (size_t)count) == 0);
    CHECK(gn_same_text(text_in(&outputs[GN_FIELD_CASTLING], row), p->spelling.castling));
    CHECK(*(int8_t *)item_of(GN_FIELD_TURN, row) == p->turn);
    CHECK(*(int32_t *)item_of(GN_FIELD_HALFMOVE_CLOCK, row) == p->fields.halfmove_clock);
    CHECK(*(int32_t *)item_of(GN_FIELD_MOVE_NUMBER, row) == p->fields.move_number);
}

static void check_key(const gn_position *p, int64_t row)
{
    CHECK(*(uint64_t *)item_of(0, row) == gn_position_key(p));
}

static void check_material(const gn_position *p, int64_t row)
{
    int counts[GN_PIN_COUNT];
    gn_count_pins(p, counts);
    gn_text text = text_in(&job.simple.output, row);
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        while (text.at < text.end && !gn_take(&text, 'v')) {
            int pin = gn_take_pin(&text);
            CHECK(pin >= 0 && gn_side_of(pin) == GN_FIRST);
            counts[pin + GN_PIN_INDEX(0, side, 0, 0)]--;
        }
    }
    for (int pin = 0; pin < GN_PIN_COUNT; pin++) {
        CHECK(counts[pin] == 0);
    }
}

static void check_match(const gn_position *p, int64_t row)
{
    int pin = gn_pin_on(p, gn_read_square(&p->shape, gn_text_of("b2", 2)));
    CHECK((job.matches.output.items.bytes[row / 8] >> row % 8 & 1) == condition.allows[1 + pin]);
}

static void check_statuses(const gn_position *p, int64_t row)
{
    int statuses = gn_infer_statuses(&job.statuses.inference, p);
    CHECK(statuses >= 0);
    for (int i = 0; i < job.base.job.output_count; i++) {
        int holds = job.statuses.outputs[i].items.bytes[row / 8] >> row % 8 & 1;
        statuses ^= holds << job.statuses.statuses[i];
    }
    CHECK(statuses == 0);
}

static void check_counts(const gn_position *p, int64_t row)
{
    int counts[GN_PIN_COUNT];
    gn_count_pins(p, counts);
    for (int i = 0; i < pieces.count; i++) {
        CHECK(*(int16_t *)item_of(i, row) == counts[pieces.pins[i]]);
    }
}

/* When every row has been subtracted, all the sums must be 0. */
static void subtract_from_sums(const gn_position *p, int64_t row)
{
    (void)row;
    for (int i = 0; i < p->piece_count; i++) {
        int place = pieces.place_of[p->pieces[i].code];
        if (place > 0) {
            ((int64_t *)item_of(0, 0))[(place - 1) * p->square_count + p->pieces[i].square]--;
        }
    }
}

static void check_board(const gn_position *p, int64_t row)
{
    for (int square = 0; square < p->square_count; square++) {
        CHECK(((int16_t *)item_of(0, row))[square] == gn_pin_on(p, square));
    }
}

static void check_planes(const gn_position *p, int64_t row)
{
    const char *planes = item_of(0, row);
    int squares = p->square_count;
    for (int square = 0; square < squares; square++) {
        int pin = gn_pin_on(p, square);
        for (int i = 0; i < pieces.count; i++) {
            CHECK(planes[i * squares + square] == (pin == pieces.pins[i]));
        }
        for (int right = 0; right < 4; right++) {
            CHECK(planes[(pieces.count + right) * squares + square] ==
                  (int)(gn_castling_of(p).rights >> right & 1));
        }
        bool is_en_passant = false;
        for (int i = 0; i < gn_counted_en_passant(p); i++) {
            is_en_passant |= p->en_passant[i] == square;
        }
        CHECK(planes[(pieces.count + 4) * squares + square] == is_en_passant);
    }
}

/* Running */

enum {
    FIELDS,
    KEYS,
    MATERIAL,
    MATCHES,
    CHESS_STATUSES,
    TERMINAL_STATUSES,
    PIECE_COUNTS,
    SQUARE_COUNTS, /* this and those after it make arrays */
    BOARDS,
    PLANES,
    JOB_COUNT,
};

static void (*const checks[JOB_COUNT])(const gn_position *, int64_t row) = {
    check_fields,   check_key,    check_material,     check_match, check_statuses,
    check_statuses, check_counts, subtract_from_sums, check_board, check_planes};

static void init_job(int which, const gn_position_options *options)
{
    switch (which) {
    case FIELDS:
        gn_init_fields_job(&job.fields, options);
        break;
    case KEYS:
        gn_init_keys_job(&job.simple, options);
        break;
    case MATERIAL:
        gn_init_material_job(&job.simple, options);
        break;
    case MATCHES:
        job.matches = (gn_matches_job){.conditions = &condition, .condition_count = 1};
        gn_init_matches_job(&job.matches, options);
        break;
    case CHESS_STATUSES:
        job.statuses.inference = (gn_inference){.method = GN_BY_CHESS_RULES};
        gn_init_statuses_job(&job.statuses, options);
        break;
    case TERMINAL_STATUSES:
        job.statuses.inference = (gn_inference){.method = GN_BY_LISTED_TERMINALS};
        gn_add_terminal(&job.statuses.inference.terminals, GN_PLAIN_PIN('K', GN_FIRST));
        gn_init_statuses_job(&job.statuses, options);
        break;
    case PIECE_COUNTS:
        job.piece_counts.pieces = pieces;
        job.piece_counts.counts_hands = false;
        gn_init_piece_counts_job(&job.piece_counts, options);
        break;
    case SQUARE_COUNTS:
        job.square_counts.pieces = pieces;
        gn_init_square_counts_job(&job.square_counts, options);
        break;
    case BOARDS:
        gn_init_boards_job(&job.simple, options);
        break;
    default:
        job.planes = (gn_planes_job){
            .pieces = pieces,
            .type = GN_PLANES_UINT8,
            .extras = {GN_EXTRA_CASTLING, GN_EXTRA_EN_PASSANT, GN_EXTRA_HANDS, GN_EXTRA_TURN},
            .extra_count = GN_EXTRA_COUNT};
        gn_init_planes_job(&job.planes, options);
    }
}

static void check_row(int which, gn_text text, int64_t row, int reason)
{
    const gn_position_options *options = &job.base.options;
    gn_position *p = gn_init_position_buffer(&buffer);
    gn_reading how = {.dialect = options->dialect,
                      .expected_shape = job.base.reading.expected_shape};
    if (!gn_read_position(&how, text, p)) {
        CHECK(reason == (gn_is_blank(text) ? 0 : GN_INVALID_POSITION));
    } else if (p->doubts & job.base.bad_doubts) {
        CHECK(reason == GN_AMBIGUOUS_POSITION);
    } else if (how.expected_shape && !gn_same_shape(&p->shape, how.expected_shape)) {
        CHECK(reason == GN_INVALID_POSITION);
    } else if (options->is_relative && p->turn == GN_ABSENT) {
        CHECK(reason == GN_NO_TURN);
    } else if (reason != 0 && which == CHESS_STATUSES) {
        CHECK(reason == gn_infer_statuses(&job.statuses.inference, p));
    } else if (reason != 0) {
        CHECK(which == PLANES ? reason == GN_UNLISTED_PIECE || reason == GN_INEXPRESSIBLE
                              : which == MATCHES && reason == GN_INVALID_SQUARE);
    } else {
        if (options->is_relative && p->turn == GN_SECOND) {
            gn_flip(&buffer);
        }
        CHECK(0 <= which && which < JOB_COUNT);
        checks[which](p, row);
    }
}

static void check_positions(const gn_column *column, const gn_cell *cells, int which,
                            gn_position_options options)
{
    int side = options.dialect->default_side ? options.dialect->default_side : 8;
    options.shape = which >= SQUARE_COUNTS ? (gn_shape){2, {side, side}} : (gn_shape){0};
    options.is_relative &= which != FIELDS && which != CHESS_STATUSES;
    int reasons[ROWS_MAX];
    init_job(which, &options);
    run_job(&job.base.job, column, reasons);
    for (int64_t row = 0; row < column->length; row++) {
        check_row(which, cells[row].text, row, reasons[row]);
    }
    for (size_t i = 0; which == SQUARE_COUNTS && i < job.square_counts.output.size; i++) {
        CHECK(((int64_t *)item_of(0, 0))[i] == 0);
    }
    release_job(&job.base.job);
}

static void check_all_positions(const gn_column *column, const gn_cell *cells, unsigned choice)
{
    for (const char *letter = "PNBRQKLSGpnbrqklsg"; *letter; letter++) {
        gn_add_piece(&pieces, gn_plain_pins[(int)*letter]);
    }
    const gn_kernel *kernels[GN_KERNELS_MAX];
    int kernel_count = gn_list_kernels(kernels);
    for (int which = 0; which < JOB_COUNT; which++, choice++) {
        gn_position_options options = {.errors = GN_ERRORS_LIST,
                                       .dialect = &gn_dialects[choice % GN_DIALECT_COUNT],
                                       .library = choice & 4 ? GN_FOR_ARROW : GN_FOR_POLARS,
                                       .is_relative = choice & 8,
                                       .kernel = kernels[choice / 16 % kernel_count]};
        check_positions(column, cells, which, options);
        options.dialect = &gn_dialects[GN_FEN];
        for (int k = 0; k < kernel_count && kernels[k]->chess; k++) {
            options.kernel = kernels[k];
            check_positions(column, cells, which, options);
        }
    }
}

static void check_masks(const gn_column *column, const gn_cell *cells,
                        const gn_vocabulary *vocabulary)
{
    int reasons[ROWS_MAX];
    gn_masks_job masks = {.vocabulary = vocabulary, .options.letter = GN_LETTER_ROW};
    gn_masks_job_init(&masks, GN_ERRORS_COERCE);
    run_job(&masks.job, column, reasons);
    for (int64_t row = 0; row < column->length; row++) {
        gn_set_reading reading;
        bool is_set = gn_read_set(vocabulary, cells[row].text, &masks.options, &reading) == 0;
        for (int i = 0; i < vocabulary->count; i++) {
            CHECK(((char *)gn_output_row(&masks.output, row))[i] ==
                  (is_set && gn_has(reading.bits, i)));
        }
    }
    release_job(&masks.job);
}

static void fuzz(gn_text input)
{
    gn_text lines[ROWS_MAX];
    gn_cell cells[ROWS_MAX];
    gn_column column = {
        .layout = GN_LAYOUT_CELLS, .stride = sizeof *cells, .values = (char *)cells};
    column.length = (int64_t)split_lines(input, lines);
    unsigned choice = 0;
    for (int64_t row = 0; row < column.length; row++) {
        cells[row] = gn_text_cell(
            gn_text_of(exact_copy(lines[row].at, gn_size(lines[row])), gn_size(lines[row])));
        choice += (unsigned)gn_size(lines[row]) * 37 + (unsigned)gn_peek(lines[row]);
    }
    check_all_positions(&column, cells, choice);
    const gn_vocabulary *vocabulary = gn_vocabularies[choice % GN_COUNT_OF(gn_vocabularies)];
    if (vocabulary->separator) {
        check_masks(&column, cells, vocabulary);
    }
    for (int64_t row = 0; row < column.length; row++) {
        free((char *)cells[row].text.at);
    }
}
