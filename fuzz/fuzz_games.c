/* Games of chess. Every kernel, and the memo of moves, is held to the plain lexer. Each move that a
 * word names is held to the list of legal moves, each FEN to the general reader, and the jobs to
 * both. */
#include "games.h"

#include "core/chess/fen_writer.h"
#include "core/chess/legal_moves.h"
#include "core/chess/moves.h"
#include "core/chess/notation.h"
#include "core/chess/setup.h"
#include "core/chess/typed_move.h"
#include "core/columns/jobs/game_job.h"
#include "core/positions/key.h"

enum {
    PLIES_MAX = 600
};

static gn_position_buffer scratch;

static gn_token next_token(gn_main_line *line)
{
    gn_token token;
    do {
        token = gn_next_token(line);
    } while (token.type == GN_TOKEN_COMMENT && !line->wants_comments);
    return token;
}

static void check_tokens(gn_text text, const gn_lexer_kernel *kernel, bool wants_comments)
{
    gn_main_line indexed;
    gn_main_line plain;
    gn_start_main_line(&indexed, text, kernel);
    gn_start_main_line(&plain, text, NULL);
    indexed.wants_comments = plain.wants_comments = wants_comments;
    for (const char *before = text.at;; before = plain.lexer.text.at) {
        gn_token a = next_token(&indexed);
        gn_token b = next_token(&plain);
        CHECK(a.type == b.type && a.text.at == b.text.at && a.text.end == b.text.end);
        CHECK(before <= b.text.at && b.text.at <= b.text.end && b.text.end <= text.end);
        if (b.type == GN_TOKEN_END || b.type == GN_TOKEN_UNMATCHED) {
            return;
        }
        CHECK(plain.lexer.text.at > before);
    }
}

typedef struct {
    int status;
    gn_game game;
    gn_ply plies[PLIES_MAX];
    gn_move_comments comments[PLIES_MAX];
} replayed;

static void replay(gn_game_source source, bool wants_comments, replayed *out)
{
    memset(out, 0, sizeof *out);
    out->status = gn_open_game(&out->game, &source, &scratch);
    if (out->status == 0) {
        out->status =
            gn_play_moves(&out->game, PLIES_MAX, out->plies, wants_comments ? out->comments : NULL);
    }
}

/* Each kernel replays the game with a memo that earlier inputs have filled. */
static void check_kernels(gn_text text, bool wants_comments)
{
    static gn_move_memo memo;
    static replayed plain;
    static replayed quick;
    gn_game_source source = source_of(text, gn_text_of("", 0));
    replay(source, wants_comments, &plain);
    const gn_kernel *kernels[GN_KERNELS_MAX];
    for (int k = gn_list_kernels(kernels) - 1; k >= 0; k--) {
        check_tokens(text, kernels[k]->lexer, wants_comments);
        source.kernel = kernels[k]->lexer;
        source.memo = &memo;
        replay(source, wants_comments, &quick);
        CHECK(quick.status == plain.status);
        if (plain.status > 0) {
            size_t count = (size_t)plain.status;
            CHECK(quick.game.result == plain.game.result);
            CHECK(memcmp(quick.plies, plain.plies, count * sizeof *plain.plies) == 0);
            CHECK(memcmp(quick.comments, plain.comments, count * sizeof *plain.comments) == 0);
            char fens[2][GN_FEN_MAX];
            CHECK(gn_same_text(gn_text_of(fens[0], gn_write_fen(&quick.game.position, fens[0])),
                               gn_text_of(fens[1], gn_write_fen(&plain.game.position, fens[1]))));
        }
    }
}

