/* The construction for many cases. With AVX2, the two stages that nearly every case takes, frame
 * and fill, are computed for eight cases at once. Other cases go to corner.c, and the tests compare
 * this file with that one. */
#include "solver/corner.h"

#include "game/case_vector.h"

static minebase_status construct_one(mb_case c, minebase_answer *answer)
{
    return minebase_construct(c.rows, c.cols, c.mines, answer);
}

#ifdef __x86_64__

typedef float floats __attribute__((vector_size(sizeof(mb_vector))));

/* Eight entries. A band is its width plus 256 times its height. */
typedef struct {
    mb_vector top, middle, bottom;
} stacks;

/* As put_on_top in bands.h, onto at most two bands. */
MB_INLINE MB_TARGET_AVX2 stacks put_on_top(mb_vector width, mb_vector height, stacks below)
{
    const mb_vector is_new = (height != 0) & ((below.top & 0xFF) != width);
    return (stacks){mb_vector_choose(is_new, width, below.top) + (height << 8),
                    mb_vector_choose(is_new, below.top, below.middle), is_new & below.middle};
}

MB_INLINE MB_TARGET_AVX2 stacks frame_or_fill(mb_case_vector c, mb_vector safe)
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

    stacks r = {{0}, {0}, {0}};
    r = put_on_top(2 + (fills & columns), mb_vector_choose(fills, column - extra, down), r);
    r = put_on_top(2 + mb_vector_choose(fills, columns + 1, safe & 1),
                   mb_vector_choose(fills, extra, one), r);
    return put_on_top(mb_vector_choose(fills, c.cols, 3 + pairs - down), one + one, r);
}

typedef struct {
    mb_vector two_bands;
    int32_t last_band[MB_VECTOR];
    unsigned rare; /* a bit for each case that is invalid, or is neither frame nor fill */
} eight_entries;

MB_INLINE MB_TARGET_AVX2 void construct_eight(mb_case_vector c, eight_entries *out)
{
    mb_vector common = (c.rows > 2) & (c.rows <= MINEBASE_MAX_SIDE) & (c.cols > 2) &
                       (c.cols <= MINEBASE_MAX_SIDE) & (c.mines >= 0);
    c = (mb_case_vector){c.rows & common, c.cols & common, c.mines & common};
    const mb_vector safe = c.rows * c.cols - c.mines;
    common &= safe >= 8;

    const stacks r = frame_or_fill(c, safe & common);
    out->two_bands = r.top | (mb_vector)_mm256_slli_epi32((__m256i)r.middle, 16);
    memcpy(out->last_band, &r.bottom, sizeof out->last_band);
    out->rare = mb_vector_lanes(~common);
    __asm__("" : : "r"(out) : "memory"); /* a store and loads beat extracting the lanes */
}

/* Fills the block from its start, eight cases at a time, and returns how many it filled. It stops
 * before the first eight that include a rare case, or when fewer than eight remain. */
static MB_TARGET_AVX2 int construct_shape_avx2(int rows, int cols, mb_entry *block)
{
    mb_case_vector c = {(mb_vector){0} + rows, (mb_vector){0} + cols, {0, 1, 2, 3, 4, 5, 6, 7}};
    int mines = 0;
    for (; mines + MB_VECTOR <= rows * cols; mines += MB_VECTOR, c.mines += MB_VECTOR) {
        eight_entries eight;
        construct_eight(c, &eight);
        if (eight.rare != 0)
            break;
#pragma GCC unroll 8
        for (int i = 0; i < MB_VECTOR; i++) {
            const int32_t two_bands = eight.two_bands[i];
            memcpy(&block[mines + i], &two_bands, sizeof two_bands);
            memcpy(&block[mines + i].bands[2], &eight.last_band[i], sizeof(mb_band));
        }
    }
    return mines;
}

/* Answers eight cases at a time, and returns how many it answered. It stops before the first eight
 * that include an invalid case, or when fewer than eight remain. */
static MB_TARGET_AVX2 size_t construct_many_avx2(const mb_case *cases, size_t count,
                                                 minebase_answer *answers)
{
    size_t at = 0;
    for (; at + MB_VECTOR <= count; at += MB_VECTOR) {
        const mb_case_vector c = mb_case_vector_load(&cases[at]);
        eight_entries eight;
        construct_eight(c, &eight);
        mb_case_vector_store(c, eight.two_bands, &answers[at]);
#pragma GCC unroll 8
        for (size_t i = 0; i < MB_VECTOR; i++)
            memcpy(answers[at + i].entry + 2 * sizeof(mb_band), &eight.last_band[i],
                   sizeof(mb_band));
        for (unsigned rare = eight.rare; rare != 0; rare &= rare - 1) {
            const size_t i = at + (size_t)__builtin_ctz(rare);
            if (construct_one(cases[i], &answers[i]) != MINEBASE_OK)
                return at;
        }
    }
    return at;
}

#endif

void mb_construct_shape(int rows, int cols, mb_entry *block)
{
    mb_case c = {rows, cols, 0};
#ifdef __x86_64__
    if (MB_BEST_ISA == MB_ISA_AVX2)
        c.mines = construct_shape_avx2(rows, cols, block);
#endif
    for (; c.mines < rows * cols; c.mines++)
        mb_construct(c, &block[c.mines]);
}

minebase_status mb_construct_many(const mb_case *cases, size_t count, minebase_answer *answers)
{
    size_t done = 0;
#ifdef __x86_64__
    if (count >= MB_VECTOR && MB_BEST_ISA == MB_ISA_AVX2)
        done = construct_many_avx2(cases, count, answers);
#endif
    for (; done < count; done++)
        MB_TRY(construct_one(cases[done], &answers[done]));
    return MINEBASE_OK;
}
