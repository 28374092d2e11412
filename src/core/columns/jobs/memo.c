#include "memo.h"

#include <assert.h>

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
    assert(size <= GN_MEMO_KEY);
    if (memo->count == GN_MEMO_SLOTS / 2) {
        gn_memo_init(memo);
    }
    gn_key key = key_of(text);
    gn_memo_entry *home = &memo->entries[gn_home_slot(key)];
    gn_memo_entry *entry = home;
    while (entry->code != GN_UNREAD && !gn_entry_holds(entry, key, size)) {
        entry = &memo->entries[(size_t)(entry + 1 - memo->entries) % GN_MEMO_SLOTS];
    }
    int64_t code = entry->code;
    memo->count += code == GN_UNREAD;
    /* No slot between the two is free, so probing still finds the entry that is moved away. */
    *entry = *home;
    *home = (gn_memo_entry){key, size, code};
    return home;
}
