/* The two stages that nearly every case takes, frame and fill, for eight cases at once. Other cases
 * go to the plain solver, which the tests hold this against. */
#include "bench/construct_many.h"

#include "game/case_vector.h"

static minebase_status construct_one(mb_case c, minebase_answer *answer)
{
    return minebase_construct(c.rows, c.cols, c.mines, answer);
}

#ifdef __x86_64__

typedef float floats __attribute__((vector_size(sizeof(mb_vector))));

/* Eight records. A band is its width plus 256 times its height. */
typedef struct {
    mb_vector top, middle, bottom;
} records;

/* As put_on_top in solver/bands.h, onto at most two bands. */
MB_INLINE MB_TARGET_AVX2 records put_on_top(mb_vector width, mb_vector height, records below)
{
    const mb_vector is_new = (height != 0) & ((below.top & 0xFF) != width);
    return (records){mb_vector_choose(is_new, width, below.top) + (height << 8),
                     mb_vector_choose(is_new, below.top, below.middle), is_new & below.middle};
}

MB_INLINE MB_TARGET_AVX2 records frame_or_fill(mb_case_vector c, mb_vector safe)
{
    const mb_vector one = (mb_vector){0} + 1;
    const mb_vector inside = safe - 2 * (c.rows + c.cols - 2);
    const mb_vector fills = inside > 0;

    const mb_vector pairs = (safe - 8) >> 1;
    const mb_vector down = mb_vector_choose(pairs < c.rows - 3, pairs, c.rows - 3);

    /* Numbers this small divide exactly as floats. */
    const mb_vector column = c.rows - 2;
    const mb_vector columns = __builtin_convertvector(__builtin_convertvector(inside, floats) /
                                                          __builtin_convertvector(column, floats),
                                                      mb_vector);
    const mb_vector extra = inside - columns * column;

    records r = {{0}, {0}, {0}};
    r = put_on_top(2 + (fills & columns), mb_vector_choose(fills, column - extra, down), r);
    r = put_on_top(2 + mb_vector_choose(fills, columns + 1, safe & 1),
                   mb_vector_choose(fills, extra, one), r);
    return put_on_top(mb_vector_choose(fills, c.cols, 3 + pairs - down), one + one, r);
}

static MB_TARGET_AVX2 minebase_status construct_eights(const mb_case *cases, size_t count,
                                                       minebase_answer *answers)
{
    for (; count > 0; count -= MB_VECTOR, cases += MB_VECTOR, answers += MB_VECTOR) {
        mb_case_vector c = mb_case_vector_load(cases);
        mb_vector common = (c.rows > 2) & (c.rows <= MINEBASE_MAX_SIDE) & (c.cols > 2) &
                           (c.cols <= MINEBASE_MAX_SIDE) & (c.mines >= 0);
        c = (mb_case_vector){c.rows & common, c.cols & common, c.mines & common};
        const mb_vector safe = c.rows * c.cols - c.mines;
        common &= safe >= 8;

        const records r = frame_or_fill(c, safe & common);
        int32_t two_bands[MB_VECTOR];
        int32_t last_band[MB_VECTOR];
        _mm256_storeu_si256((__m256i *)two_bands,
                            (__m256i)r.top | _mm256_slli_epi32((__m256i)r.middle, 16));
        _mm256_storeu_si256((__m256i *)last_band, (__m256i)r.bottom);
        __asm__("" : : "r"(two_bands), "r"(last_band) : "memory"); /* loads beat extracting lanes */
#pragma GCC unroll 8
        for (int i = 0; i < MB_VECTOR; i++) {
            memcpy(&answers[i], &cases[i], sizeof cases[i]);
            memcpy(answers[i].record, &two_bands[i], 4);
            memcpy(answers[i].record + 4, &last_band[i], 2);
        }
        for (unsigned rare = mb_vector_lanes(~common); rare != 0; rare &= rare - 1)
            MB_TRY(construct_one(cases[__builtin_ctz(rare)], &answers[__builtin_ctz(rare)]));
    }
    return MINEBASE_OK;
}

#endif

minebase_status bench_construct_many(const mb_case *cases, size_t count, minebase_answer *answers)
{
    size_t done = 0;
#ifdef __x86_64__
    if (count >= MB_VECTOR && MB_BEST_ISA == MB_ISA_AVX2) {
        done = count - count % MB_VECTOR;
        MB_TRY(construct_eights(cases, done, answers));
    }
#endif
    for (; done < count; done++)
        MB_TRY(construct_one(cases[done], &answers[done]));
    return MINEBASE_OK;
}
