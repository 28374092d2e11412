/* Changes to the position in a room. None asks whether its dialect can say the result: the writer
 * does. */
#ifndef GN_EDIT_H
#define GN_EDIT_H

#include "position.h"

/* What stands on a square. */
typedef struct {
    int pin; /* -1 for none */
    unsigned marks;
} gn_content;

/* Reads a Pin's text with any marks around it, or a wall's. False for anything else. */
bool gn_read_content(gn_text text, gn_content *out);

/* False if a list is full, and so the position far past the limit of a text. */
GN_MUST_CHECK bool gn_set_square(gn_position *position, int square, gn_content content);

/* New hands. Unless they name a Pin as derived, its plain count stands for both kinds, as in
 * Position.hands, and as many stay derived as were. */
typedef struct {
    gn_held items[4 * GN_PIN_COUNT]; /* each kind once; a count may be 0 */
    int count;
} gn_hands;

/* False if the hands have this kind already. */
GN_MUST_CHECK bool gn_add_to_hands(gn_hands *hands, gn_held item);

/* Kinds that were there keep their order, and new ones follow; but see gn_sort_hands. */
void gn_set_hands(gn_position *position, gn_hands *hands);

/* For SFEN, merges equal kinds and sorts them as shogi programs do. For FEEN, as it must be. */
void gn_sort_hands(gn_position *position);

/* Whether an SFEN names a kind twice. */
bool gn_repeats_a_kind(const gn_position *position);

/* These two add the dashes that other programs need to find a field. With a text at NULL, castling
 * is left out if nothing follows it. */
void gn_set_castling(gn_position *position, gn_text castling);
void gn_set_en_passant(gn_position *position, gn_text squares);

/* Converts the move number and the way that hands are written. */
void gn_set_dialect(gn_position *position, gn_dialect dialect);

#endif
