/* The estimate is sequential importance sampling. It follows one random path through the exact
 * search: a random ship goes on each hit that is still uncovered, and then each other ship on a
 * random free placement. Every layout has exactly one such path. The chance of taking it is one
 * over the product of the numbers of choices on the way, so that product is the sample's weight. */
#include "odds.h"

/* The bounds are on work, and not on time, so that every machine gives the same answer. */
enum {
    QUICK_COUNT_STEPS = 1 << 17,
    LONG_COUNT_STEPS = 1 << 21,
    SHIPS_SAMPLED_MAX = 2000000, /* over all samples */
    SAMPLES_BETWEEN_CHECKS = 1024,
    AMPLE_WORTH = 25000, /* which makes a chance's standard error about 0.003 at most */
    POOR_WORTH = 4000,
};

typedef struct {
    const gn_layouts *layouts;
    gn_random random;
    int order[GN_SHIPS_MAX];
    int64_t ships_sampled;
    double total; /* of the weights */
    double total_of_squares;
    double covering[GN_COORD_COUNT]; /* the weights of the samples that cover each square */
} sampler;

/* Returns the index of the set bit that has `rank` set bits below it. */
static inline int select_bit(uint64_t word, int rank)
{
    /* Each byte of `sums` counts the set bits up to and in that byte. */
    const uint64_t ones = 0x0101010101010101U;
    uint64_t sums = word - (word >> 1 & 0x55 * ones);
    sums = (sums & 0x33 * ones) + (sums >> 2 & 0x33 * ones);
    sums = ((sums + (sums >> 4)) & 0x0F * ones) * ones;
    int shift = gn_lowest_bit((sums + (uint64_t)(0x7F - rank) * ones) & 0x80 * ones) - 7;
    rank -= (int)(sums << 8 >> shift & 0xFF);
    word >>= shift;
    for (int i = 0; i < 7; i++) { /* a fixed count, since a branch on the rank would be a guess */
        word &= word - (i < rank);
    }
    return shift + gn_lowest_bit(word);
}

/* Chooses one of the placements of the bit mask `ships` that are in both sets. Returns how many
 * there were to choose from, which may be none. */
static GN_ALWAYS_INLINE int choose(sampler *self, unsigned ships, const uint64_t *available,
                                   const uint64_t *among, int *ship, int *placement)
{
    const int *starts = self->layouts->starts;
    int before[GN_PLACEMENT_WORDS_MAX]; /* how many choices lie before each word that is listed */
    uint8_t words[GN_PLACEMENT_WORDS_MAX];
    uint8_t owners[GN_PLACEMENT_WORDS_MAX];
    int listed = 0;
    int count = 0;
    for (; ships; ships &= ships - 1) {
        int owner = gn_lowest_bit(ships);
        for (int w = starts[owner]; w < starts[owner + 1]; w++, listed++) {
            before[listed] = count;
            words[listed] = (uint8_t)w;
            owners[listed] = (uint8_t)owner;
            count += gn_count_bits(available[w] & among[w]);
        }
    }
    if (count == 0) {
        return 0;
    }
    int rank = gn_random_choice(&self->random, count);
    int at = 0;
    for (int i = 1; i < listed; i++) {
        at += before[i] <= rank;
    }
    int w = words[at];
    *ship = owners[at];
    *placement = 64 * w + select_bit(available[w] & among[w], rank - before[at]);
    return count;
}

