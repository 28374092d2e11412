/* Lists of moves that PGN would take for a comment, such as a database's {e4,e5,Nf3}. */
#ifndef GN_HIDDEN_MOVES_H
#define GN_HIDDEN_MOVES_H

#include "core/lexer/main_line.h"

/* In a text with no move numbers, finds a comment that is wholly moves, joined by commas or
 * semicolons. The text that it returns is at NULL if there is none. */
gn_text gn_find_commented_list(gn_text movetext, const gn_lexer_kernel *kernel);

#endif