static bool same_move(gn_move a, gn_move b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* A move is legal if the generator has it, and the mover's king is not attacked after it. */
static bool is_legal(const gn_chess_position *position, gn_move move)
{
    gn_move listed = gn_move_to(position, move.from, move.to);
    listed.promotion = move.promotion;
    bool is_listed = position->sides[position->turn] >> move.from & 1 &&
                     gn_destinations(position, move.from) >> move.to & 1 &&
                     same_move(listed, move) &&
                     gn_must_promote(position, move) == (move.promotion != GN_EMPTY);
    gn_chess_position after = *position;
    if (is_listed) {
        gn_play(&after, move);
    }
    uint64_t king = gn_pieces_of(&after, position->turn, GN_KING);
    return is_listed && (position->board.squares[move.to] & GN_KIND_BITS) != GN_KING &&
           !gn_is_attacked(&after, gn_lowest_bit(king), after.turn, gn_occupied(&after), 0);
}

typedef struct {
    const gn_chess_position *position;
    int count;
} counter;

static void count_if_legal(void *context, gn_move move)
{
    counter *found = context;
    move.type = gn_move_to(found->position, move.from, move.to).type;
    CHECK(is_legal(found->position, move));
    found->count++;
}

/* The generator that uses masks is held to playing each move. */
static void check_legal_moves(const gn_chess_position *position)
{
    int expected = 0;
    for (uint64_t own = position->sides[position->turn]; own; own &= own - 1) {
        int from = gn_lowest_bit(own);
        for (uint64_t targets = gn_destinations(position, from); targets; targets &= targets - 1) {
            gn_move move = gn_move_to(position, from, gn_lowest_bit(targets));
            move.promotion = gn_must_promote(position, move) ? GN_QUEEN : GN_EMPTY;
            expected += is_legal(position, move) * (move.promotion ? 4 : 1);
        }
    }
    gn_legal_moves moves;
    gn_find_legal_moves(position, &moves);
    counter found = {position, 0};
    gn_each_legal_move(&moves, count_if_legal, &found);
    CHECK(found.count == expected && gn_count_legal_moves(&moves) == expected);
}

static void check_typed_move(const gn_chess_position *position, gn_text text)
{
    gn_fitting_moves found;
    gn_move_status status = gn_find_typed_move(position, text, &found);
    if (status == GN_MOVE_FOUND || status == GN_MOVE_AMBIGUOUS) {
        CHECK((found.count == 1) == (status == GN_MOVE_FOUND));
        for (int i = 0; i < found.count; i++) {
            CHECK(is_legal(position, found.moves[i]));
        }
    }
}

static void check_fen(const gn_chess_position *position, gn_text fen)
{
    gn_chess_position again;
    int reason = gn_read_start(source_of(fen, fen).start, &scratch, &again, NULL);
    if (reason != 0) { /* after a null move in check, the mover could take the king */
        int king = gn_lowest_bit(gn_pieces_of(position, !position->turn, GN_KING));
        CHECK(gn_is_attacked(position, king, position->turn, gn_occupied(position), 0));
        return;
    }
    CHECK(memcmp(&again.board, &position->board, sizeof again.board) == 0);
    CHECK(again.turn == position->turn && again.castling_rooks == position->castling_rooks);
    CHECK(again.en_passant == gn_legal_en_passant(position));
    CHECK(position->move_number > INT32_MAX || position->halfmove_clock > INT32_MAX ||
          (again.halfmove_clock == position->halfmove_clock &&
           again.move_number == position->move_number));
}

static gn_text text_in(const gn_output *output, int64_t row)
{
    const int64_t *offsets = gn_output_row(output, row);
    return (gn_text){output->text.bytes + offsets[0], output->text.bytes + offsets[1]};
}

static const char *const column_names[] = {"fen",   "move",    "san",        "key",
                                           "clock", "comment", "move_index", "fen_after"};

/* Checks one move against row `row` of those columns. */
static void check_ply(const gn_chess_position *before, gn_move move, const gn_output *outputs,
                      int64_t row)
{
    char fen[GN_FEN_MAX];
    CHECK(gn_same_text(text_in(&outputs[0], row), gn_text_of(fen, gn_write_fen(before, fen))));
    check_fen(before, text_in(&outputs[0], row));
    CHECK(move.type == GN_NULL_MOVE || is_legal(before, move));
    gn_move again;
    CHECK(gn_find_any_move(before, text_in(&outputs[1], row), &again) == GN_MOVE_FOUND);
    CHECK(same_move(again, move));
    gn_fitting_moves typed;
    gn_move_status status = gn_find_typed_move(before, text_in(&outputs[2], row), &typed);
    CHECK(move.type == GN_NULL_MOVE ||
          (status == GN_MOVE_FOUND && same_move(typed.moves[0], move)));
    /* check_fen has left the position in the scratch, unless a clock is too large to be read. */
    CHECK(before->move_number > INT32_MAX || before->halfmove_clock > INT32_MAX ||
          *(uint64_t *)gn_output_row(&outputs[3], row) == gn_position_key(&scratch.position));
    check_legal_moves(before);
}

/* The short path for a word must agree with the general one. */
static void check_notation(const gn_chess_position *position, gn_token token)
{
    gn_move quick;
    gn_move general;
    gn_move_status status = gn_find_move(position, token.text, &quick);
    CHECK(status == gn_find_any_move(position, token.text, &general));
    CHECK(status != GN_MOVE_FOUND || same_move(quick, general));
}

static void check_game(gn_text text)
{
    check_kernels(text, false);
    check_kernels(text, true);
    gn_cell cell = gn_text_cell(text);
    gn_column column = {
        .layout = GN_LAYOUT_CELLS, .stride = sizeof cell, .values = (char *)&cell, .length = 1};
    static gn_move_indices indices;
    if (indices.moves[0].from == 0) {
        gn_fill_move_indices(&indices);
    }
    gn_plies_job job = {.most = INT32_MAX, .move_indices = &indices};
    for (size_t i = 0; i < GN_COUNT_OF(column_names); i++) {
        const gn_ply_column *found = gn_ply_columns;
        while (strcmp(found->name, column_names[i]) != 0) {
            found++;
        }
        /* A comment that is not UTF-8 would be a fault that only the job sees. */
        job.columns[job.column_count] = found;
        job.column_count += !(found->needs & GN_NEEDS_LINE) || gn_is_utf8(text);
    }
    int reasons[ROWS_MAX];
    gn_init_plies_job(&job, GN_FOR_ARROW, GN_ERRORS_RAISE, fastest_kernel());
    int64_t rows = run_job(&job.base.job, &column, reasons);

    gn_game_source source = source_of(text, gn_text_of("", 0));
    gn_game game;
    int status = gn_open_game(&game, &source, &scratch);
    while (status >= 0) {
        gn_chess_position before = game.position;
        check_notation(&before, game.token);
        check_typed_move(
            &before, gn_text_of(game.token.text.at, GN_MIN((size_t)(text.end - game.token.text.at),
                                                           gn_size(text) % 12)));
        gn_ply ply;
        status = gn_play_moves(&game, 1, &ply, NULL);
        if (status <= 0) {
            break;
        }
        if (reasons[0] == 0) {
            CHECK(game.plies <= rows);
            check_ply(&before, ply.move, job.outputs, game.plies - 1);
        }
    }
    status = gn_is_blank(text) ? 0 : status;
    CHECK(reasons[0] == status && rows == (status == 0 ? game.plies : 0));
    if (status != 0) {
        char message[GN_GAME_MESSAGE_MAX];
        gn_explain_game(source, &scratch, message);
        CHECK(strchr(message, ':') && strlen(message) < sizeof message - 1);
    }
    release_job(&job.base.job);
}

/* One of the moves that the generator has, which may be illegal; or if it has none, a null move. */
static gn_move choose_move(const gn_chess_position *position, unsigned choice)
{
    gn_move moves[16 * 28];
    unsigned count = 0;
    for (uint64_t own = position->sides[position->turn]; own; own &= own - 1) {
        int from = gn_lowest_bit(own);
        for (uint64_t targets = gn_destinations(position, from); targets; targets &= targets - 1) {
            moves[count++] = gn_move_to(position, from, gn_lowest_bit(targets));
        }
    }
    gn_move move = count ? moves[choice % count] : (gn_move){.type = GN_NULL_MOVE};
    move.promotion = (uint8_t)(gn_must_promote(position, move) ? GN_KNIGHT + choice % 4 : GN_EMPTY);
    return move;
}

/* Random text is seldom a long game, so the input's bytes also choose the moves of one. */
static void check_chosen_game(gn_text choices)
{
    static char text[8 * 4200];
    size_t size = 0;
    gn_chess_position position;
    gn_set_up_start(&position);
    int32_t plies = 0;
    for (; choices.at < choices.end && plies < PLIES_MAX; choices.at++) {
        gn_move move = choose_move(&position, (uint8_t)*choices.at);
        if (move.type == GN_NULL_MOVE) {
            break;
        }
        size_t length = gn_write_uci(move, text + size);
        gn_move found;
        bool is_found =
            gn_find_move(&position, gn_text_of(text + size, length), &found) == GN_MOVE_FOUND;
        CHECK(is_found == is_legal(&position, move));
        if (is_found) {
            size += length;
            text[size++] = ' ';
            gn_play(&position, found);
            plies++;
        }
    }
    check_game(gn_text_of(text, size));
}

static void fuzz(gn_text input)
{
    gn_init_position_buffer(&scratch);
    check_game(input);
    gn_chess_position start;
    gn_set_up_start(&start);
    check_typed_move(&start, input);
    check_chosen_game(input);
}
