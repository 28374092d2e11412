/* Terminal pieces, such as kings, and the two statuses that need nothing but to count them. */
#ifndef GN_TERMINALS_H
#define GN_TERMINALS_H

#include "position.h"

#include "core/tokens/status.h"

/* The pieces that are terminal even without FEEN's marker. It starts as zeros. */
typedef struct {
    bool is_listed[GN_PIN_COUNT];
} gn_terminals;

/* Lists the Pin's type in the Pin's state, for both sides. */
void gn_add_terminal(gn_terminals *terminals, int pin);

/* The bits of GN_BAREKING and GN_MAREKING that one side's pieces on the board give. */
static inline unsigned gn_side_statuses(bool has_terminal, bool has_several_pieces)
{
    return (unsigned)(has_terminal & !has_several_pieces) << GN_BAREKING | (unsigned)!has_terminal
                                                                               << GN_MAREKING;
}

/* The same for both sides of any position. */
unsigned gn_terminal_statuses(const gn_position *position, const gn_terminals *terminals);

#endif
