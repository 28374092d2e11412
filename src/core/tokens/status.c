/* The vocabulary of game statuses, with each one's category and description. */
#include "status.h"

#include <assert.h>

#include "lenient.h"

#define WORD(text) text, sizeof(text) - 1

static const struct {
    const char *word;
    size_t size;
    const char *description;
} statuses[GN_STATUS_COUNT] = {
    {WORD("check"), "The opponent could capture a terminal piece of the side to move."},
    {WORD("stale"), "A terminal piece of the side to move is safe from capture for now."},
    {WORD("checkmate"), "A terminal piece is in check, and no pseudo-legal move gets it out."},
    {WORD("stalemate"), "A terminal piece is safe, but any pseudo-legal move would expose it."},
    {WORD("nomove"), "The side to move has no move at all, not even a pseudo-legal one."},
    {WORD("bareking"), "All that one side has left on the board is a single terminal piece."},
    {WORD("mareking"), "One side, or both, is without a terminal piece on the board."},
    {WORD("insufficient"),
     "By the game's rules, too little material is left for anyone to force a win."},
    {WORD("resignation"), "A player gave the game up."},
    {WORD("illegalmove"), "A player made a move that the rules forbid."},
    {WORD("timelimit"), "A player ran out of time."},
    {WORD("movelimit"), "The game used up the number of moves that it was allowed."},
    {WORD("repetition"), "A position came back as often as the rules tolerate."},
    {WORD("agreement"), "The players chose together to stop."},
};

const char *gn_status_category(int index)
{
    if (index >= GN_INFERABLE_COUNT) {
        return "external";
    }
    return index >= GN_NOMOVE ? "position" : "terminal_piece";
}

const char *gn_status_description(int index)
{
    assert(0 <= index && index < GN_STATUS_COUNT);
    return statuses[index].description;
}

/* A perfect hash of a word's first letter and size finds the only status that it can be. Compilers
 * warn if two statuses get the same slot. An unused slot holds 0, which is "check", and the
 * comparison in `parse` then rejects the word. */
#define SLOT(letter, size) (((size_t)(unsigned char)(letter) + 3 * (size_t)(size)) % 32)

static const unsigned char candidates[32] = {
    [SLOT('c', 5)] = GN_CHECK,        [SLOT('s', 5)] = GN_STALE,
    [SLOT('c', 9)] = GN_CHECKMATE,    [SLOT('s', 9)] = GN_STALEMATE,
    [SLOT('n', 6)] = GN_NOMOVE,       [SLOT('b', 8)] = GN_BAREKING,
    [SLOT('m', 8)] = GN_MAREKING,     [SLOT('i', 12)] = GN_INSUFFICIENT,
    [SLOT('r', 11)] = GN_RESIGNATION, [SLOT('i', 11)] = GN_ILLEGALMOVE,
    [SLOT('t', 9)] = GN_TIMELIMIT,    [SLOT('m', 9)] = GN_MOVELIMIT,
    [SLOT('r', 10)] = GN_REPETITION,  [SLOT('a', 9)] = GN_AGREEMENT,
};

static int parse(gn_text text)
{
    size_t size = gn_size(text);
    int index = candidates[SLOT(gn_peek(text), size)];
    if (size != statuses[index].size) {
        return GN_INVALID_STATUS;
    }
    /* Three overlapping comparisons of 4 bytes cover any size from 4 to 12 without a function
     * call. */
    const char *word = statuses[index].word;
    size_t middle = size / 2 - 2;
    bool same = memcmp(text.at, word, 4) == 0 && memcmp(text.at + middle, word + middle, 4) == 0 &&
                memcmp(text.end - 4, word + size - 4, 4) == 0;
    return same ? index : GN_INVALID_STATUS;
}

static size_t format(int index, char *out)
{
    assert(0 <= index && index < GN_STATUS_COUNT);
    memcpy(out, statuses[index].word, statuses[index].size);
    return statuses[index].size;
}

static int scan(gn_text *folded, gn_letter letter)
{
    (void)letter;
    char word[GN_TOKEN_MAX] = {0};
    size_t size = 0;
    while (size < sizeof word && gn_is_letter(gn_peek(*folded))) {
        word[size++] = (char)('a' + gn_alphabet_place(*folded->at++));
        if (gn_take_separator(folded, "_-") && folded->at == folded->end) {
            return GN_INVALID_STATUS;
        }
    }
    return size ? parse(gn_text_of(word, size)) : GN_INVALID_STATUS;
}

const gn_vocabulary gn_statuses = {
    .noun = "status",
    .count = GN_STATUS_COUNT,
    .invalid = GN_INVALID_STATUS,
    .expected = "one of cgsn.statuses(), as in 'checkmate' (for another site's word, use "
                "cgsn.convert, or source= for a column)",
    .parse = parse,
    .format = format,
    .scan = scan,
};
