/* What each short text in a column turned out to mean. A column repeats a few spellings millions
 * of times, so the full parser sees each once, whatever its vocabulary and options. */
#ifndef GN_MEMO_H
#define GN_MEMO_H

#include "core/kernels/kernels.h"

enum {
    GN_MEMO_KEY = 16, /* the longest text that is remembered */
    GN_MEMO_BITS = 11,
    GN_MEMO_SLOTS = 1 << GN_MEMO_BITS,
};

/* The text sits at the end of 16 bytes, after zeros. */
typedef struct {
    uint64_t words[2];
} gn_key;

typedef struct {
    gn_key key;
    uint64_t size;
    int64_t code; /* GN_UNREAD in a free slot; this wide to make the entry a power of two */
} gn_memo_entry;

/* Open addressing with linear probing. It is emptied when it is half full, and a text that is asked
 * for moves to its home slot, so spellings that are past never slow down those that follow. */
typedef struct {
    gn_memo_entry entries[GN_MEMO_SLOTS];
    int count;
} gn_memo;

/* 16 zeros and 16 0xFFs: the 16 bytes from `size` on keep the last `size` bytes of a key. */
extern const uint8_t gn_key_masks[2 * GN_MEMO_KEY];

/* The 16 bytes before `end` must be readable, however short the text is. */
static inline gn_key gn_key_before(const char *end, uint64_t size)
{
    gn_key key;
    gn_key mask;
    memcpy(&key, end - GN_MEMO_KEY, sizeof key);
    memcpy(&mask, gn_key_masks + (size < GN_MEMO_KEY ? size : GN_MEMO_KEY), sizeof mask);
    return (gn_key){{key.words[0] & mask.words[0], key.words[1] & mask.words[1]}};
}

/* Any two odd multipliers give right answers. These were picked so that, on a little-endian
 * machine, no two canonical texts of a vocabulary share a slot. */
static inline size_t gn_home_slot(gn_key key)
{
    return (size_t)((key.words[0] * 0x87AA30224985C559U + key.words[1] * 0x71E29EE1F9DE4951U) >>
                    (64 - GN_MEMO_BITS));
}

static inline bool gn_entry_holds(const gn_memo_entry *entry, gn_key key, uint64_t size)
{
    return !((entry->key.words[0] ^ key.words[0]) | (entry->key.words[1] ^ key.words[1]) |
             (entry->size ^ size));
}

/* The code of the text that ends at `end`, if it is in its home slot, or GN_UNREAD. No branches. */
static inline int16_t gn_memo_lookup(const gn_memo *memo, const char *end, uint64_t size)
{
    gn_key key = gn_key_before(end, size);
    const gn_memo_entry *entry = &memo->entries[gn_home_slot(key)];
    int16_t code = (int16_t)entry->code;
    return gn_entry_holds(entry, key, size) ? code : GN_UNREAD;
}

void gn_memo_init(gn_memo *memo);

/* The entry for a text that fits a key. If its code is GN_UNREAD, the text is new and the caller
 * must set the code, from gn_entry_text: another thread may have changed the cell by now. */
gn_memo_entry *gn_memo_entry_for(gn_memo *memo, gn_text text);

static inline gn_text gn_entry_text(const gn_memo_entry *entry)
{
    return gn_text_of((const char *)&entry->key + GN_MEMO_KEY - entry->size, (size_t)entry->size);
}

#endif
