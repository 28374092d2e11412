/* Whether a dialect can say a position. If it cannot, these write a message and return false. */
#ifndef GN_EXPRESSIBLE_H
#define GN_EXPRESSIBLE_H

#include "position.h"

/* Before writing: whether the dialect has a notation for every part of the position. */
bool gn_is_expressible(const gn_position *position, char message[GN_MESSAGE_MAX]);

/* After reading the text back: whether every part was read as it was meant. */
bool gn_says_the_same(const gn_position *meant, const gn_position *read,
                      char message[GN_MESSAGE_MAX]);

#endif
