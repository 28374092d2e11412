#include "ply_columns.h"

#include "core/chess/chess_key.h"
#include "core/chess/fen_writer.h"
#include "core/chess/san_writer.h"
#include "core/chess/setup.h"

/* Flipping. With is_relative, a row of Black's is shown as if the two sides were exchanged. */

static GN_ALWAYS_INLINE int side_of(const gn_ply_batch *b, size_t i)
{
    return (b->before.turn ^ (int)i) & 1;
}

static GN_ALWAYS_INLINE bool is_flipped(const gn_ply_batch *b, size_t i)
{
    return b->is_relative & (side_of(b, i) == GN_SECOND);
}

static GN_ALWAYS_INLINE gn_move shown_move(const gn_ply_batch *b, size_t i)
{
    return is_flipped(b, i) ? gn_flip_move(b->plies[i].move) : b->plies[i].move;
}

static GN_ALWAYS_INLINE int16_t shown_pin(const gn_ply_batch *b, size_t i, int code)
{
    return gn_chess_pins[code ^ is_flipped(b, i) * GN_BLACK_BIT];
}

/* A column that needs positions plays the moves again, in one view of the game or in both. The
 * second view is flipped, and row `i` shows the view `is_flipped(b, i)`. */
enum {
    VIEWS = 2
};

static void start_views(const gn_ply_batch *b, gn_chess_position views[VIEWS])
{
    views[0] = b->before;
    if (b->is_relative) {
        views[1] = b->before;
        gn_flip_position(&views[1]);
    }
}

static GN_ALWAYS_INLINE gn_move move_in_view(const gn_ply_batch *b, size_t i, int view)
{
    return view ? gn_flip_move(b->plies[i].move) : b->plies[i].move;
}

/* Numbers */

/* Defines the writer of a column whose item in row `i` of the batch `b` is an expression. */
#define NUMBERS(function, type, expression)                                                        \
    static void function(gn_ply_batch *restrict b, gn_ply_output out)                              \
    {                                                                                              \
        for (size_t i = 0, count = b->count; i < count; i++) {                                     \
            ((type *)out.items)[i] = (type)(expression); /* NOLINT(bugprone-macro-parentheses) */  \
        }                                                                                          \
    }

static GN_ALWAYS_INLINE int unless_null(const gn_ply_batch *b, size_t i, int number)
{
    return b->plies[i].move.type == GN_NULL_MOVE ? GN_MISSING : number;
}

static GN_ALWAYS_INLINE int shown_square(const gn_ply_batch *b, size_t i, int square)
{
    return unless_null(b, i, square ^ is_flipped(b, i) * GN_RANK_FLIP);
}

/* These two give a score in row `i`, after its move if `after` is 1, and before it if that is 0. */
static GN_ALWAYS_INLINE double evaluation_of(const gn_ply_batch *b, size_t i, size_t after)
{
    const gn_move_comments *score = &b->comments[i + after];
    /* A mate in no moves has no sign. It was given by whoever has just moved. */
    double of_white = score->mate_in != 0                  ? score->evaluation
                      : side_of(b, i + after) == GN_SECOND ? INFINITY
                                                           : -INFINITY;
    return is_flipped(b, i) ? 0 - of_white : of_white;
}

static GN_ALWAYS_INLINE int mate_in_of(const gn_ply_batch *b, size_t i, size_t after)
{
    int moves = b->comments[i + after].mate_in;
    return is_flipped(b, i) && moves != GN_NO_MATE_IN ? -moves : moves;
}

NUMBERS(write_row, int64_t, b->row)
NUMBERS(write_game, int64_t, b->game)
NUMBERS(write_ply, int32_t, b->first_number + (int32_t)i)
NUMBERS(write_side, int16_t, side_of(b, i))
NUMBERS(write_piece, int16_t, shown_pin(b, i, b->plies[i].piece))
NUMBERS(write_captured, int16_t, shown_pin(b, i, b->plies[i].captured))
NUMBERS(write_promotion, int16_t,
        shown_pin(b, i, gn_chess_code(side_of(b, i), b->plies[i].move.promotion)))
NUMBERS(write_from_square, int16_t, shown_square(b, i, b->plies[i].move.from))
NUMBERS(write_to_square, int16_t, shown_square(b, i, gn_uci_target(b->plies[i].move)))
NUMBERS(write_move_index, int16_t,
        unless_null(b, i, gn_move_index(b->move_indices, shown_move(b, i))))
