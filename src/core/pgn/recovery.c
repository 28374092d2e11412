#include "recovery.h"

#include "core/lexer/lexer.h"

enum {
    TAG_SIZE_MAX = 512 /* no longer tag is looked for */
};

bool gn_find_next_game(gn_recovery *recovery, gn_text *text, bool lacks_tags, bool is_all)
{
    for (; text->at < text->end; text->at++) {
        char c = *text->at;
        if ((c == '[' || lacks_tags) && !is_all && gn_size(*text) < TAG_SIZE_MAX) {
            return false;
        }
        const char *next = lacks_tags ? gn_next_game_without_tags(*text) : NULL;
        if (next) {
            text->at = next;
            return true;
        }
        bool may_follow_tag = recovery->last_visible == ']' || recovery->last_visible == '\0';
        if (c == '[' &&
            (gn_starts_with_event(*text) ||
             (recovery->newlines > may_follow_tag &&
              gn_starts_with_tag(gn_text_of(text->at, GN_MIN(gn_size(*text), TAG_SIZE_MAX)))))) {
            return true;
        }
        if (c == '\n') {
            recovery->newlines = GN_MIN(recovery->newlines + 1, 2);
        } else if (c == '\0' || gn_is_visible_ascii(c)) { /* a byte-order mark is not */
            *recovery = (gn_recovery){c, 0};
        }
    }
    return false;
}
