#include "recovery.h"

#include "core/lexer/tags.h"

enum {
    TAG_SIZE_MAX = 512 /* no longer tag is looked for */
};

bool gn_find_next_game(gn_recovery *recovery, gn_text *text, bool is_all)
{
    for (; text->at < text->end; text->at++) {
        char c = *text->at;
        bool may_follow_result =
            recovery->newlines == 2 && gn_is_one_of(recovery->last_visible, "012*");
        if ((c == '[' || may_follow_result) && !is_all && gn_size(*text) < TAG_SIZE_MAX) {
            return false;
        }
        if (may_follow_result && gn_starts_with(*text, "1.")) { /* a game without tags */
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
