/* A position in every dialect: each kernel's short cut against the general reader, and the laws of
 * writing, flipping, editing and changing the dialect. */
#include "harness.h"

#include "core/kernels/table.h"
#include "core/positions/edit.h"
#include "core/positions/expressible.h"
#include "core/positions/flip.h"
#include "core/positions/key.h"
#include "core/positions/writer.h"

static gn_position_buffer original;
static gn_position_buffer work;
static gn_written written;

static void check_same(const gn_position *a, const gn_position *b)
{
    char message[GN_MESSAGE_MAX];
    CHECK(gn_says_the_same(a, b, message) && gn_position_key(a) == gn_position_key(b));
    CHECK(a->square_count == b->square_count && memcmp(a->styles, b->styles, 2) == 0);
    CHECK(memcmp(a->fields.castling, b->fields.castling, sizeof a->fields.castling) == 0);
}

static void check_kernels(const gn_dialect *dialect, gn_text text, const gn_position *expected)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = gn_list_kernels(kernels) - 1; k >= 0; k--) {
        gn_position *position = gn_init_position_buffer(&work);
        gn_reading how = {.dialect = dialect, .read_plain_board = kernels[k]->read_plain_board};
        CHECK(gn_read_position(&how, text, position) == (expected != NULL));
        if (expected) {
            check_same(position, expected);
            CHECK(position->doubts == expected->doubts);
            CHECK(position->spelling.pocket == expected->spelling.pocket);
        }
        /* A second reading guesses the width from the first. */
        how.skips_fields = true;
        CHECK(gn_read_position(&how, text, position) == (expected != NULL));
        CHECK(!expected || position->doubts == (expected->doubts & ~GN_DOUBT_MISTYPED_FIELD));
    }
}

/* Writes the position in `work`. The writer does not read every text back, so this does. */
static int write_work(gn_written *out)
{
    static gn_position_buffer again;
    int status = gn_write_position(&work, NULL, out);
    if (status == 0) {
        gn_position *read = gn_init_position_buffer(&again);
        CHECK(gn_read_position(&(gn_reading){.dialect = work.position.dialect},
                               gn_text_of(out->text, out->size), read));
        check_same(out->position, read);
        CHECK(read->doubts == out->position->doubts);
        CHECK(read->spelling.pocket == out->position->spelling.pocket);
    }
    return status;
}

/* For a position that must be written, unless its text has grown past the limit, as it can with a
 * pocket in brackets or a longer name for a square. Returns whether it was. */
static bool must_write_work(gn_written *out)
{
    int status = write_work(out);
    CHECK(status == 0 || (status == GN_INVALID_POSITION && out->size > GN_POSITION_BYTES_MAX));
    return status == 0;
}

/* An SFEN that ends like a FEN is read only after an odd space, for old pickles, and not written.
 */
static bool is_only_for_pickles(const gn_position *position)
{
    gn_text rest = position->spelling.remainder;
    return position->dialect->syntax == GN_SYNTAX_SFEN &&
           position->fields.move_number == GN_ABSENT &&
           (gn_size(rest) > 1 && gn_is_letter(rest.at[0]) ? gn_is_digit(rest.at[1])
                                                          : gn_peek(rest) == '-');
}

static void check_rewriting(const gn_position *position)
{
    gn_unpack_position(position, &work);
    if (must_write_work(&written)) {
        check_same(position, written.position);
    }
}

/* A second flip undoes the first, except that a counter loses any leading zeros. */
static void check_flipping(const gn_position *position)
{
    static gn_position_buffer flipped;
    gn_unpack_position(position, &work);
    gn_flip(&work);
    if (write_work(&written) != 0) {
        CHECK(written.size > GN_POSITION_BYTES_MAX || position->square_count == 8); /* STARTPOS */
        return;
    }
    gn_position *again = gn_unpack_position(written.position, &flipped);
    gn_flip(&flipped);
    again->spelling.counter = position->spelling.counter;
    check_same(position, again);
}

/* Between FEN's two dialects, and to FEN's open-ended one from an SFEN that has no more than a FEN
 * can say, a change must succeed. Any change that succeeds keeps the key. */
static void check_dialects(const gn_position *position)
{
    const gn_dialect *from = position->dialect;
    for (const gn_dialect *to = gn_dialects; to < gn_dialects + GN_DIALECT_COUNT; to++) {
        gn_unpack_position(position, &work);
        gn_set_dialect(&work, to);
        bool must_succeed = gn_is_open_ended(to) && !from->has_styles &&
                            position->lion == GN_ABSENT &&
                            (from->syntax == to->syntax || !position->spelling.remainder.at);
        bool is_written = must_succeed ? must_write_work(&written) : write_work(&written) == 0;
        CHECK(is_written ? gn_position_key(written.position) == gn_position_key(position)
                         : written.message[0] != 0);
    }
}

/* Clocks that are set are the clocks of the new text. Changing both of two always succeeds. */
static void check_clocks(const gn_position *position, unsigned choice)
{
    const int32_t values[] = {GN_ABSENT, 0, 17, INT32_MAX};
    gn_fields *fields = &gn_unpack_position(position, &work)->fields;
    int32_t halfmove_clock = values[choice % 4];
    int32_t move_number = values[choice / 4 % 4];
    bool changes_two = GN_MIN(fields->halfmove_clock, fields->move_number) != GN_ABSENT &&
                       GN_MIN(halfmove_clock, move_number) != GN_ABSENT;
    fields->halfmove_clock = halfmove_clock;
    fields->move_number = move_number;
    if (changes_two ? must_write_work(&written) : write_work(&written) == 0) {
        CHECK(written.position->fields.move_number == move_number || position->turn == GN_ABSENT ||
              !position->dialect->has_move_number);
    }
}

static void check_edit(const gn_position *position, gn_text input)
{
    int square = (uint8_t)input.at[0] * (int)gn_size(input) % position->square_count;
    gn_content content;
    if (!gn_read_content(
            (gn_text){input.end - GN_MIN(gn_size(input), 1 + gn_size(input) % 3), input.end},
            &content)) {
        content = (gn_content){-1, 0};
    }
    gn_position *edited = gn_unpack_position(position, &work);
    if (gn_set_square(edited, square, content) && write_work(&written) == 0) {
        const gn_position *result = written.position;
        CHECK(gn_pin_on(result, square) == content.pin);
        for (int i = 0; i < position->piece_count; i++) {
            gn_placed piece = position->pieces[i];
            CHECK(piece.square == square || gn_pin_on(result, piece.square) == piece.code);
        }
    }
}

static void fuzz(gn_text input)
{
    for (const gn_dialect *dialect = gn_dialects; dialect < gn_dialects + GN_DIALECT_COUNT;
         dialect++) {
        gn_position *position = gn_init_position_buffer(&original);
        bool is_read = gn_read_position(&(gn_reading){.dialect = dialect}, input, position);
        check_kernels(dialect, input, is_read ? position : NULL);
        if (is_read) {
            /* Neither of these is ever written. */
            if (!is_only_for_pickles(position) && !position->doubts) {
                check_rewriting(position);
                check_flipping(position);
                check_dialects(position);
                check_clocks(position, (unsigned)gn_size(input));
                check_edit(position, input);
            }
        } else {
            char message[GN_MESSAGE_MAX];
            gn_explain_position(dialect, input, position, message);
            CHECK(strchr(message, ':') && strlen(message) < GN_MESSAGE_MAX - 1);
        }
    }
}
