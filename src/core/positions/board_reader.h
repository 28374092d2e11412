#ifndef GN_BOARD_READER_H
#define GN_BOARD_READER_H

#include "parser.h"

/* Reads any board, a token at a time. It stops before the slash of a pocket. */
bool gn_read_board(gn_parser *p);

#endif
