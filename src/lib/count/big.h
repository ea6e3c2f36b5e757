/* Unsigned big integers of fixed capacity. They use only those of GMP's low-level calls that never
 * allocate, because the others abort when memory runs out. */
#ifndef MB_COUNT_BIG_H
#define MB_COUNT_BIG_H

#include <gmp.h>

#include "base/text.h"
#include "minebase.h"

/* A count is less than 2^MB_MAX_COUNT_CELLS, and there is room for the product of two. */
enum {
    MB_MAX_COUNT_CELLS = MINEBASE_MAX_COUNT_WIDTH * MINEBASE_MAX_SIDE,
    MB_BIG_LIMBS = 2 * (MB_MAX_COUNT_CELLS / GMP_NUMB_BITS + 2),
};

typedef struct {
    mp_size_t size; /* at least 1; the top limb is 0 only for zero */
    mp_limb_t limbs[MB_BIG_LIMBS];
} mb_big;

void mb_big_set(mb_big *number, mp_limb_t value);

static inline bool mb_big_is_zero(const mb_big *number)
{
    return number->limbs[number->size - 1] == 0;
}

int mb_big_bits(const mb_big *number);

/* number = number * factor + addend */
void mb_big_multiply_add(mb_big *number, mp_limb_t factor, mp_limb_t addend);

mp_limb_t mb_big_remainder(const mb_big *number, mp_limb_t modulus);

/* Returns the quotient, and leaves the remainder in the dividend. The dividend must be at least the
 * divisor, and less than 2^64 times it. */
uint64_t mb_big_divide(mb_big *dividend, const mb_big *divisor);

/* Less than, equal to or greater than 0, as a is to b. */
int mb_big_compare(const mb_big *a, const mb_big *b);

/* Whether a / b > c / d. */
bool mb_big_ratio_exceeds(const mb_big *a, const mb_big *b, const mb_big *c, const mb_big *d);

/* The double nearest to part / whole, where part <= whole and whole > 0. */
double mb_big_share(const mb_big *part, const mb_big *whole);

/* Writes a count in decimal, and returns its length. */
size_t mb_big_text(const mb_big *number, char text[MINEBASE_MAX_COUNT_TEXT]);

/* Reads what mb_big_text writes, and returns false for anything else. */
bool mb_big_parse(span text, mb_big *number);

/* Caches the last binomial coefficient, since the next one usually has the same n and k + 1. */
typedef struct {
    int n;
    int k;
    mb_big value;
} mb_binomial;

/* n choose k, which is 0 unless 0 <= k <= n. It lies in the cache, which may start zeroed. */
const mb_big *mb_binomial_of(mb_binomial *cache, int n, int k);

#endif
