/* A position in every dialect: each kernel's short cut against the general reader, and the laws of
 * writing, flipping, editing and changing the dialect. */
#include "harness.h"

#include "core/kernels/table.h"
#include "core/positions/edit.h"
#include "core/positions/expressible.h"
#include "core/positions/flip.h"
#include "core/positions/key.h"
#include "core/positions/writer.h"

static gn_room read_room;
static gn_room work;
static gn_writing first;
static gn_writing second;

static void check_same(const gn_position *a, const gn_position *b)
{
    char complaint[GN_COMPLAINT_MAX];
    CHECK(gn_says_the_same(a, b, complaint) && gn_position_key(a) == gn_position_key(b));
    CHECK(a->square_count == b->square_count && memcmp(a->styles, b->styles, 2) == 0);
    CHECK(a->fields.halfmove_clock == b->fields.halfmove_clock);
    CHECK(a->fields.move_number == b->fields.move_number);
}

static void check_kernels(gn_dialect dialect, gn_text text, const gn_position *expected)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = gn_list_kernels(kernels) - 1; k >= 0; k--) {
        gn_position *position = gn_open_room(&work);
        gn_reading how = {.dialect = dialect, .read_plain_board = kernels[k]->read_plain_board};
        for (int pass = 0; pass < 2; pass++) { /* the second guesses the width from the first */
            CHECK(gn_read_position(&how, text, position) == (expected != NULL));
            if (expected) {
                check_same(position, expected);
                CHECK(position->doubt == expected->doubt && position->pocket == expected->pocket);
            }
            how.depth = GN_READ_PIECES;
        }
        how.depth = GN_READ_KEYED;
        CHECK(!expected || (gn_read_position(&how, text, position) &&
                            gn_position_key(position) == gn_position_key(expected)));
    }
}

/* False if it grew past the limit, as with a pocket in brackets or a longer name for a square. */
static bool write_work(gn_writing *out)
{
    int status = gn_write_position(&work.position, NULL, out);
    CHECK(status == 0 || status == GN_INVALID_POSITION);
    return status == 0;
}

/* An SFEN that ends like a FEN is read only after an odd space, for old pickles, and not written.
 */
static bool is_only_for_pickles(const gn_position *position)
{
    gn_text rest = position->fields.rest;
    return position->dialect == GN_SFEN && position->fields.move_number == GN_ABSENT &&
           (gn_size(rest) > 1 && gn_is_letter(rest.at[0]) ? gn_is_digit(rest.at[1])
                                                          : gn_peek(rest) == '-');
}

static void check_laws(const gn_position *position)
{
    gn_unpack_position(position, &work);
    if (write_work(&first)) {
        check_same(position, &first.room.position);
    }
    gn_unpack_position(position, &work);
    gn_flip(&work);
    if (gn_write_position(&work.position, NULL, &first) == 0) {
        gn_unpack_position(&first.room.position, &work);
        gn_flip(&work);
        if (write_work(&second)) {
            check_same(position, &second.room.position);
        }
    } else {
        CHECK(first.size > GN_POSITION_BYTES_MAX || position->square_count == 8); /* STARTPOS */
    }
    for (gn_dialect other = 0; other < GN_DIALECT_COUNT; other++) {
        gn_set_dialect(gn_unpack_position(position, &work), other);
        int status = gn_write_position(&work.position, NULL, &first);
        CHECK(status ? first.complaint[0]
                     : gn_position_key(&first.room.position) == gn_position_key(position));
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
    if (gn_set_square(edited, square, content) && gn_write_position(edited, NULL, &first) == 0) {
        const gn_position *result = &first.room.position;
        CHECK(gn_pin_on(result, square) == content.pin);
        for (int i = 0; i < position->piece_count; i++) {
            gn_placed piece = position->pieces[i];
            CHECK(piece.square == square || gn_pin_on(result, piece.square) == piece.code);
        }
    }
}

static void fuzz(gn_text input)
{
    for (gn_dialect dialect = 0; dialect < GN_DIALECT_COUNT; dialect++) {
        gn_position *position = gn_open_room(&read_room);
        bool is_read = gn_read_position(&(gn_reading){.dialect = dialect}, input, position);
        check_kernels(dialect, input, is_read ? position : NULL);
        if (is_read) {
            if (!is_only_for_pickles(position)) {
                check_laws(position);
            }
            check_edit(position, input);
        } else {
            char complaint[GN_COMPLAINT_MAX];
            gn_explain_position(dialect, input, position, complaint);
            CHECK(strchr(complaint, ':') && strlen(complaint) < GN_COMPLAINT_MAX - 1);
        }
    }
}
