#include "notation.h"

#include "core/base/reason.h"

#define PIECE(letter, kind)                                                                        \
    [letter] = {UINT64_MAX, kind, GN_NAMES_PIECE, GN_NAMES_FILE | GN_NAMES_RANK}
#define FILE_AND_RANK(n)                                                                           \
    ['a' + (n)] = {GN_FILE_A << (n), GN_PAWN, GN_NAMES_FILE, GN_NAMES_RANK},                       \
           ['8' - (n)] = {GN_RANK_8 << 8 * (n), GN_EMPTY, GN_NAMES_RANK, 0}

const gn_move_character gn_move_characters[256] = {
    PIECE('P', GN_PAWN),  PIECE('N', GN_KNIGHT), PIECE('B', GN_BISHOP), PIECE('R', GN_ROOK),
    PIECE('Q', GN_QUEEN), PIECE('K', GN_KING),   FILE_AND_RANK(0),      FILE_AND_RANK(1),
    FILE_AND_RANK(2),     FILE_AND_RANK(3),      FILE_AND_RANK(4),      FILE_AND_RANK(5),
    FILE_AND_RANK(6),     FILE_AND_RANK(7),
};

enum {
    WORD_MAX = 16,
    FIRST_FIGURINE = 0x2654, /* white KQRBNP, and then black */
    TIMES_SIGN = 0xD7,
};

/* Copies a word as ASCII, with letters for figurines, - for every dash, x for every sign of a
 * capture, and no e.p. at its end. The copy is empty if the word is too long to be a move. */
static gn_text simplify(gn_text word, char out[WORD_MAX])
{
    size_t size = 0;
    while (word.at < word.end) {
        uint32_t c = gn_take_character(&word);
        if (c == 0xFE0E || c == 0xFE0F) {
            continue; /* these choose between a figurine's text and emoji forms */
        }
        if (size == WORD_MAX) {
            return gn_text_of(out, 0);
        }
        if (c - FIRST_FIGURINE < GN_CHESS_PIECES) {
            c = (uint32_t)"KQRBNP"[(c - FIRST_FIGURINE) % 6];
        } else if (c == ':' || c == 'X' || c == TIMES_SIGN) {
            c = 'x';
        } else if (c >= 0x80) {
            c = gn_is_dash(c) ? '-' : '?';
        }
        out[size++] = (char)c;
    }
    if (size > 3 && memcmp(out + size - 3, "e.p", 3) == 0) {
        size -= 3;
    } else if (size > 2 && memcmp(out + size - 2, "ep", 2) == 0) {
        size -= 2;
    }
    return gn_text_of(out, size);
}

/* Castling */

/* How many times a word repeats O, o or 0 with dashes between; 0 for any other word. */
static size_t count_circles(gn_text word)
{
    if (gn_size(word) % 2 == 0 || !gn_is_one_of(*word.at, "Oo0")) {
        return 0;
    }
    for (size_t i = 1; i < gn_size(word); i += 2) {
        if (word.at[i] != '-' || !gn_is_one_of(word.at[i + 1], "Oo0")) {
            return 0;
        }
    }
    return gn_size(word) / 2 + 1;
}

bool gn_find_castling(const gn_chess_position *position, bool is_king_side, gn_move *out)
{
    uint64_t king = gn_pieces_of(position, position->turn, GN_KING);
    uint64_t rook = position->castling_rooks & gn_home_rank(position->turn) &
                    (is_king_side ? 0 - king : king - 1);
    if (!rook) {
        return false;
    }
    *out = (gn_move){(uint8_t)gn_lowest_bit(king), (uint8_t)gn_lowest_bit(rook), GN_EMPTY,
                     GN_CASTLING_MOVE};
    return gn_can_castle(position, *out);
}

/* Castling that is written as the king's move: e1g1, or e1h1 as in Chess960. */
static bool find_castling_by_squares(const gn_chess_position *position, gn_written_move written,
                                     gn_move *out)
{
    uint64_t king = gn_pieces_of(position, position->turn, GN_KING);
    return written.origins == king && (written.kind == GN_EMPTY || written.kind == GN_KING) &&
           !written.promotion &&
           gn_find_castling(position, written.to > gn_lowest_bit(king), out) &&
           (written.to == out->to || written.to == gn_uci_target(*out));
}

/* Other moves */

/* Takes a character that has this role, and gives what it says; or else gives NULL. */
static const gn_move_character *take_role(gn_text *word, int role)
{
    const gn_move_character *character = &gn_move_characters[(uint8_t)gn_peek(*word)];
    word->at += character->role == role;
    return character->role == role ? character : NULL;
}

static uint8_t take_promotion(gn_text *word)
{
    if (gn_size(*word) < 3 || !gn_is_one_of(word->end[-1], "NBRQnbrq")) {
        return GN_EMPTY;
    }
    uint8_t kind = gn_move_characters['A' + gn_alphabet_place(*--word->end)].kind;
    word->end -= word->end[-1] == '=' || word->end[-1] == '/';
    return kind;
}

