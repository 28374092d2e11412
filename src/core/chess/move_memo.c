#include "move_memo.h"

void gn_remember_move(gn_move_memo *memo, const gn_chess_position *position, gn_text word,
                      gn_move move)
{
    /* The word is read from a copy, since another thread might write into the text. */
    uint64_t key = gn_move_key(word.at);
    char copy[8];
    gn_store_little_endian(copy, key);
    size_t size = gn_size(word);
    if (move.type != GN_PLAIN_MOVE || size > 6 || copy[6] != '\0') {
        return;
    }
    for (const char *mark = copy + size; *mark; mark++) {
        if (!gn_is_one_of(*mark, "+#!?")) {
            return;
        }
    }
    gn_written_move written;
    if (gn_read_short_move(gn_text_of(copy, size), &written) && written.kind != GN_EMPTY &&
        (written.kind != GN_PAWN || !(gn_square_bit(written.to) & (GN_RANK_1 | GN_RANK_8)))) {
        bool captures = position->board.squares[written.to] != GN_EMPTY;
        *gn_entry_for_move(memo, position->turn, key) =
            (gn_remembered_move){key, gn_pattern_of(written, position->turn, captures)};
    }
}
