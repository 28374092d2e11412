/* The functions that table.c puts into kernels. Each is in the file named for its subject and its
 * instruction set, and gn_kernel in kernels.h says what it must do. */
#ifndef GN_IMPLEMENTATIONS_H
#define GN_IMPLEMENTATIONS_H

#include "kernels.h"

/* The instruction sets that this build has code for. The files of the others compile to nothing. */
#ifdef GN_X86_64
#define GN_HAS_AVX2
/* Old versions of macOS corrupt AVX-512's mask registers when a signal's handler returns. */
#if defined(__GNUC__) && !defined(__APPLE__)
#define GN_HAS_AVX512
#endif
#elif defined(__GNUC__) && defined(__aarch64__) && !defined(__AARCH64EB__)
#define GN_HAS_NEON
#endif

/* tokens_*.c */
void gn_read_tokens_avx2(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                         int count, int16_t *codes);
void gn_read_tokens_neon(const gn_vocabulary *vocabulary, const gn_column *column, int64_t start,
                         int count, int16_t *codes);

/* boards_*.c */
size_t gn_read_plain_board_portable(gn_text text, int width, bool has_promotions, gn_position *out);
size_t gn_read_plain_board_avx2(gn_text text, int width, bool has_promotions, gn_position *out);
size_t gn_read_plain_board_avx512(gn_text text, int width, bool has_promotions, gn_position *out);
size_t gn_read_plain_board_neon(gn_text text, int width, bool has_promotions, gn_position *out);

/* chess_*.c */
extern const gn_chess_kernel gn_chess_avx2;
extern const gn_chess_kernel gn_chess_avx512;
extern const gn_chess_kernel gn_chess_neon;

/* lexer_*.c */
extern const gn_lexer_kernel gn_lexer_portable;
extern const gn_lexer_kernel gn_lexer_avx2;
extern const gn_lexer_kernel gn_lexer_avx512;
extern const gn_lexer_kernel gn_lexer_neon;

/* layouts_*.c */
uint64_t gn_count_pairs_portable(const gn_pairs *pairs);
uint64_t gn_count_pairs_avx2(const gn_pairs *pairs);
uint64_t gn_count_pairs_avx512(const gn_pairs *pairs);
uint64_t gn_count_pairs_neon(const gn_pairs *pairs);

uint64_t gn_count_trios_portable(const gn_trio *trio);
uint64_t gn_count_trios_avx2(const gn_trio *trio);
uint64_t gn_count_trios_neon(const gn_trio *trio);

#endif
