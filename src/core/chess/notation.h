/* Finds the legal move that a word names, in SAN, UCI or long algebraic notation. It makes no list
 * of moves: only the pieces that could reach the target on an empty board are tested.
 *
 * The mover must have one king, and an en passant square must have its pawn. */
#ifndef GN_NOTATION_H
#define GN_NOTATION_H

#include "rules.h"

/* What a word says about a move. */
typedef struct {
    uint64_t origins; /* the squares that its file and rank, if any, allow */
    uint8_t to;
    uint8_t kind; /* GN_EMPTY if the word gives a whole square of origin and no letter */
    uint8_t promotion;
} gn_written_move;

/* What a character says when it comes before a move's target. */
typedef struct {
    uint64_t origins;  /* none if it cannot come there */
    uint8_t kind;      /* of a piece's letter; GN_PAWN for a file, and otherwise GN_EMPTY */
    uint8_t role;      /* one of the bits below */
    uint8_t followers; /* the roles that may come after it in a short move */
} gn_move_character;

enum {
    GN_NAMES_PIECE = 1,
    GN_NAMES_FILE = 2,
    GN_NAMES_RANK = 4,
};

extern const gn_move_character gn_move_characters[256];

/* Reads the short forms that nearly all moves have: e4, exd5, Nf3, Nxf3, Nbd2, R1xe2 and e2e4.
 * Which of them comes next cannot be predicted, so a table takes the place of branches. */
static GN_ALWAYS_INLINE bool gn_read_short_move(gn_text word, gn_written_move *out)
{
    const unsigned char *at = (const unsigned char *)word.at;
    size_t size = gn_size(word);
    if (size < 2) {
        return false;
    }
    unsigned to_file = at[size - 2] - (unsigned)'a';
    unsigned to_row = (unsigned)'8' - at[size - 1];
    size -= at[size - 2 - (size > 2)] == 'x';

    /* Without a second character before the target, the first is taken twice. In e4 that is the
     * target's own file, which is also the pawn's. */
    bool has_second = size > 3;
    const gn_move_character *first = &gn_move_characters[at[0]];
    const gn_move_character *second = &gn_move_characters[at[has_second]];
    out->origins = first->origins & second->origins;
    out->to = (uint8_t)(8 * to_row + to_file);
    out->kind =
        (first->role | second->role) == (GN_NAMES_FILE | GN_NAMES_RANK) ? GN_EMPTY : first->kind;
    out->promotion = GN_EMPTY;
    return (to_file | to_row) < 8 && size <= 4 && first->kind != GN_EMPTY &&
           ((first->followers & second->role) != 0) >= has_second;
}

/* The squares from which a pawn of the mover could go to a square, if its path were clear. */
static GN_ALWAYS_INLINE uint64_t gn_pawn_origins(const gn_chess_position *position, int to)
{
    int side = position->turn;
    uint64_t behind = gn_step_forward(gn_square_bit(to), !side);
    uint64_t pushes = behind | (gn_step_forward(behind, !side) & gn_pawn_rank(side));
    uint64_t captures = gn_reach_from[to].pawn_attacks[!side];
    bool is_capture = (position->board.squares[to] != GN_EMPTY) | (to == position->en_passant);
    return pushes ^ ((pushes ^ captures) & (0 - (uint64_t)is_capture));
}

/* Returns how many legal moves other than castling fit, and writes one of them. It does not look at
 * whether the promotion fits. */
static GN_ALWAYS_INLINE int gn_count_fitting_moves(const gn_chess_position *position,
                                                   gn_written_move written, gn_move *out)
{
    int side = position->turn;
    int kind = written.kind
                   ? written.kind
                   : position->board.squares[gn_lowest_bit(written.origins)] & GN_KIND_BITS;
    /* A king is in reach only after a null move, and it is never taken. */
    uint64_t forbidden = position->sides[side] | gn_pieces_of(position, !side, GN_KING);
    if (kind == GN_EMPTY || forbidden >> written.to & 1) {
        return 0;
    }
    bool is_pawn = kind == GN_PAWN;
    uint64_t reach = gn_reach_from[written.to].by_kind[kind] |
                     (gn_pawn_origins(position, written.to) & (0 - (uint64_t)is_pawn));
    uint64_t candidates = gn_pieces_of(position, side, kind) & written.origins & reach;
    int king = gn_lowest_bit(gn_pieces_of(position, side, GN_KING));
    bool is_en_passant = is_pawn & (written.to == position->en_passant);
    gn_move move = {0, written.to, written.promotion,
                    is_en_passant ? GN_EN_PASSANT_MOVE : GN_PLAIN_MOVE};
    int count = 0;
    for (; candidates; candidates &= candidates - 1) {
        move.from = (uint8_t)gn_lowest_bit(candidates);
        if (!(gn_squares_between(move.from, move.to) & gn_occupied(position)) &&
            gn_is_safe_after(position, move, king)) {
            *out = move;
            count++;
        }
    }
    return count;
}

static inline bool gn_must_promote(const gn_chess_position *position, gn_move move)
{
    uint64_t pawns = gn_pieces_of(position, position->turn, GN_PAWN);
    return pawns >> move.from & (GN_RANK_1 | GN_RANK_8) >> move.to & 1;
}

/* Why no move was found. */
typedef enum {
    GN_MOVE_FOUND,
    GN_MOVE_UNREADABLE,
    GN_MOVE_LACKS_PROMOTION,
    GN_MOVE_ILLEGAL,
    GN_MOVE_AMBIGUOUS,
} gn_move_status;

/* Whether a word names a piece's move from one square to another, whatever the position. */
bool gn_is_written_move(gn_text word);

/* The general case of gn_find_move, which also knows castling, promotions, null moves, figurines,
 * dashes and colons. */
gn_move_status gn_find_any_move(const gn_chess_position *position, gn_text word, gn_move *out);

static GN_ALWAYS_INLINE gn_move_status gn_find_move(const gn_chess_position *position, gn_text word,
                                                    gn_move *out)
{
    gn_written_move written;
    if (GN_LIKELY(gn_read_short_move(word, &written) &&
                  gn_count_fitting_moves(position, written, out) == 1 &&
                  !gn_must_promote(position, *out))) {
        return GN_MOVE_FOUND;
    }
    gn_move move = {0}; /* a copy, so that `out` can stay in a register */
    gn_move_status status = gn_find_any_move(position, word, &move);
    *out = move;
    return status;
}

/* The square that UCI gives as a move's target. Castling from the usual squares has the king's new
 * square, and any other castling has the rook's old one. */
static inline int gn_uci_target(gn_move move)
{
    bool is_usual = move.type == GN_CASTLING_MOVE && move.from % 8 == 'e' - 'a' &&
                    (move.to % 8 == 0 || move.to % 8 == 7);
    return is_usual ? gn_castled_king(move) : move.to;
}

enum {
    GN_UCI_MAX = 5
};

/* Writes GN_UCI_MAX bytes, and returns how many of them are the move. */
static inline size_t gn_write_uci(gn_move move, char *out)
{
    gn_write_chess_square(move.from, out);
    gn_write_chess_square(gn_uci_target(move), out + 2);
    out[4] = " pnbrqk"[move.promotion];
    if (move.type == GN_NULL_MOVE) {
        memset(out, '0', 4);
    }
    return 4 + (move.promotion != GN_EMPTY);
}

#endif
