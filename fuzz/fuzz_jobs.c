/* Each job on positions and on sets, with the input's lines as its rows, against the scalar code.
 */
#include "jobs.h"

#include "core/columns/jobs/masks.h"
#include "core/columns/jobs/positions.h"
#include "core/positions/flip.h"
#include "core/positions/key.h"
#include "core/sets/set_text.h"

static gn_position_job job;
static gn_room room;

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
    CHECK(gn_same_text(text_in(&job.outputs[1], row), p->fields.castling));
    CHECK(gn_same_text(text_in(&job.outputs[2], row), p->fields.en_passant));
    CHECK(*(int32_t *)gn_output_row(&job.outputs[4], row) == p->fields.move_number);
}

static void check_key(const gn_position *p, int64_t row)
{
    CHECK(*(uint64_t *)gn_output_row(job.outputs, row) == gn_position_key(p));
}

static void check_material(const gn_position *p, int64_t row)
{
    int counts[GN_PIN_COUNT];
    gn_count_pins(p, counts);
    gn_text text = text_in(job.outputs, row);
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
    bool is_match =
        job.conditions->allows[1 + gn_pin_on(p, gn_read_square(&p->shape, gn_text_of("b2", 2)))];
    CHECK((job.outputs->items.bytes[row / 8] >> row % 8 & 1) == is_match);
}

static void check_counts(const gn_position *p, int64_t row)
{
    int counts[GN_PIN_COUNT];
    gn_count_pins(p, counts);
    CHECK(*(int16_t *)gn_output_row(job.outputs, row) == counts[gn_plain_pins['P']]);
}

static void take_from_sums(const gn_position *p, int64_t row)
{
    (void)row;
    for (int i = 0; i < p->piece_count; i++) {
        int place = job.place_of[p->pieces[i].code];
        ((int64_t *)job.outputs->items
             .bytes)[place ? (place - 1) * job.square_count + p->pieces[i].square : 0] -= place > 0;
    }
}

static void check_board(const gn_position *p, int64_t row)
{
    for (int square = 0; square < p->square_count; square++) {
        CHECK(((int16_t *)gn_output_row(job.outputs, row))[square] == gn_pin_on(p, square));
    }
}

static void check_planes(const gn_position *p, int64_t row)
{
    const char *planes = gn_output_row(job.outputs, row);
    for (int i = 0; i < job.piece_count * p->square_count; i++) {
        int pin = gn_pin_on(p, i % p->square_count);
        CHECK(planes[i] == (pin >= 0 && job.place_of[pin] == i / p->square_count + 1));
    }
    for (int right = 0; right < 4; right++) {
        CHECK(planes[(job.piece_count + right) * p->square_count] ==
              (int)(gn_castling_rights(p) >> right & 1));
    }
}

static const struct {
    void (*set_up)(gn_position_job *);
    void (*check)(const gn_position *, int64_t row);
    bool is_array;
    bool can_flip;
} cases[] = {
    {gn_fields_job, check_fields, false, false},
    {gn_keys_job, check_key, false, true},
    {gn_material_job, check_material, false, false},
    {gn_matches_job, check_match, false, false},
    {gn_piece_counts_job, check_counts, false, false},
    {gn_square_counts_job, take_from_sums, true, true},
    {gn_boards_job, check_board, true, false},
    {gn_planes_job, check_planes, true, true},
};

static void set_options(unsigned choice, bool is_array, bool can_flip)
{
    static gn_condition condition = {
        "b2", 2, {[0] = true, [1 + GN_PIN_INDEX('P' - 'A', 0, GN_NORMAL, 0)] = true}};
    const gn_kernel *kernels[GN_KERNELS_MAX];
    unsigned kernel_count = (unsigned)gn_list_kernels(kernels);
    job = (gn_position_job){
        .job.errors = GN_ERRORS_LIST,
        .reading.dialect = choice % GN_DIALECT_COUNT,
        .library = choice & 4 ? GN_FOR_ARROW : GN_FOR_POLARS,
        .is_relative = can_flip && choice & 8,
        .kernel = kernels[choice / 16 % kernel_count],
        .conditions = &condition,
        .condition_count = 1,
        .plane_type = GN_PLANES_UINT8,
        .extras = {GN_EXTRA_CASTLING, GN_EXTRA_EN_PASSANT, GN_EXTRA_HANDS, GN_EXTRA_TURN},
        .extra_count = GN_EXTRA_COUNT,
    };
    int side = job.reading.dialect == GN_SFEN ? 9 : 8;
    job.shape = is_array ? (gn_shape){2, {side, side}} : job.shape;
    job.square_count = side * side;
    for (const char *letter = "PNBRQKLSGpnbrqklsg"; *letter; letter++) {
        job.place_of[gn_plain_pins[(int)*letter]] = (int16_t)++job.piece_count;
    }
}

static void check_positions(const gn_column *column, const gn_cell *cells, size_t which,
                            unsigned choice)
{
    int reasons[ROWS_MAX];
    set_options(choice, cases[which].is_array, cases[which].can_flip);
    cases[which].set_up(&job);
    run_job(&job.job, column, reasons);
    for (int64_t row = 0; row < column->length; row++) {
        gn_position *p = gn_open_room(&room);
        gn_reading how = {.dialect = job.reading.dialect, .expected = job.reading.expected};
        if (!gn_read_position(&how, cells[row].text, p)) {
            CHECK(reasons[row] == (gn_is_blank(cells[row].text) ? 0 : GN_INVALID_POSITION));
        } else if (reasons[row] == 0) {
            if (gn_must_flip(&job, p)) {
                gn_flip(&room);
            }
            cases[which].check(p, row);
        } else {
            CHECK(reasons[row] != GN_INVALID_POSITION || !gn_same_shape(&p->shape, &job.shape));
        }
    }
    for (size_t i = 0; job.outputs->form == GN_FORM_SUMS && i < job.outputs->size; i++) {
        CHECK(((int64_t *)job.outputs->items.bytes)[i] == 0);
    }
    release_job(&job.job);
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
    for (size_t which = 0; which < GN_COUNT_OF(cases); which++) {
        check_positions(&column, cells, which, choice + (unsigned)which);
    }
    check_masks(&column, cells, choice % 2 ? &gn_tiles : &gn_coords);
    for (int64_t row = 0; row < column.length; row++) {
        free((char *)cells[row].text.at);
    }
}