NUMBERS(write_clock, double, b->has_clocks ? b->comments[i + 1].clock : NAN)
NUMBERS(write_evaluation_before, double, evaluation_of(b, i, 0))
NUMBERS(write_evaluation_after, double, evaluation_of(b, i, 1))
NUMBERS(write_mate_in_before, int16_t, mate_in_of(b, i, 0))
NUMBERS(write_mate_in_after, int16_t, mate_in_of(b, i, 1))

static void write_gives_check(gn_ply_batch *b, gn_ply_output out)
{
    gn_chess_position position = b->before;
    for (size_t i = 0; i < b->count; i++) {
        gn_play(&position, b->plies[i].move);
        ((int16_t *)out.items)[i] = gn_is_in_check(&position);
    }
}

/* Keys. Each view fills in its own rows. */

static void write_keys_in_view(const gn_ply_batch *b, gn_chess_position *position, int view,
                               size_t after, uint64_t *keys)
{
    uint64_t pieces = gn_pieces_key(position);
    uint64_t rooks = position->castling_rooks;
    uint64_t castling = gn_castling_key(position);
    for (size_t played = 0;; played++) {
        if (!GN_LIKELY(rooks == position->castling_rooks)) {
            rooks = position->castling_rooks;
            castling = gn_castling_key(position);
        }
        size_t row = played - after;
        if (played >= after && is_flipped(b, row) == view) {
            keys[row] = pieces ^ castling ^ gn_turn_key(position);
        }
        if (row + 1 == b->count) {
            return;
        }
        pieces = gn_play_and_rekey(position, move_in_view(b, played, view), pieces);
    }
}

static void write_keys(const gn_ply_batch *b, gn_ply_output out, size_t after)
{
    gn_chess_position views[VIEWS];
    start_views(b, views);
    for (int view = 0; view <= b->is_relative; view++) {
        write_keys_in_view(b, &views[view], view, after, out.items);
    }
}

static void write_key(gn_ply_batch *b, gn_ply_output out)
{
    write_keys(b, out, 0);
}

static void write_key_after(gn_ply_batch *b, gn_ply_output out)
{
    write_keys(b, out, 1);
}

/* Texts */

/* Keeps the text of row `i`, which starts at `text`. Returns where the next one starts. */
static GN_ALWAYS_INLINE char *keep_text(gn_ply_output out, size_t i, char *text, size_t size)
{
    ((int32_t *)out.items)[i] = (int32_t)size;
    gn_add_text(out.worker, out.text, size);
    return text + size;
}

static void write_move(gn_ply_batch *b, gn_ply_output out)
{
    char *at = gn_open_text(out.worker, out.text, b->count * GN_UCI_MAX);
    for (size_t i = 0, count = at ? b->count : 0; i < count; i++) {
        at = keep_text(out, i, at, gn_write_uci(shown_move(b, i), at));
    }
}

static void write_san(gn_ply_batch *b, gn_ply_output out)
{
    char *at = gn_open_text(out.worker, out.text, b->count * GN_SAN_MAX);
    gn_chess_position views[VIEWS];
    start_views(b, views);
    for (size_t i = 0; at && i < b->count; i++) {
        int shown = is_flipped(b, i);
        at = keep_text(out, i, at, gn_write_san_and_play(&views[shown], shown_move(b, i), at));
        if (b->is_relative) {
            gn_play(&views[!shown], move_in_view(b, i, !shown));
        }
    }
}

static GN_ALWAYS_INLINE void write_fens(const gn_ply_batch *b, gn_ply_output out, bool is_after)
{
    char *at = gn_open_text(out.worker, out.text, b->count * GN_FEN_MAX);
    gn_chess_position views[VIEWS];
    gn_fen_writer writers[VIEWS];
    start_views(b, views);
    for (int view = 0; view <= b->is_relative; view++) {
        gn_start_fen_writer(&writers[view], &views[view]);
    }
    for (size_t i = 0; at && i < b->count; i++) {
        int shown = is_flipped(b, i);
        if (!is_after) {
            at = keep_text(out, i, at, gn_write_next_fen(&writers[shown], &views[shown], at));
        }
        gn_play_and_respell(&writers[0], &views[0], b->plies[i].move);
        if (b->is_relative) {
            gn_play_and_respell(&writers[1], &views[1], move_in_view(b, i, 1));
            views[1].move_number = views[0].move_number; /* a flip does not change it */
        }
        if (is_after) {
            at = keep_text(out, i, at, gn_write_next_fen(&writers[shown], &views[shown], at));
        }
    }
}

