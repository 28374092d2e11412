/* The vocabularies of dominoes: "6-4", the spellings that people type, ids and pairs of digits. */
#include "tile.h"

#include "lenient.h"

/* A suit is the set of the tiles that carry one face. These macros give its two words. */
#define BIT(word, index) ((uint64_t)((index) / 64 == (word)) << (index) % 64)
#define TILE(set, word, a, b)                                                                      \
    ((b) <= (set) ? BIT(word, GN_TILE_INDEX(set, GN_MAX(a, b), GN_MIN(a, b))) : 0)
#define WORD(s, w, f)                                                                              \
    (TILE(s, w, f, 0) | TILE(s, w, f, 1) | TILE(s, w, f, 2) | TILE(s, w, f, 3) |                   \
     TILE(s, w, f, 4) | TILE(s, w, f, 5) | TILE(s, w, f, 6) | TILE(s, w, f, 7) |                   \
     TILE(s, w, f, 8) | TILE(s, w, f, 9) | TILE(s, w, f, 10) | TILE(s, w, f, 11) |                 \
     TILE(s, w, f, 12))
#define SIX(face) {WORD(GN_DOUBLE_SIX, 0, face), 0}
#define TWELVE(face) {WORD(GN_DOUBLE_TWELVE, 0, face), WORD(GN_DOUBLE_TWELVE, 1, face)}

// NOLINTBEGIN(bugprone-branch-clone, misc-redundant-expression): a double has two equal faces
const gn_bits gn_double_six_suits[] = {SIX(0), SIX(1), SIX(2), SIX(3), SIX(4), SIX(5), SIX(6)};
const gn_bits gn_double_twelve_suits[] = {TWELVE(0),  TWELVE(1),  TWELVE(2), TWELVE(3), TWELVE(4),
                                          TWELVE(5),  TWELVE(6),  TWELVE(7), TWELVE(8), TWELVE(9),
                                          TWELVE(10), TWELVE(11), TWELVE(12)};
// NOLINTEND(bugprone-branch-clone, misc-redundant-expression)

static inline size_t put_face(gn_dominoes set, int face, char *out)
{
    size_t size = 0;
    if (set > 9 && face > 9) {
        out[size++] = '1';
        face -= 10;
    }
    out[size++] = (char)('0' + face);
    return size;
}

static inline size_t put_tile(gn_dominoes set, int index, char *out)
{
    gn_tile tile = gn_tile_at(set, index);
    size_t size = put_face(set, tile.high, out);
    out[size++] = '-';
    return size + put_face(set, tile.low, out + size);
}

/* Unicode has all 7 x 7 pairs of faces twice: first as horizontal dominoes, then as vertical
 * ones. */
static int take_domino_character(gn_dominoes set, gn_text *folded)
{
    const uint32_t vertical_glyphs = 0x1F063;
    uint32_t character = gn_take_character(folded);
    uint32_t pair =
        character - (character >= vertical_glyphs ? vertical_glyphs : GN_HORIZONTAL_GLYPHS);
    return pair < 7 * 7 ? gn_tile_index(set, (int)pair / 7, (int)pair % 7) : GN_INVALID_TILE;
}

/* Consumes a whole number, which may be printed as a float, as in "5.0". Otherwise it returns -1.
 */
static inline int take_face(gn_text *folded)
{
    int face = gn_take_number(folded);
    return gn_take(folded, '.') && gn_take_digits(folded) != 0 ? -1 : face;
}

static GN_ALWAYS_INLINE int take_faces(gn_dominoes set, gn_text *folded)
{
    int first = take_face(folded);
    if (!gn_take_separator(folded, "-|:/,")) {
        return GN_INVALID_TILE;
    }
    return gn_tile_of(set, first, take_face(folded));
}

static GN_ALWAYS_INLINE int take_tile(gn_dominoes set, gn_text *folded)
{
    char closing = gn_take_opening(folded);
    int index =
        gn_peek(*folded) >= 0x80 ? take_domino_character(set, folded) : take_faces(set, folded);
    return gn_take_closing(folded, closing) ? index : GN_INVALID_TILE;
}

/* The double-six set */

static size_t format(int index, char *out)
{
    return put_tile(GN_DOUBLE_SIX, index, out);
}

static int scan(gn_text *folded, gn_letter letter)
{
    (void)letter;
    return take_tile(GN_DOUBLE_SIX, folded);
}

static int index_of_id(int64_t id)
{
    return id >= 1 && id <= GN_TILE_COUNT ? (int)id - 1 : GN_INVALID_TILE_ID;
}

static int index_of_digits(int64_t number)
{
    if (!gn_is_face(GN_DOUBLE_SIX, number / 10) || !gn_is_face(GN_DOUBLE_SIX, number % 10)) {
        return GN_INVALID_FACE;
    }
    return gn_tile_index(GN_DOUBLE_SIX, (int)(number / 10), (int)(number % 10));
}

static const gn_numbering numberings[] = {
    {"id", index_of_id, "an id from 1 to 28"},
    {"faces", index_of_digits,
     "two digits 0-6, as in 64 (for higher faces, use LargeTile and texts such as '9-7')"},
    {NULL, NULL, NULL},
};

const gn_numbering *const gn_tile_ids = &numberings[0];

const gn_vocabulary gn_tiles = {
    .noun = "tile",
    .count = GN_TILE_COUNT,
    .invalid = GN_INVALID_TILE,
    .expected = "two faces 0-6, as in '6-4'",
    .pattern = "[0-6]-[0-6]",
    .example = "6-4",
    .parse = gn_parse_tile,
    .format = format,
    .scan = scan,
    .numberings = numberings,
    .number_meanings = "a number could be two faces or an id",
    .separator = " ",
    .wider = &gn_large_tiles,
};

/* The double-twelve set */

static size_t format_large(int index, char *out)
{
    return put_tile(GN_DOUBLE_TWELVE, index, out);
}

static int scan_large(gn_text *folded, gn_letter letter)
{
    (void)letter;
    return take_tile(GN_DOUBLE_TWELVE, folded);
}

const gn_vocabulary gn_large_tiles = {
    .noun = "large tile",
    .count = GN_LARGE_TILE_COUNT,
    .invalid = GN_INVALID_TILE,
    .expected = "two faces 0-12, as in '12-9'",
    .pattern = "(1[0-2]|[0-9])-(1[0-2]|[0-9])",
    .example = "12-9",
    .parse = gn_parse_large_tile,
    .format = format_large,
    .scan = scan_large,
    .separator = " ",
};
