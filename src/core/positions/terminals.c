#include "terminals.h"

void gn_add_terminal(gn_terminals *terminals, int pin)
{
    gn_pin given = gn_pin_at(pin);
    for (int side = GN_FIRST; side <= GN_SECOND; side++) {
        terminals->is_listed[GN_PIN_INDEX(given.type, side, given.state, 0)] = true;
    }
}

unsigned gn_terminal_statuses(const gn_position *position, const gn_terminals *terminals)
{
    int counts[2] = {0};
    bool has_terminal[2] = {false};
    for (int i = 0; i < position->piece_count; i++) {
        int pin = position->pieces[i].code;
        counts[gn_side_of(pin)]++;
        if (terminals->is_listed[pin] || gn_pin_at(pin).terminal) {
            has_terminal[gn_side_of(pin)] = true;
        }
    }
    return gn_side_statuses(has_terminal[GN_FIRST], counts[GN_FIRST] > 1) |
           gn_side_statuses(has_terminal[GN_SECOND], counts[GN_SECOND] > 1);
}
