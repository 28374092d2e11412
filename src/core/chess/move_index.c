#include "move_index.h"

/* The squares in the order of their names: a1, a2 and so on. */
static int nth_square(int n)
{
    return (7 - n % 8) * 8 + n / 8;
}

static bool may_promote(int from, int to)
{
    bool is_last_step = (from / 8 == 1 && to / 8 == 0) || (from / 8 == 6 && to / 8 == 7);
    return is_last_step && gn_piece_reach(GN_KING, from) >> to & 1;
}

void gn_fill_move_indices(gn_move_indices *out)
{
    static const uint8_t promotions[] = {GN_EMPTY, GN_BISHOP, GN_KNIGHT, GN_QUEEN, GN_ROOK};
    int count = 0;
    for (int n = 0; n < GN_CHESS_SQUARES * GN_CHESS_SQUARES; n++) {
        int from = nth_square(n / GN_CHESS_SQUARES);
        int to = nth_square(n % GN_CHESS_SQUARES);
        uint64_t reach = gn_piece_reach(GN_QUEEN, from) | gn_piece_reach(GN_KNIGHT, from);
        size_t texts = may_promote(from, to) ? GN_COUNT_OF(promotions) : (size_t)(reach >> to & 1);
        out->by_squares[from][to] = (int16_t)count;
        for (size_t i = 0; i < texts; i++) {
            out->moves[count++] =
                (gn_move){(uint8_t)from, (uint8_t)to, promotions[i], GN_PLAIN_MOVE};
        }
    }
    assert(count == GN_MOVE_INDEX_COUNT);
}
