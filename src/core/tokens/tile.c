/* The vocabulary of dominoes: "6-4", the spellings that people type, ids and pairs of digits. */
#include "tile.h"

#include "lenient.h"

#define BIT(a, b) ((uint64_t)1 << GN_TILE_INDEX(a, b))
#define SUIT(f) (BIT(f, 0) | BIT(f, 1) | BIT(f, 2) | BIT(f, 3) | BIT(f, 4) | BIT(f, 5) | BIT(f, 6))

// NOLINTBEGIN(bugprone-branch-clone): a double is the same either way round
const uint64_t gn_tiles_with_face[GN_FACE_MAX + 1] = {SUIT(0), SUIT(1), SUIT(2), SUIT(3),
                                                      SUIT(4), SUIT(5), SUIT(6)};
// NOLINTEND(bugprone-branch-clone)

static size_t format(int index, char *out)
{
    gn_tile tile = gn_tile_at(index);
    out[0] = (char)('0' + tile.high);
    out[1] = '-';
    out[2] = (char)('0' + tile.low);
    return 3;
}

/* Unicode has all 7 x 7 pairs of faces twice: first as horizontal dominoes, then as vertical
 * ones. */
static int take_domino_character(gn_text *folded)
{
    const uint32_t vertical_glyphs = 0x1F063;
    uint32_t character = gn_take_character(folded);
    uint32_t pair =
        character - (character >= vertical_glyphs ? vertical_glyphs : GN_HORIZONTAL_GLYPHS);
    return pair < 7 * 7 ? gn_tile_index((int)pair / 7, (int)pair % 7) : GN_INVALID_TILE;
}

static int take_faces(gn_text *folded)
{
    int first = gn_take_number(folded);
    if (!gn_take_separator(folded, "-|:/,")) {
        return GN_INVALID_TILE;
    }
    return gn_tile_of(first, gn_take_number(folded));
}

static int scan(gn_text *folded, gn_letter letter)
{
    (void)letter;
    char closing = gn_take_opening(folded);
    int index = gn_peek(*folded) >= 0x80 ? take_domino_character(folded) : take_faces(folded);
    return gn_take_closing(folded, closing) ? index : GN_INVALID_TILE;
}

static int index_of_id(int64_t id)
{
    return id >= 1 && id <= GN_TILE_COUNT ? (int)id - 1 : GN_INVALID_TILE_ID;
}

static int index_of_digits(int64_t number)
{
    if (!gn_is_face(number / 10) || !gn_is_face(number % 10)) {
        return GN_INVALID_FACE;
    }
    return gn_tile_index((int)(number / 10), (int)(number % 10));
}

static const gn_numbering numberings[] = {
    {"id", index_of_id, "an id from 1 to 28"},
    {"faces", index_of_digits, "two digits 0-6, as in 64"},
    {NULL, NULL, NULL},
};

const gn_numbering *const gn_tile_ids = &numberings[0];

const gn_vocabulary gn_tiles = {
    .noun = "tile",
    .count = GN_TILE_COUNT,
    .invalid = GN_INVALID_TILE,
    .expected = "two faces 0-6, as in '6-4'",
    .parse = gn_parse_tile,
    .format = format,
    .scan = scan,
    .numberings = numberings,
    .number_meanings = "a number could be two faces or an id",
    .separator = " ",
};
