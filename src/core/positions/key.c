#include "key.h"

#include "polyglot.h"
#include "rights.h"

/* What one of our own numbers stands for. */
enum {
    OF_PIECE = 1,
    OF_MARK,
    OF_SHAPE,
    OF_HELD,
    OF_NO_TURN,
    OF_FILES,
    OF_EN_PASSANT,
    OF_STYLES,
    OF_CHECKS,
    OF_LION,
};

/* The finaliser of SplitMix64. It is one to one, each bit affects all the others, and 0 gives 0. */
static inline uint64_t scramble(uint64_t word)
{
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
    word = (word ^ word >> 27) * 0x94D049BB133111EBU;
    return word ^ word >> 31;
}

static inline uint64_t number_for(int subject, uint64_t fact)
{
    return scramble(fact + (uint64_t)subject * 0x9E3779B97F4A7C15U);
}

static inline uint64_t placed_number(int subject, gn_placed placed)
{
    return number_for(subject, (uint64_t)placed.code << 16 | placed.square);
}

enum {
    IN_POLYGLOT = 1024 /* a bit that is above every place in Polyglot's table */
};

/* Where the 64 numbers of a chess piece start. Polyglot counts squares from a1 and we count them
 * from a8, so a square is XORed with 56, which is done by setting those bits here. */
#define ROW(number) (IN_POLYGLOT | 64 * (number) | 56)
#define KIND(letter, place)                                                                        \
    [GN_PLAIN_PIN(letter, GN_SECOND)] = ROW(2 * (place)),                                          \
                          [GN_PLAIN_PIN(letter, GN_FIRST)] = ROW(2 * (place) + 1)

static const uint16_t polyglot_rows[GN_PIN_COUNT] = {KIND('P', 0), KIND('N', 1), KIND('B', 2),
                                                     KIND('R', 3), KIND('Q', 4), KIND('K', 5)};

static inline uint64_t polyglot_number(gn_placed piece)
{
    return gn_polyglot[(polyglot_rows[piece.code] ^ piece.square) % IN_POLYGLOT];
}

static uint64_t chess_board_key(const gn_placed *pieces, int count)
{
    uint64_t key = 0;
    unsigned all = IN_POLYGLOT;
    for (int i = 0; i < count; i++) {
        key ^= polyglot_number(pieces[i]);
        all &= polyglot_rows[pieces[i].code];
    }
    /* The loop took every piece for a chess piece, which saves a branch. This corrects any other.
     */
    for (int i = 0; !all && i < count; i++) {
        key ^= polyglot_rows[pieces[i].code]
                   ? 0
                   : polyglot_number(pieces[i]) ^ placed_number(OF_PIECE, pieces[i]);
    }
    return key;
}

static uint64_t board_key(const gn_position *position, bool is_chess_board)
{
    const int *sizes = position->shape.sizes;
    uint64_t key =
        is_chess_board
            ? chess_board_key(position->pieces, position->piece_count)
            : number_for(OF_SHAPE, (uint64_t)(sizes[0] | sizes[1] << 8 | sizes[2] << 16));
    for (int i = 0; !is_chess_board && i < position->piece_count; i++) {
        key ^= placed_number(OF_PIECE, position->pieces[i]);
    }
    for (int i = 0; i < position->mark_count; i++) {
        key ^= placed_number(OF_MARK, position->marks[i]);
    }
    return key;
}

/* This is a sum, so that 2P gives the same as PP. */
uint64_t gn_hands_key(const gn_position *position)
{
    uint64_t sum = 0;
    for (int i = 0; i < position->held_count; i++) {
        gn_held held = position->held[i];
        sum +=
            held.count *
            (number_for(OF_HELD, (uint64_t)(held.pin << 2 | held.side << 1 | held.is_derived)) | 1);
    }
    return scramble(sum);
}

static uint64_t castling_key(const gn_position *position)
{
    gn_castling castling = gn_castling_of(position);
    uint64_t files = castling.files[GN_FIRST] | (uint64_t)castling.files[GN_SECOND] << 28;
    return gn_polyglot_castling(castling.rights) ^ (files ? number_for(OF_FILES, files) : 0);
}

static uint64_t en_passant_key(const gn_position *position, bool is_chess_board)
{
    const uint16_t *squares = position->en_passant;
    int count = gn_counted_en_passant(position);
    if (count == 1 && is_chess_board && squares[0] / 8 == (position->turn == GN_FIRST ? 2 : 5)) {
        return gn_polyglot[GN_POLYGLOT_EN_PASSANT + squares[0] % 8];
    }
    uint64_t key = 0;
    for (int i = 0; i < count; i++) {
        key = number_for(OF_EN_PASSANT, key + squares[i]);
    }
    return key;
}

uint64_t gn_position_key(const gn_position *position)
{
    const gn_fields *fields = &position->fields;
    bool is_chess_board = gn_same_shape(&position->shape, &GN_CHESS_SHAPE);
    uint64_t key =
        board_key(position, is_chess_board) ^ gn_polyglot_turn(position->turn == GN_FIRST);
    key ^= position->turn == GN_ABSENT ? number_for(OF_NO_TURN, 0) : 0;
    key ^= position->held_count ? gn_hands_key(position) : 0;
    key ^= fields->castling[GN_FIRST] | fields->castling[GN_SECOND] ? castling_key(position) : 0;
    key ^= position->en_passant_count ? en_passant_key(position, is_chess_board) : 0;
    key ^= position->lion != GN_ABSENT ? number_for(OF_LION, (uint64_t)position->lion) : 0;
    if (position->styles[GN_FIRST]) {
        key ^= number_for(
            OF_STYLES, (uint64_t)(position->styles[GN_FIRST] << 8 | position->styles[GN_SECOND]));
    }
    if (fields->has_checks) {
        key ^= number_for(OF_CHECKS, (uint64_t)(uint32_t)fields->checks_left[GN_FIRST] << 32 |
                                         (uint32_t)fields->checks_left[GN_SECOND]);
    }
    return key;
}
