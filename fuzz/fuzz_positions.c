/* A position in every dialect, and the quick chess readers against the general one. */
#include "harness.h"

#include "core/positions/skim.h"

static gn_position position;
static gn_position again;
static int16_t squares[GN_SQUARES_MAX];
static int16_t squares_again[GN_SQUARES_MAX];

static bool same_board(void)
{
    if (!gn_same_shape(position.shape, again.shape)) {
        return false;
    }
    gn_lay_out(&again, squares_again);
    return memcmp(squares, squares_again, (size_t)again.square_count * sizeof *squares) == 0;
}

/* The board alone, as FEEN would write it, which is never longer than the text that it came from.
 */
static size_t print_board(char *out)
{
    const gn_shape *shape = &position.shape;
    int width = shape->sizes[shape->dimensions - 1];
    int layer = shape->dimensions == 3 ? shape->sizes[1] * width : position.square_count;
    size_t size = 0;
    int gap = 0;
    for (int i = 0; i < position.square_count; i++) {
        bool ends_rank = (i + 1) % width == 0;
        gap += squares[i] < 0;
        if (gap && (squares[i] >= 0 || ends_rank)) {
            size += (size_t)snprintf(out + size, 12, "%d", gap);
            gap = 0;
        }
        size += squares[i] < 0 ? 0 : gn_pins.format(squares[i], out + size);
        for (int n = ends_rank + ((i + 1) % layer == 0); n > 0 && i + 1 < position.square_count;
             n--) {
            out[size++] = '/';
        }
    }
    return size;
}

static void check_round_trip(gn_dialect dialect)
{
    static char printed[GN_POSITION_BYTES_MAX + 32];
    size_t size = print_board(printed);
    size += (size_t)snprintf(printed + size, 8, "%s", dialect == GN_FEEN ? " / C/c" : " w");
    CHECK(size > GN_POSITION_BYTES_MAX ||
          (gn_read_position(dialect, gn_text_of(printed, size), &again) && same_board()));
}

static void check_skimming(gn_text text, bool is_fen)
{
    int16_t skimmed[GN_CHESS_SQUARES];
    int turn;
    if (gn_skim_board(text, skimmed, &turn)) {
        CHECK(is_fen && turn == position.turn && position.piece_count == position.on_board);
        CHECK(memcmp(skimmed, squares, sizeof skimmed) == 0);
    }
    static gn_weights weights;
    for (int i = 0; i < GN_TALLIES; i++) {
        weights.of[(int)"PNBRQKpnbrqkAZaz"[i]][i] = 1;
    }
    uint8_t counts[GN_TALLIES];
    if (gn_skim_counts(text, &weights, counts)) {
        CHECK(is_fen);
        for (int i = 0; i < position.on_board; i++) {
            const uint8_t *weight =
                weights.of[(int)gn_pin_letter(gn_pin_at(position.pieces[i].pin))];
            for (int k = 0; k < GN_TALLIES; k++) {
                counts[k] = (uint8_t)(counts[k] - weight[k]);
            }
        }
        CHECK(memcmp(counts, weights.of[0], GN_TALLIES) == 0);
    }
}

static void fuzz(gn_text input)
{
    for (gn_dialect dialect = 0; dialect < GN_DIALECT_COUNT; dialect++) {
        bool is_read = gn_read_position(dialect, input, &position);
        if (is_read) {
            gn_lay_out(&position, squares);
            check_round_trip(dialect);
        } else {
            char complaint[GN_COMPLAINT_MAX];
            gn_explain_position(dialect, input, &again, complaint);
            CHECK(strchr(complaint, ':') && strlen(complaint) < GN_COMPLAINT_MAX - 1);
        }
        if (dialect == GN_FEN) {
            check_skimming(input, is_read);
        }
    }
}
