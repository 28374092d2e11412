/* Tells a file that is plainly not PGN, such as a CSV, JSON or a web page, by its first bytes. */
#ifndef GN_PGN_FORMAT_H
#define GN_PGN_FORMAT_H

#include "core/base/text.h"

enum {
    GN_FORMAT_SAMPLE_MAX = 256 /* the bytes that each of these looks at */
};

/* These two formats would otherwise pass for a comment. */
bool gn_starts_like_json_or_rtf(gn_text text);

/* Whether a text without tags starts as a game does: with a move, legal or not, or a result. */
bool gn_starts_like_moves(gn_text text);

#endif