/* Returns the weight of one sample, which is 0 at a dead end, and writes its squares. */
static double draw_sample(sampler *self, gn_bits *covered)
{
    const gn_layouts *layouts = self->layouts;
    uint64_t remaining[GN_PLACEMENT_WORDS_MAX];
    const uint64_t *available = layouts->all;
    const int *next = self->order;
    gn_bits uncovered = layouts->fleet.hit_squares;
    double weight = 1;
    for (unsigned ships = (1U << layouts->fleet.ship_count) - 1; ships; available = remaining) {
        int ship = 0;
        int placement = 0;
        int choices = 0;
        if (gn_any(uncovered)) {
            const uint64_t *covering = gn_covering(layouts, gn_next_hit(layouts, uncovered));
            choices = choose(self, ships, available, covering, &ship, &placement);
        } else {
            while (!(ships >> *next & 1)) {
                next++;
            }
            choices = choose(self, 1U << *next, available, available, &ship, &placement);
        }
        self->ships_sampled++;
        ships &= ~(1U << ship);
        if (choices == 0 || !gn_remove_conflicts(layouts, available, ships, placement, remaining)) {
            return 0;
        }
        weight *= choices;
        *covered = gn_or(*covered, layouts->placements[placement]);
        uncovered = gn_minus(uncovered, *covered);
    }
    return gn_any(uncovered) ? 0 : weight;
}

/* A square that every sample covers gets the same additions as the total, so its chance is exactly
 * 1. Only layouts are added, so a square that none covers has exactly 0. */
static void add_sample(sampler *self)
{
    gn_bits covered = {0};
    double weight = draw_sample(self, &covered);
    double square_of_weight = weight * weight;
    self->total += weight;
    self->total_of_squares += square_of_weight;
    while (weight > 0 && gn_any(covered)) {
        self->covering[gn_pop_lowest(&covered)] += weight;
    }
}

gn_search_end gn_estimate_chances(const gn_layouts *layouts, const gn_searcher *searcher,
                                  double chances[GN_COORD_COUNT], double *worth)
{
    sampler self = {.layouts = layouts};
    gn_order_by_size(&layouts->fleet, self.order);
    for (*worth = 0; *worth < (double)AMPLE_WORTH && self.ships_sampled < SHIPS_SAMPLED_MAX;) {
        if (!searcher->should_continue(searcher->context)) {
            return GN_SEARCH_STOPPED;
        }
        for (int i = 0; i < SAMPLES_BETWEEN_CHECKS; i++) {
            add_sample(&self);
        }
        /* This is Kish's effective sample size. */
        *worth = self.total > 0 ? self.total * self.total / self.total_of_squares : 0;
    }
    if (*worth == 0) {
        return GN_SEARCH_GAVE_UP;
    }
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        chances[square] = self.covering[square] / self.total;
    }
    return GN_SEARCH_FINISHED;
}

gn_search_end gn_find_chances(gn_layouts *layouts, const gn_searcher *searcher,
                              double chances[GN_COORD_COUNT])
{
    gn_search_end counted = gn_count_within(layouts, searcher, QUICK_COUNT_STEPS);
    if (counted == GN_SEARCH_GAVE_UP) {
        double worth = 0;
        gn_search_end estimated = gn_estimate_chances(layouts, searcher, chances, &worth);
        if (estimated == GN_SEARCH_STOPPED || worth >= (double)POOR_WORTH) {
            return estimated;
        }
        /* Most samples met dead ends. Those also cut the exact search short, so it may yet end. */
        gn_order_twins(layouts);
        counted = gn_count_within(layouts, searcher, LONG_COUNT_STEPS);
        if (counted == GN_SEARCH_GAVE_UP) {
            return estimated;
        }
    }
    if (counted == GN_SEARCH_FINISHED) {
        gn_layouts_chances(layouts, chances);
    }
    return counted;
}

int gn_best_shot(const double chances[GN_COORD_COUNT], gn_bits shot, gn_random *random)
{
    double best = 0;
    for (int square = 0; square < GN_COORD_COUNT; square++) {
        best = gn_has(shot, square) ? best : GN_MAX(best, chances[square]);
    }
    int good[GN_COORD_COUNT];
    int count = 0;
    for (int square = 0; square < GN_COORD_COUNT && best > 0; square++) {
        if (!gn_has(shot, square) && chances[square] >= (random ? 0.98 * best : best)) {
            good[count++] = square;
        }
    }
    return count == 0 ? -1 : good[random ? gn_random_choice(random, count) : 0];
}
