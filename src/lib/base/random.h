/* A small random generator (SplitMix64) with explicit state. It uses only integer arithmetic, so
 * a seed gives the same numbers on every machine. Datasets depend on it: it must not change. */
#ifndef MB_BASE_RANDOM_H
#define MB_BASE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} mb_random;

/* A bijective hash in which each input bit affects every output bit. */
static inline uint64_t mb_mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
    return bits ^ bits >> 31;
}

static inline uint64_t mb_random_next(mb_random *random)
{
    return mb_mix(random->state += UINT64_C(0x9E3779B97F4A7C15));
}

/* An independent stream for each seed and number. Both are hashed, so consecutive ones give
 * unrelated streams. */
static inline mb_random mb_random_stream(uint64_t seed, uint64_t number)
{
    mb_random random = {seed};
    random.state = mb_random_next(&random) ^ mb_mix(number);
    return (mb_random){mb_random_next(&random)};
}

/* From 0 to bound - 1, with a relative bias of at most bound / 2^32. */
static inline int mb_random_below(mb_random *random, int bound)
{
    return (int)((mb_random_next(random) >> 32) * (uint64_t)bound >> 32);
}

/* From 0 to `most`, exactly uniformly, by rejection sampling. */
static inline uint64_t mb_random_up_to(mb_random *random, uint64_t most)
{
    const uint64_t mask = most > 0 ? UINT64_MAX >> __builtin_clzll(most) : 0;
    for (;;) {
        const uint64_t value = mb_random_next(random) & mask;
        if (value <= most)
            return value;
    }
}

/* True with probability `share`. The scaling and the comparison are exact in any arithmetic. */
static inline bool mb_random_chance(mb_random *random, double share)
{
    return (double)(mb_random_next(random) >> 11) < share * 0x1p53;
}

#endif
