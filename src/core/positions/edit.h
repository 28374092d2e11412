/* Changes to the position in a buffer. None of them asks whether the dialect can say the result:
 * the writer does that. */
#ifndef GN_EDIT_H
#define GN_EDIT_H

#include "position.h"

/* What stands on a square. */
typedef struct {
    int pin; /* -1 for none */
    unsigned marks;
} gn_content;

/* Reads a Pin's text with any marks around it, or a wall's. Returns false for anything else. */
bool gn_read_content(gn_text text, gn_content *out);

/* Returns false if a list is full, which puts the position far past the limit of a text. */
GN_MUST_CHECK bool gn_set_square(gn_position *position, int square, gn_content content);

/* The hands that an edit asks for. As in Position.hands, the count of a plain piece includes the
 * derived ones, unless those have an item of their own. */
typedef struct {
    gn_held items[4 * GN_PIN_COUNT]; /* each kind once; a count may be 0 */
    int count;
} gn_hands;

/* Returns false if the hands have this kind already. */
GN_MUST_CHECK bool gn_add_to_hands(gn_hands *hands, gn_held item);

/* The kinds that the position had keep their order, and new kinds follow them. */
void gn_set_hands(gn_position *position, gn_hands *hands);

/* Merges the items of each kind, and sorts them in the dialect's hand_order. */
void gn_sort_hands(gn_position *position);

/* Whether an SFEN names a kind twice. */
bool gn_repeats_a_kind(const gn_position *position);

/* These two add the dashes that other programs need in order to find a field. */

/* Returns false if the text is not castling. A text at NULL leaves the field out if nothing
 * follows it. The position borrows the text. */
GN_MUST_CHECK bool gn_set_castling(gn_position *position, gn_text castling);

/* The squares must be in the position's list already. */
void gn_set_en_passant_count(gn_position *position, int count);

/* Also converts the move number, and the way in which the hands are written. */
void gn_set_dialect(gn_position_buffer *buffer, const gn_dialect *dialect);

#endif
