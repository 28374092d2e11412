/* What the harnesses on games share. */
#ifndef FUZZ_GAMES_H
#define FUZZ_GAMES_H

#include "jobs.h"

#include "core/chess/game.h"

static inline gn_game_source source_of(gn_text text, gn_text fen)
{
    const gn_text none = gn_text_of("", 0);
    return (gn_game_source){text, {fen, none, NULL}, none, none, none, NULL, NULL};
}

static inline const gn_kernel *fastest_kernel(void)
{
    const gn_kernel *kernels[GN_KERNELS_MAX];
    gn_list_kernels(kernels);
    return kernels[0];
}

#endif
