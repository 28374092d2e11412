/* What each dialect of a position's text can say. Other code asks a dialect for these properties,
 * and does not ask which dialect it is. */
#ifndef GN_DIALECT_H
#define GN_DIALECT_H

#include <stdbool.h>

/* The marks that a square can have beside its Pin. Keys depend on these bits: they never change. */
enum {
    GN_MIRRORED = 1, /* Alice chess's |, before a piece */
    GN_PROMOTED = 2, /* ~, after a piece */
    GN_DERIVED = 4,  /* FEEN's ', after a piece */
    GN_WALL = 8,     /* *, in place of a piece */
};

/* The sign of each mark, in the order of their bits. */
#define GN_MARK_SIGNS "|~'*"

/* What follows the board. Each syntax has its own function in the reader and in the writer. */
typedef enum {
    GN_SYNTAX_FEN,  /* a pocket, the turn, castling, en passant, a counter and two clocks */
    GN_SYNTAX_SFEN, /* the turn, the hands or chu shogi's lion square, and a move number */
    GN_SYNTAX_FEEN, /* the hands, and the two styles with the mover's first */
} gn_syntax;

typedef enum {
    GN_HANDS_AS_WRITTEN,
    GN_HANDS_IN_SHOGI_ORDER, /* any order is read, and new hands are written as RBGSNLP */
    GN_HANDS_IN_FEEN_ORDER,  /* only the canonical order is read or written */
} gn_hand_order;

/* Its fields are grouped by subject. There are only four of these, so the padding does not matter.
 */
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding)
    const char *name;
    gn_syntax syntax;

    /* The board. */
    int side;        /* the ranks and files of the only board that it has, or 0 for any size */
    bool has_layers; /* a board has one to three dimensions, and not always two */
    bool is_shogi;   /* squares have shogi's names, and a flip turns the board round */

    /* The pieces. */
    const char *board_states; /* the prefixes that a piece may have on the board */
    const char *hand_states;  /* and in a hand */
    bool has_terminal_marker;
    unsigned marks;

    /* The hands. */
    gn_hand_order hand_order;
    bool has_hands_by_case;  /* a piece's case says whose hand holds it */
    bool keeps_empty_pocket; /* empty hands that come from an SFEN are written as [] */

    /* The other fields. */
    char turns[3];       /* the second player's letter, then two letters for the first player */
    bool has_styles;     /* they give the turn */
    bool has_fen_fields; /* castling, en passant, a counter and the halfmove clock */
    bool has_move_number;
    bool counts_plies; /* the move number goes up after each side's move */
    bool has_lion_square;
    bool has_remainder; /* whatever follows the last field is kept */

    /* What columns assume if they are not told: a square board, and the texts of its Pins. */
    int default_side;
    const char *default_pieces;
} gn_dialect;

/* The rows of the table. An error suggests other dialects in this order. */
enum {
    GN_FEEN,
    GN_SFEN,
    GN_FEN,
    GN_FAIRY,
    GN_DIALECT_COUNT,
};

extern const gn_dialect gn_dialects[GN_DIALECT_COUNT];

/* With FEN's syntax on a board of any size, a text can be taken for something else: a pocket can
 * pass for a rank, and a whole SFEN for a FEN. */
static inline bool gn_is_open_ended(const gn_dialect *dialect)
{
    return dialect->syntax == GN_SYNTAX_FEN && dialect->side == 0;
}

#endif
