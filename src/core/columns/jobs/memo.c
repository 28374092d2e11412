#include "memo.h"

#include "core/base/compiler.h"

const uint8_t gn_key_masks[2 * GN_MEMO_KEY] = {[GN_MEMO_KEY] = 0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF,
                                               0xFF};

void gn_memo_init(gn_memo *memo)
{
    for (size_t i = 0; i < GN_MEMO_SLOTS; i++) {
        memo->entries[i] = (gn_memo_entry){.code = GN_UNREAD};
    }
    memo->count = 0;
}

/* What gn_key_before gives, for a text with nothing readable around it. Copying the text into a
 * key would be plainer, but loading what was just stored byte by byte stalls the processor. */
static gn_key key_of(gn_text text)
{
    uint64_t first = 0;
    uint64_t last = 0;
    for (; text.at < text.end; text.at++) {
        uint64_t byte = (unsigned char)*text.at;
        first = gn_is_little_endian() ? first >> 8 | last << 56 : first << 8 | last >> 56;
        last = gn_is_little_endian() ? last >> 8 | byte << 56 : last << 8 | byte;
    }
    return (gn_key){{first, last}};
}

gn_memo_entry *gn_memo_entry_for(gn_memo *memo, gn_text text)
{
    size_t size = gn_size(text);
    if (size > GN_MEMO_KEY) {
        return NULL;
    }
    gn_key key = key_of(text);
    size_t slot = gn_home_slot(key);
    for (; memo->entries[slot].code != GN_UNREAD; slot = (slot + 1) % GN_MEMO_SLOTS) {
        if (gn_entry_holds(&memo->entries[slot], key, size)) {
            return &memo->entries[slot];
        }
    }
    if (memo->count == GN_MEMO_SLOTS / 2) {
        return NULL;
    }
    memo->count++;
    memo->entries[slot] = (gn_memo_entry){key, size, GN_UNREAD};
    return &memo->entries[slot];
}
