#include "chess.h"

void gn_fill_key_tables(gn_key_tables *tables)
{
    memset(tables, 0, sizeof *tables);
    for (int n = 0; n < GN_CHESS_PIECES; n++) {
        uint8_t code = gn_nth_chess_code(n);
        for (int square = 0; square < GN_CHESS_SQUARES; square++) {
            uint64_t number = gn_chess_piece_key(code, square);
            for (int byte = 0; byte < 8; byte++) {
                tables->by_code[byte][square % 16][square / 16][code] =
                    (uint8_t)(number >> 8 * byte);
            }
        }
    }
}
