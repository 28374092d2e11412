/* A position's 64-bit key: Polyglot's, with whatever that cannot say mixed in. Users store keys, so
 * nothing that one depends on ever changes. */
#ifndef GN_KEY_H
#define GN_KEY_H

#include "position.h"

uint64_t gn_position_key(const gn_position *position);

/* The castling rights K Q k q as bits 0 to 3, and file letters that stand for none of them as bits
 * from 4 on for the first player and from 32 on for the second. */
uint64_t gn_castling_rights(const gn_position *position);

/* Writes the en passant squares that count, and returns how many: a single one only if a pawn of
 * the mover stands beside the one that moved, and several as they are written. */
int gn_en_passant_squares(const gn_position *position, uint16_t out[GN_POSITION_BYTES_MAX / 2]);

/* The part of the key that is the hands, whatever their order. */
uint64_t gn_hands_key(const gn_position *position);

#endif
