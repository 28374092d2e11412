#include "board.h"

#define PINS_OF(side)                                                                              \
    -1, GN_PLAIN_PIN('P', side), GN_PLAIN_PIN('N', side), GN_PLAIN_PIN('B', side),                 \
        GN_PLAIN_PIN('R', side), GN_PLAIN_PIN('Q', side), GN_PLAIN_PIN('K', side), -1

const int16_t gn_chess_pins[GN_CHESS_CODES] = {PINS_OF(GN_FIRST), PINS_OF(GN_SECOND)};

uint8_t gn_chess_code_of_pin(int pin)
{
    for (int n = 0; n < GN_CHESS_PIECES; n++) {
        if (gn_chess_pins[gn_nth_chess_code(n)] == pin) {
            return gn_nth_chess_code(n);
        }
    }
    return GN_EMPTY;
}

const gn_castling_spelling gn_castling_spellings[GN_ALL_RIGHTS + 1] = {
    {"", 0},   {"K", 1},   {"Q", 1},   {"KQ", 2},
    {"k", 1},  {"Kk", 2},  {"Qk", 2},  {"KQk", 3},
    {"q", 1},  {"Kq", 2},  {"Qq", 2},  {"KQq", 3},
    {"kq", 2}, {"Kkq", 3}, {"Qkq", 3}, {{'K', 'Q', 'k', 'q'}, 4},
};

void gn_flip_chess(gn_chess_board *board, gn_chess_fields *fields)
{
    const uint64_t ones = 0x0101010101010101U;
    uint64_t ranks[8];
    memcpy(ranks, board, sizeof ranks);
    for (size_t i = 0; i < 8; i++) {
        /* Adding 7 to a kind carries into the colour's bit, unless the square is empty. */
        uint64_t occupied = ((ranks[i] & GN_KIND_BITS * ones) + 7 * ones) & GN_BLACK_BIT * ones;
        uint64_t flipped = ranks[i] ^ occupied;
        memcpy(board->squares + 8 * (7 - i), &flipped, sizeof flipped);
    }
    fields->turn = (int8_t)(fields->turn ^ (fields->turn != GN_ABSENT));
    fields->castling = (fields->castling >> 2 | fields->castling << 2) & GN_ALL_RIGHTS;
    if (fields->en_passant != GN_ABSENT) {
        fields->en_passant ^= GN_RANK_FLIP;
    }
}
