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

/* What a word asks of a position, for one side to move. It does not depend on the position. */
typedef struct {
    uint64_t origins; /* from which the piece could go to the target on an empty board */
    uint16_t targets; /* a bit for each code that may be on the target */
    uint8_t piece;    /* its code */
    uint8_t to;
} gn_move_pattern;

/* The word's `kind` must be known. A pawn's pattern is for a capture or for a step, as asked. */
static GN_ALWAYS_INLINE gn_move_pattern gn_pattern_of(gn_written_move written, int side,
                                                      bool captures)
{
    /* A king is in reach only after a null move, and it is never taken. */
    unsigned victims = ((1U << GN_KING) - (1U << GN_PAWN)) << gn_chess_code(!side, GN_EMPTY);
    bool is_pawn = written.kind == GN_PAWN;
    uint8_t piece = gn_chess_code(side, written.kind);
    int way = piece + (is_pawn & captures) * (GN_CAPTURING_PAWN - GN_PAWN);
    unsigned targets =
        ((is_pawn & captures) ? 0 : 1U << GN_EMPTY) | ((is_pawn & !captures) ? 0 : victims);
    return (gn_move_pattern){written.origins & gn_reach_of[written.to].origins[way],
                             (uint16_t)targets, piece, written.to};
}

/* Finds the kind of a word that gives only its square of origin. Returns false if that is empty. */
static GN_ALWAYS_INLINE bool gn_complete_kind(const gn_chess_position *position,
                                              gn_written_move *written)
{
    if (written->kind == GN_EMPTY) {
        written->kind = position->board.squares[gn_lowest_bit(written->origins)] & GN_KIND_BITS;
    }
    return written->kind != GN_EMPTY;
}

static inline bool gn_must_promote(const gn_chess_position *position, gn_move move)
{
    uint64_t pawns = gn_pieces_of(position, position->turn, GN_PAWN);
    return pawns >> move.from & (GN_RANK_1 | GN_RANK_8) >> move.to & 1;
}

/* Why no move was found. A reading that came further has a later status. */
typedef enum {
    GN_MOVE_FOUND,
    GN_MOVE_NOT_ALONE, /* only for a typed move */
    GN_MOVE_UNREADABLE,
    GN_MOVE_ILLEGAL,
    GN_MOVE_LACKS_PROMOTION,
    GN_MOVE_AMBIGUOUS,
} gn_move_status;

typedef struct {
    int reason;
    const char *why;
} gn_move_fault;

extern const gn_move_fault gn_move_faults[GN_MOVE_AMBIGUOUS + 1];

/* Whether a word names a piece's move or castling, whatever the position. */
bool gn_is_written_move(gn_text word);

/* Returns false if the mover may not castle towards that side. */
bool gn_find_castling(const gn_chess_position *position, bool is_king_side, gn_move *out);

/* The general case of gn_find_move, which also knows castling, promotions, null moves, figurines,
 * dashes and colons. */
gn_move_status gn_find_any_move(const gn_chess_position *position, gn_text word, gn_move *out);

enum {
    GN_FITTING_MAX = 8 /* one piece from each direction */
};

typedef struct {
    int count;
    gn_move moves[GN_FITTING_MAX];
} gn_fitting_moves;

/* The same, but for an ambiguous word it gives all the moves. */
gn_move_status gn_find_fitting_moves(const gn_chess_position *position, gn_text word,
                                     gn_fitting_moves *found);

/* Finds the legal move that fits a pattern, if just one of at most two candidates has a clear path.
 * That is nearly every move, so only the rare failure is a branch. It does not look at whether a
 * pawn must promote. `side` is as for gn_play_plain_move. */
static GN_ALWAYS_INLINE bool gn_find_plain_move(const gn_chess_position *position, int side,
                                                const gn_move_pattern *pattern, gn_move *out)
{
    uint64_t candidates = position->pieces[pattern->piece] & pattern->origins;
    uint64_t others = candidates & (candidates - 1);
    if (!GN_LIKELY(candidates && !gn_has_several_bits(others) &&
                   pattern->targets >> position->board.squares[pattern->to] & 1)) {
        return false;
    }
    uint64_t occupied = gn_occupied(position);
    const uint64_t *paths = gn_between[pattern->to];
    uint64_t first = candidates ^ others;
    uint64_t origin =
        (first & (0 - (uint64_t)!(paths[gn_lowest_bit(first)] & occupied))) |
        (others & (0 - (uint64_t)!(paths[gn_lowest_bit(others | (uint64_t)1 << 63)] & occupied)));
    if (!GN_LIKELY(origin && !gn_has_several_bits(origin))) {
        return false;
    }
    *out = (gn_move){(uint8_t)gn_lowest_bit(origin), pattern->to, GN_EMPTY, GN_PLAIN_MOVE};
    uint64_t to = gn_square_bit(pattern->to);
    uint64_t king = gn_pieces_of(position, side, GN_KING);
    king ^= (origin | to) & (0 - (uint64_t)(king == origin));
    return !gn_is_attacked(position, gn_lowest_bit(king), !side, (occupied ^ origin) | to, to);
}

static GN_ALWAYS_INLINE gn_move_status gn_find_move(const gn_chess_position *position, gn_text word,
                                                    gn_move *out)
{
    gn_written_move written;
    if (GN_LIKELY(gn_read_short_move(word, &written) && gn_complete_kind(position, &written))) {
        bool captures = position->board.squares[written.to] != GN_EMPTY;
        gn_move_pattern pattern = gn_pattern_of(written, position->turn, captures);
        if (GN_LIKELY(gn_find_plain_move(position, position->turn, &pattern, out) &&
                      !gn_must_promote(position, *out))) {
            return GN_MOVE_FOUND;
        }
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
