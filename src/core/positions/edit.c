#include "edit.h"

#include "hands.h"

/* Squares */

bool gn_read_content(gn_text text, gn_content *out)
{
    if (gn_is_word(text, "*")) {
        *out = (gn_content){-1, GN_WALL};
        return true;
    }
    out->marks = gn_take(&text, '|') ? GN_MIRRORED : 0;
    out->pin = gn_take_pin(&text);
    out->marks |= gn_take(&text, '~') ? GN_PROMOTED : gn_take(&text, '\'') ? GN_DERIVED : 0;
    return out->pin >= 0 && text.at == text.end;
}

/* Puts a code on a square of a list, or with -1, takes it off. */
static bool set_placed(gn_placed *list, int *count, int square, int code)
{
    int place = gn_find_placed(list, *count, square);
    int had = place < *count && list[place].square == square;
    int has = code >= 0;
    if (*count + has - had > GN_POSITION_BYTES_MAX) {
        return false;
    }
    if (has != had) {
        memmove(list + place + has, list + place + had,
                (size_t)(*count - place - had) * sizeof *list);
        *count += has - had;
    }
    if (has) {
        list[place] = (gn_placed){(uint16_t)square, (int16_t)code};
    }
    return true;
}

bool gn_set_square(gn_position *position, int square, gn_content content)
{
    return set_placed(position->pieces, &position->piece_count, square, content.pin) &&
           set_placed(position->marks, &position->mark_count, square,
                      content.marks ? (int)content.marks : -1);
}

/* Hands */

static bool same_kind(gn_held a, gn_held b)
{
    return a.pin == b.pin && a.side == b.side && a.is_derived == b.is_derived;
}

static gn_held *find_kind(gn_held *items, int count, gn_held kind)
{
    for (int i = 0; i < count; i++) {
        if (same_kind(items[i], kind)) {
            return &items[i];
        }
    }
    return NULL;
}

bool gn_add_to_hands(gn_hands *hands, gn_held item)
{
    bool is_new = !find_kind(hands->items, hands->count, item);
    if (is_new) {
        hands->items[hands->count++] = item;
    }
    return is_new;
}

static void keep_derived(const gn_position *position, gn_hands *hands)
{
    for (int i = 0; i < position->held_count; i++) {
        gn_held old = position->held[i];
        gn_held *plain =
            old.is_derived && !find_kind(hands->items, hands->count, old)
                ? find_kind(hands->items, hands->count, (gn_held){0, old.pin, old.side, false})
                : NULL;
        if (plain) {
            old.count = GN_MIN(old.count, plain->count);
            plain->count = (uint16_t)(plain->count - old.count);
            hands->items[hands->count++] = old;
        }
    }
}

void gn_set_hands(gn_position *position, gn_hands *hands)
{
    keep_derived(position, hands);
    int count = 0;
    for (int i = 0; i < position->held_count + hands->count; i++) {
        gn_held *item = i < position->held_count
                            ? find_kind(hands->items, hands->count, position->held[i])
                            : &hands->items[i - position->held_count];
        if (item && item->count > 0) {
            position->held[count++] = *item;
            item->count = 0;
        }
    }
    position->held_count = count;
}

bool gn_repeats_a_kind(const gn_position *position)
{
    uint64_t seen = 0;
    for (int i = 0; i < position->held_count; i++) {
        uint64_t kind = (uint64_t)1
                        << position->held[i].pin / 6; /* SFEN holds plain letters only */
        if (seen & kind) {
            return true;
        }
        seen |= kind;
    }
    return false;
}

/* Where an item belongs: the smaller, the earlier. */
static int64_t rank_of(gn_dialect dialect, gn_held held)
{
    static const char shogi[] = "RBGSNLP";
    const char *found = strchr(shogi, 'A' + gn_pin_at(held.pin).type);
    int64_t first = dialect == GN_FEEN ? GN_COUNT_MAX - held.count
                    : found            ? found - shogi
                                       : (int64_t)sizeof shogi;
    return (int64_t)held.side << 40 | first << 16 | gn_feen_order(held.pin, held.is_derived);
}

void gn_sort_hands(gn_position *position)
{
    gn_held *held = position->held;
    int count = 0;
    for (int i = 0; i < position->held_count; i++) {
        gn_held *same = find_kind(held, count, held[i]);
        if (same && same->count + held[i].count <= GN_COUNT_MAX) {
            same->count = (uint16_t)(same->count + held[i].count);
        } else {
            held[count++] = held[i];
        }
    }
    position->held_count = count;
    for (int i = 1; i < count; i++) {
        gn_held item = held[i];
        int64_t rank = rank_of(position->dialect, item);
        int place = i;
        for (; place > 0 && rank_of(position->dialect, held[place - 1]) > rank; place--) {
            held[place] = held[place - 1];
        }
        held[place] = item;
    }
}

/* Fields */

static bool has_clock(const gn_fields *fields)
{
    return fields->halfmove_clock != GN_ABSENT || fields->move_number != GN_ABSENT;
}

void gn_set_castling(gn_position *position, gn_text castling)
{
    gn_fields *fields = &position->fields;
    bool is_followed =
        fields->en_passant.at || fields->counter.at || has_clock(fields) || fields->rest.at;
    bool is_new = castling.at && !fields->castling.at;
    fields->castling =
        !castling.at && fields->castling.at && is_followed ? gn_text_of("", 0) : castling;
    if (is_new && !fields->en_passant.at && !fields->counter.at && has_clock(fields)) {
        fields->en_passant = gn_text_of("", 0);
    }
}

void gn_set_en_passant(gn_position *position, gn_text squares)
{
    gn_fields *fields = &position->fields;
    fields->en_passant = gn_size(squares) || fields->en_passant.at ? squares : fields->en_passant;
    if (gn_size(squares) && !fields->castling.at) {
        fields->castling = gn_text_of("", 0);
    }
}

/* Dialects */

/* FEN's number goes up after the second player's move, and SFEN's after every move. */
static int32_t converted(int32_t number, int turn, bool to_sfen)
{
    int64_t from = GN_MAX(number, 1);
    int64_t to = to_sfen ? 2 * from - (turn != GN_SECOND) : (from + 1 + (turn != GN_SECOND)) / 2;
    return number == GN_ABSENT || to > INT32_MAX ? GN_ABSENT : (int32_t)to;
}

void gn_set_dialect(gn_position *position, gn_dialect dialect)
{
    gn_dialect from = position->dialect;
    gn_fields *fields = &position->fields;
    position->dialect = dialect;
    if (from == dialect || (gn_is_fen_family(from) && gn_is_fen_family(dialect))) {
        return;
    }
    fields->move_number = converted(fields->move_number, position->turn, dialect == GN_SFEN);
    /* Each as that dialect's own programs would write it. */
    bool has_hands = dialect == GN_SFEN || (dialect == GN_FAIRY && from == GN_SFEN);
    position->pocket = has_hands ? GN_POCKET_BRACKETS : GN_NO_POCKET;
    if (gn_is_fen_family(dialect) && position->turn != GN_ABSENT) {
        fields->castling = fields->en_passant = gn_text_of("", 0);
    }
    if (dialect == GN_SFEN) {
        gn_sort_hands(position);
    }
}
