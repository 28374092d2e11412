#include "key.h"

#include "fields.h"
#include "polyglot.h"
#include "squares.h"

#define PLAIN(letter, side) GN_PIN_INDEX((letter) - 'A', side, GN_NORMAL, 0)

/* Castling */

/* The one king of a side on its first rank, which starts at `rank`; or -1. */
static int king_file(const gn_position *position, int side, int rank)
{
    int found = -1;
    for (int file = 0; file < gn_width(&position->shape); file++) {
        if (gn_pin_on(position, rank + file) == PLAIN('K', side)) {
            found = found == -1 ? file : -2;
        }
    }
    return GN_MAX(found, -1);
}

/* Adds file letters to the rights by their side of the king. False unless each names a rook, and a
 * right that there is not yet. */
static bool resolve_files(const gn_position *position, int side, uint64_t files, uint64_t *rights)
{
    int rank = side == GN_FIRST ? position->square_count - gn_width(&position->shape) : 0;
    int king = files ? king_file(position, side, rank) : -1;
    for (; files; files &= files - 1) {
        int file = gn_lowest_bit(files);
        uint64_t right = (uint64_t)1 << (2 * side + (file < king));
        if (king < 0 || file >= gn_width(&position->shape) ||
            gn_pin_on(position, rank + file) != PLAIN('R', side) || *rights & right) {
            return false;
        }
        *rights |= right;
    }
    return true;
}

uint64_t gn_castling_rights(const gn_position *position)
{
    const uint64_t kings = 1 << ('k' - 'a');
    const uint64_t queens = 1 << ('q' - 'a');
    uint64_t letters = 0; /* a capital has its place in the alphabet, and a small letter 32 more */
    for (gn_text text = position->fields.castling; text.at < text.end; text.at++) {
        letters |= (uint64_t)1 << ((*text.at - 'A') & 63);
    }
    uint64_t sides = (uint64_t)((letters & kings) != 0) | (uint64_t)((letters & queens) != 0) << 1 |
                     (uint64_t)((letters >> 32 & kings) != 0) << 2 |
                     (uint64_t)((letters >> 32 & queens) != 0) << 3;
    uint64_t all_files = ((1 << 26) - 1) & ~kings & ~queens;
    uint64_t first = letters & all_files;
    uint64_t second = letters >> 32 & all_files;
    uint64_t resolved = sides;
    if (GN_LIKELY(!(first | second)) || (resolve_files(position, GN_FIRST, first, &resolved) &&
                                         resolve_files(position, GN_SECOND, second, &resolved))) {
        return resolved;
    }
    return sides | first << 4 | second << 32;
}

/* En passant */

static bool can_be_taken(const gn_position *position, int square)
{
    int width = gn_width(&position->shape);
    int moved = square + (position->turn == GN_FIRST ? width : -width);
    int file = square % width;
    int pawn = PLAIN('P', position->turn == GN_SECOND);
    return (file > 0 && gn_pin_on(position, moved - 1) == pawn) ||
           (file < width - 1 && gn_pin_on(position, moved + 1) == pawn);
}

int gn_en_passant_squares(const gn_position *position, uint16_t out[GN_POSITION_BYTES_MAX / 2])
{
    gn_text text = position->fields.en_passant;
    int count = 0;
    for (int square; text.at < text.end &&
                     (square = gn_take_chess_square(&position->shape, &text)) != GN_ABSENT;) {
        out[count++] = (uint16_t)square;
    }
    return count == 1 ? can_be_taken(position, out[0]) : count;
}

/* The key */

/* What a number of ours stands for. */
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

/* The finaliser of SplitMix64: one to one, with each bit reaching all, and 0 for 0. */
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
    IN_POLYGLOT = 1024
};

/* Where a kind's numbers start, with the bits that turn a square of ours into Polyglot's. */
#define ROW(number) (IN_POLYGLOT | 64 * (number) | 56)
#define KIND(letter, place)                                                                        \
    [PLAIN(letter, GN_SECOND)] = ROW(2 * (place)), [PLAIN(letter, GN_FIRST)] = ROW(2 * (place) + 1)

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
    for (int i = 0; !all && i < count; i++) { /* any other piece is taken out again */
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

/* A sum, so that 2P is the same as PP. */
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
    uint64_t rights = gn_castling_rights(position);
    uint64_t key = rights >> 4 ? number_for(OF_FILES, rights >> 4) : 0;
    for (int i = 0; i < 4; i++) {
        key ^= gn_polyglot[GN_POLYGLOT_CASTLING + i] & (0 - (rights >> i & 1));
    }
    return key;
}

static uint64_t en_passant_key(const gn_position *position, bool is_chess_board)
{
    uint16_t squares[GN_POSITION_BYTES_MAX / 2];
    int count = gn_en_passant_squares(position, squares);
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
    uint64_t key = board_key(position, is_chess_board) ^ castling_key(position);
    key ^= gn_polyglot[GN_POLYGLOT_TURN] & (0 - (uint64_t)(position->turn == GN_FIRST));
    key ^= position->turn == GN_ABSENT ? number_for(OF_NO_TURN, 0) : 0;
    key ^= position->held_count ? gn_hands_key(position) : 0;
    key ^= gn_size(fields->en_passant) ? en_passant_key(position, is_chess_board) : 0;
    key ^= position->lion != GN_ABSENT ? number_for(OF_LION, (uint64_t)position->lion) : 0;
    if (position->styles[GN_FIRST]) {
        key ^= number_for(
            OF_STYLES, (uint64_t)(position->styles[GN_FIRST] << 8 | position->styles[GN_SECOND]));
    }
    int checks[2];
    if (fields->counter.at && gn_read_checks(fields->counter, checks)) {
        key ^= number_for(OF_CHECKS,
                          (uint64_t)(uint32_t)checks[GN_FIRST] << 32 | (uint32_t)checks[GN_SECOND]);
    }
    return key;
}
