#include "rights.h"

/* Castling */

enum {
    LETTER_K = 1 << ('K' - 'A'),
    LETTER_Q = 1 << ('Q' - 'A'),
};

/* The files of one player's kings and rooks on their first rank, as bits. */
typedef struct {
    uint64_t kings;
    uint64_t rooks;
    int king_count;
} first_rank;

static first_rank first_rank_of(const gn_position *position, int side)
{
    int width = gn_width(&position->shape);
    int start = side == GN_FIRST ? position->square_count - width : 0;
    first_rank rank = {0};
    for (int i = gn_find_placed(position->pieces, position->piece_count, start);
         i < position->piece_count && position->pieces[i].square < start + width; i++) {
        gn_placed piece = position->pieces[i];
        /* No letter names a file that far out, so those files may share the last bit. */
        uint64_t file = (uint64_t)1 << GN_MIN(piece.square - start, 63);
        rank.kings |= piece.code == GN_PLAIN_PIN('K', side) ? file : 0;
        rank.rooks |= piece.code == GN_PLAIN_PIN('R', side) ? file : 0;
        rank.king_count += piece.code == GN_PLAIN_PIN('K', side);
    }
    return rank;
}

/* Adds to `rights` the ones that a player's file letters stand for, by their side of the king.
 * Returns false unless there is one king, and each letter names a rook and a right that is new. */
static bool resolve_files(first_rank rank, int side, uint32_t files, unsigned *rights)
{
    for (; files; files &= files - 1) {
        uint64_t file = (uint64_t)1 << gn_lowest_bit(files);
        unsigned right = (file < rank.kings ? GN_QUEEN_SIDE : GN_KING_SIDE) << 2 * side;
        if (rank.king_count != 1 || !(rank.rooks & file) || *rights & right) {
            return false;
        }
        *rights |= right;
    }
    return true;
}

static bool has_only_chess_pieces(const gn_position *position)
{
    bool is_chess = gn_same_shape(&position->shape, &GN_CHESS_SHAPE);
    for (int i = 0; is_chess && i < position->piece_count; i++) {
        gn_pin pin = gn_pin_at(position->pieces[i].code);
        is_chess =
            gn_is_one_of('A' + pin.type, "PNBRQK") && pin.state == GN_NORMAL && !pin.terminal;
    }
    for (int i = 0; is_chess && i < position->mark_count; i++) {
        is_chess = !(position->marks[i].code & GN_WALL);
    }
    return is_chess;
}

unsigned gn_claimed_rights(const gn_fields *fields)
{
    unsigned rights = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        rights |= (fields->castling[side] & LETTER_K ? GN_KING_SIDE : 0U) << 2 * side;
        rights |= (fields->castling[side] & LETTER_Q ? GN_QUEEN_SIDE : 0U) << 2 * side;
    }
    return rights;
}

gn_castling gn_castling_of(const gn_position *position)
{
    const uint32_t *letters = position->fields.castling;
    gn_castling castling = {0};
    if (!(letters[GN_FIRST] | letters[GN_SECOND])) {
        return castling;
    }
    castling.rights = gn_claimed_rights(&position->fields);
    first_rank ranks[2];
    unsigned with_a_rook = 0;
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        castling.files[side] = letters[side] & ~(uint32_t)(LETTER_K | LETTER_Q);
        ranks[side] = first_rank_of(position, side);
        with_a_rook |= gn_sides_with_a_rook(ranks[side].kings, ranks[side].rooks) << 2 * side;
    }
    unsigned resolved = castling.rights;
    if (resolve_files(ranks[GN_FIRST], GN_FIRST, castling.files[GN_FIRST], &resolved) &&
        resolve_files(ranks[GN_SECOND], GN_SECOND, castling.files[GN_SECOND], &resolved)) {
        castling = (gn_castling){.rights = resolved};
    }
    /* Other games castle with other pieces, so only in chess is a right known to need a rook. */
    if (castling.rights & ~with_a_rook && has_only_chess_pieces(position)) {
        castling.rights &= with_a_rook;
    }
    return castling;
}

/* En passant */

static bool has_pawn_beside(const gn_position *position, int square)
{
    int width = gn_width(&position->shape);
    int moved = square + (position->turn == GN_FIRST ? width : -width);
    int file = square % width;
    int pawn = GN_PLAIN_PIN('P', position->turn == GN_SECOND);
    return (file > 0 && gn_pin_on(position, moved - 1) == pawn) ||
           (file < width - 1 && gn_pin_on(position, moved + 1) == pawn);
}

int gn_counted_en_passant(const gn_position *position)
{
    int count = position->en_passant_count;
    return count == 1 ? has_pawn_beside(position, position->en_passant[0]) : count;
}