/* Reads any letter, any file and rank of origin, any x or dash, the target, and any promotion. */
static bool read_move(gn_text word, gn_written_move *out)
{
    out->promotion = take_promotion(&word);
    if (gn_size(word) < 2) {
        return false;
    }
    gn_text target = {word.end - 2, word.end};
    gn_text rest = {word.at, target.at};
    const gn_move_character *to_file = take_role(&target, GN_NAMES_FILE);
    const gn_move_character *to_rank = take_role(&target, GN_NAMES_RANK);
    const gn_move_character *piece = take_role(&rest, GN_NAMES_PIECE);
    const gn_move_character *file = take_role(&rest, GN_NAMES_FILE);
    const gn_move_character *rank = take_role(&rest, GN_NAMES_RANK);
    gn_take_one_of(&rest, rest.at > word.at ? "x-" : "x");
    if (!to_file || !to_rank || rest.at != rest.end) {
        return false;
    }
    out->to = (uint8_t)gn_lowest_bit(to_file->origins & to_rank->origins);
    out->kind = piece ? piece->kind : file && rank ? GN_EMPTY : GN_PAWN;
    file = file || piece ? file
                         : to_file; /* a pawn that is given no letter or file stays on its own */
    out->origins = (file ? file->origins : UINT64_MAX) & (rank ? rank->origins : UINT64_MAX);
    return true;
}

/* Returns how many legal moves other than castling fit, and writes them. It does not look at
 * whether the promotion fits. */
static int count_fitting_moves(const gn_chess_position *position, gn_written_move written,
                               gn_move out[GN_FITTING_MAX])
{
    int king = gn_lowest_bit(gn_pieces_of(position, position->turn, GN_KING));
    if (!gn_complete_kind(position, &written)) {
        return 0;
    }
    int target = position->board.squares[written.to];
    bool is_en_passant = written.kind == GN_PAWN && written.to == position->en_passant;
    gn_move_pattern pattern =
        gn_pattern_of(written, position->turn, target != GN_EMPTY || is_en_passant);
    if (!(pattern.targets >> target & 1) && !is_en_passant) {
        return 0;
    }
    int count = 0;
    for (uint64_t rest = position->pieces[pattern.piece] & pattern.origins; rest;
         rest &= rest - 1) {
        gn_move move = gn_move_to(position, gn_lowest_bit(rest), written.to);
        move.promotion = written.promotion;
        if (!(gn_between[move.from][move.to] & gn_occupied(position)) &&
            gn_is_safe_after(position, move, king)) {
            out[count++] = move;
        }
    }
    return count;
}

bool gn_is_written_move(gn_text word)
{
    char simple[WORD_MAX];
    word = simplify(word, simple);
    size_t circles = count_circles(word);
    return circles == 2 || circles == 3 || read_move(word, &(gn_written_move){0});
}

gn_move_status gn_find_fitting_moves(const gn_chess_position *position, gn_text word,
                                     gn_fitting_moves *found)
{
    gn_move *out = found->moves;
    found->count = 1;
    char simple[WORD_MAX];
    word = simplify(word, simple);
    size_t circles = count_circles(word);
    if (circles == 2 || circles == 3) {
        return gn_find_castling(position, circles == 2, out) ? GN_MOVE_FOUND : GN_MOVE_ILLEGAL;
    }
    if (gn_is_word(word, "--") || gn_is_word(word, "Z0") || gn_is_word(word, "0000")) {
        *out = (gn_move){.type = GN_NULL_MOVE};
        return GN_MOVE_FOUND;
    }
    gn_written_move written;
    if (!read_move(word, &written)) {
        return GN_MOVE_UNREADABLE;
    }
    int count = count_fitting_moves(position, written, out);
    if (count == 0) {
        return find_castling_by_squares(position, written, out) ? GN_MOVE_FOUND : GN_MOVE_ILLEGAL;
    }
    if (gn_must_promote(position, *out) != (written.promotion != GN_EMPTY)) {
        return written.promotion ? GN_MOVE_ILLEGAL : GN_MOVE_LACKS_PROMOTION;
    }
    found->count = count;
    return count == 1 ? GN_MOVE_FOUND : GN_MOVE_AMBIGUOUS;
}

gn_move_status gn_find_any_move(const gn_chess_position *position, gn_text word, gn_move *out)
{
    gn_fitting_moves found = {0};
    gn_move_status status = gn_find_fitting_moves(position, word, &found);
    *out = found.moves[0];
    return status;
}

const gn_move_fault gn_move_faults[GN_MOVE_AMBIGUOUS + 1] = {
    [GN_MOVE_UNREADABLE] =
        {GN_INVALID_MOVES,
         "this is no move in SAN with English letters, UCI or long algebraic notation"},
    [GN_MOVE_NOT_ALONE] = {GN_INVALID_MOVES,
                           "expected exactly one move, which is not the null move"},
    [GN_MOVE_ILLEGAL] = {GN_ILLEGAL_MOVE, "no legal move fits"},
    [GN_MOVE_LACKS_PROMOTION] = {GN_INVALID_MOVES, "the promotion does not name its piece"},
    [GN_MOVE_AMBIGUOUS] = {GN_AMBIGUOUS_MOVE, "several legal moves fit"},
};