static void write_fen(gn_ply_batch *b, gn_ply_output out)
{
    write_fens(b, out, false);
}

static void write_fen_after(gn_ply_batch *b, gn_ply_output out)
{
    write_fens(b, out, true);
}

/* Joins the comments up to the next move. Returns their size, or GN_MISSING if there is no text. */
static int32_t join_comments(gn_ply_batch *b, gn_ply_output out)
{
    size_t size = 0;
    for (gn_token token; gn_is_aside(token = gn_next_token(&b->line));) {
        gn_text text = gn_trim(token.text);
        size_t added = token.type == GN_TOKEN_COMMENT ? gn_size(text) : 0;
        char *at = added ? gn_open_text(out.worker, out.text, added + 1) : NULL;
        if (at) {
            *at = ' ';
            memcpy(at + (size > 0), text.at, added);
            added += size > 0;
            b->has_bad_text |= !gn_is_utf8(gn_text_of(at, added));
            gn_add_text(out.worker, out.text, added);
            size += added;
        }
    }
    return size > 0 ? (int32_t)size : GN_MISSING;
}

static void write_comment(gn_ply_batch *b, gn_ply_output out)
{
    for (size_t i = 0; i < b->count; i++) {
        ((int32_t *)out.items)[i] = join_comments(b, out);
    }
}

/* The table */

const gn_ply_column gn_ply_columns[GN_PLY_COLUMNS + 1] = {
    {"game", write_game, GN_PLY_INT64, 0},
    {"ply", write_ply, GN_PLY_INT32, 0},
    {"fen", write_fen, GN_PLY_TEXT, 0},
    {"move", write_move, GN_PLY_TEXT, 0},
    {"piece", write_piece, GN_PLY_PIN, 0},
    {"captured", write_captured, GN_PLY_PIN, 0},
    {"promotion", write_promotion, GN_PLY_PIN, 0},
    {"from_square", write_from_square, GN_PLY_INDEX, 0},
    {"to_square", write_to_square, GN_PLY_INDEX, 0},
    {"clock", write_clock, GN_PLY_FLOAT, GN_NEEDS_COMMENTS},
    {"evaluation_after", write_evaluation_after, GN_PLY_FLOAT, GN_NEEDS_COMMENTS},
    {"mate_in_after", write_mate_in_after, GN_PLY_SIGNED, GN_NEEDS_COMMENTS},
    {"evaluation_before", write_evaluation_before, GN_PLY_FLOAT, GN_NEEDS_COMMENTS},
    {"mate_in_before", write_mate_in_before, GN_PLY_SIGNED, GN_NEEDS_COMMENTS},
    {"side", write_side, GN_PLY_SIDE, 0},
    {"san", write_san, GN_PLY_TEXT, 0},
    {"gives_check", write_gives_check, GN_PLY_BOOL, 0},
    {"fen_after", write_fen_after, GN_PLY_TEXT, 0},
    {"key", write_key, GN_PLY_UINT64, 0},
    {"key_after", write_key_after, GN_PLY_UINT64, 0},
    {"move_index", write_move_index, GN_PLY_INDEX, 0},
    {"comment", write_comment, GN_PLY_TEXT, GN_NEEDS_LINE},
    {NULL, write_row, GN_PLY_INT64, 0},
};

gn_output gn_ply_output_for(gn_ply_type type, gn_library library)
{
    switch (type) {
    case GN_PLY_INT64:
        return gn_never_null(gn_integers_output(library, sizeof(int64_t)));
    case GN_PLY_INT32:
        return gn_never_null(gn_integers_output(library, sizeof(int32_t)));
    case GN_PLY_UINT64:
        return gn_never_null(gn_keys_output(library));
    case GN_PLY_BOOL:
        return gn_never_null(gn_booleans_output(library));
    case GN_PLY_INDEX:
        return gn_integers_output(library, sizeof(int16_t));
    case GN_PLY_SIGNED:
        return gn_signed_output(library, sizeof(int16_t));
    case GN_PLY_FLOAT:
        return gn_floats_output(library);
    case GN_PLY_TEXT:
        return gn_texts_output(library);
    default:
        return gn_categories_output(library, type == GN_PLY_PIN ? GN_PIN_COUNT : 2);
    }
}
