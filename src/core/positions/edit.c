#include "edit.h"

#include "epd.h"
#include "fields.h"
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

/* Sets the code of a square in a list. The code -1 removes the square from the list. */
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

/* Where the new hands do not name a piece as derived, as many of it stay derived as were. */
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
        /* A hand in shogi holds only plain letters, so a letter and its side tell the kind. */
        uint64_t kind = (uint64_t)1 << position->held[i].pin / GN_PIN_INDEX(0, GN_SECOND, 0, 0);
        if (seen & kind) {
            return true;
        }
        seen |= kind;
    }
    return false;
}

/* Items are sorted by this number. */
static int64_t sort_key(const gn_dialect *dialect, gn_held held)
{
    static const char shogi[] = "RBGSNLP";
    const char *found = strchr(shogi, 'A' + gn_pin_at(held.pin).type);
    int64_t first = dialect->hand_order == GN_HANDS_IN_FEEN_ORDER ? GN_COUNT_MAX - held.count
                    : found                                       ? found - shogi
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
        int64_t key = sort_key(position->dialect, item);
        int place = i;
        for (; place > 0 && sort_key(position->dialect, held[place - 1]) > key; place--) {
            held[place] = held[place - 1];
        }
        held[place] = item;
    }
}

/* Fields */

static bool has_clock_fields(const gn_position *position)
{
    const gn_fields *fields = &position->fields;
    return !position->spelling.has_epd_clocks &&
           (fields->halfmove_clock != GN_ABSENT || fields->move_number != GN_ABSENT);
}

bool gn_set_castling(gn_position *position, gn_text castling)
{
    gn_spelling *spelling = &position->spelling;
    bool had_field = spelling->castling.at != NULL;
    bool is_followed = spelling->has_en_passant_field || spelling->counter.at ||
                       has_clock_fields(position) || spelling->remainder.at;
    spelling->castling = !castling.at && had_field && is_followed ? gn_text_of("", 0) : castling;
    if (castling.at && !had_field && !spelling->counter.at && has_clock_fields(position)) {
        spelling->has_en_passant_field = true;
    }
    return gn_read_castling(&position->shape, castling, position->fields.castling);
}

void gn_set_en_passant_count(gn_position *position, int count)
{
    gn_spelling *spelling = &position->spelling;
    position->en_passant_count = count;
    if (count > 0) {
        spelling->has_en_passant_field = true;
        spelling->castling = spelling->castling.at ? spelling->castling : gn_text_of("", 0);
    }
}

/* Dialects */

/* FEN's number goes up after the second player's move, and SFEN's after every move. */
static int32_t convert_move_number(int32_t number, int turn, bool to_plies)
{
    int64_t from = GN_MAX(number, 1);
    int64_t to = to_plies ? 2 * from - (turn != GN_SECOND) : (from + 1 + (turn != GN_SECOND)) / 2;
    return number == GN_ABSENT || to > INT32_MAX ? GN_ABSENT : (int32_t)to;
}

void gn_set_dialect(gn_position_buffer *buffer, const gn_dialect *dialect)
{
    gn_position *position = &buffer->position;
    gn_spelling *spelling = &position->spelling;
    const gn_dialect *from = position->dialect;
    position->dialect = dialect;
    if (from->syntax == dialect->syntax) {
        return;
    }
    if (spelling->has_epd_clocks) {
        gn_write_epd_clocks(buffer, GN_ABSENT, GN_ABSENT); /* no other syntax has them */
    }
    position->fields.move_number =
        convert_move_number(position->fields.move_number, position->turn, dialect->counts_plies);

    /* The empty fields are written as the new dialect's own programs would write them. */
    bool writes_empty_hands = dialect->syntax == GN_SYNTAX_SFEN ||
                              (dialect->keeps_empty_pocket && from->syntax == GN_SYNTAX_SFEN);
    spelling->pocket = writes_empty_hands ? GN_POCKET_BRACKETS : GN_NO_POCKET;
    if (dialect->has_fen_fields && position->turn != GN_ABSENT) {
        spelling->castling = gn_text_of("", 0);
        spelling->has_en_passant_field = true;
    }
    if (dialect->hand_order == GN_HANDS_IN_SHOGI_ORDER) {
        gn_sort_hands(position);
    }
}
