/* Thin wrappers around GMP's mpn calls. */
#include "count/big.h"

#include <float.h>
#include <math.h>

#include "base/compiler.h"

/* The most decimal digits that fit in a limb. */
#if GMP_NUMB_BITS == 64
#define LIMB_DIGITS 19
#define LIMB_POWER UINT64_C(10000000000000000000)
#else
#define LIMB_DIGITS 9
#define LIMB_POWER 1000000000
#endif

/* Modulo 2^64, so 0 if a limb has 64 bits. */
#define LIMB_RADIX ((uint64_t)GMP_NUMB_MAX + 1)

static void trim(mb_big *number)
{
    while (number->size > 1 && number->limbs[number->size - 1] == 0)
        number->size--;
}

void mb_big_set(mb_big *number, mp_limb_t value)
{
    number->size = 1;
    number->limbs[0] = value;
}

int mb_big_bits(const mb_big *number)
{
    return mb_big_is_zero(number) ? 0 : (int)mpn_sizeinbase(number->limbs, number->size, 2);
}

void mb_big_multiply_add(mb_big *number, mp_limb_t factor, mp_limb_t addend)
{
    mp_limb_t *const limbs = number->limbs;
    limbs[number->size] = mpn_mul_1(limbs, limbs, number->size, factor);
    number->size++;
    mpn_add_1(limbs, limbs, number->size, addend);
    trim(number);
}

/* Returns the remainder. */
static mp_limb_t divide(mb_big *number, mp_limb_t divisor)
{
    const mp_limb_t rest = mpn_divrem_1(number->limbs, 0, number->limbs, number->size, divisor);
    trim(number);
    return rest;
}

mp_limb_t mb_big_remainder(const mb_big *number, mp_limb_t modulus)
{
    return mpn_mod_1(number->limbs, number->size, modulus);
}

int mb_big_compare(const mb_big *a, const mb_big *b)
{
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return mpn_cmp(a->limbs, b->limbs, a->size);
}

/* GMP's mpn_sec_ calls take their working memory from the caller, so they never allocate. */
static void multiply(mb_big *product, const mb_big *a, const mb_big *b)
{
    mp_limb_t scratch[MB_BIG_LIMBS];
    const mb_big *const longer = a->size >= b->size ? a : b;
    const mb_big *const shorter = a->size >= b->size ? b : a;
    mpn_sec_mul(product->limbs, longer->limbs, longer->size, shorter->limbs, shorter->size,
                scratch);
    product->size = a->size + b->size;
    trim(product);
}

bool mb_big_ratio_exceeds(const mb_big *a, const mb_big *b, const mb_big *c, const mb_big *d)
{
    mb_big left;
    mb_big right;
    multiply(&left, a, d);
    multiply(&right, c, b);
    return mb_big_compare(&left, &right) > 0;
}

static void shift_left(mb_big *shifted, const mb_big *number, int bits)
{
    const mp_size_t zeros = bits / GMP_NUMB_BITS;
    mpn_zero(shifted->limbs, zeros);
    mpn_copyi(shifted->limbs + zeros, number->limbs, number->size);
    shifted->size = zeros + number->size;
    mb_big_multiply_add(shifted, (mp_limb_t)1 << bits % GMP_NUMB_BITS, 0);
}

uint64_t mb_big_divide(mb_big *dividend, const mb_big *divisor)
{
    mp_limb_t quotient[MB_BIG_LIMBS];
    mp_limb_t scratch[5 * MB_BIG_LIMBS];
    uint64_t value = mpn_sec_div_qr(quotient, dividend->limbs, dividend->size, divisor->limbs,
                                    divisor->size, scratch);
    for (mp_size_t i = dividend->size - divisor->size; i-- > 0;)
        value = value * LIMB_RADIX + quotient[i];
    dividend->size = divisor->size;
    trim(dividend);
    return value;
}

double mb_big_share(const mb_big *part, const mb_big *whole)
{
    /* The smallest positive double is 2^-SMALLEST. */
    enum { QUOTIENT_BITS = 62, SMALLEST = DBL_MANT_DIG - DBL_MIN_EXP };
    const int shift = QUOTIENT_BITS + mb_big_bits(whole) - mb_big_bits(part);
    if (mb_big_is_zero(part) || shift - SMALLEST > QUOTIENT_BITS + 1)
        return 0;
    mb_big scaled;
    shift_left(&scaled, part, shift);
    uint64_t quotient = mb_big_divide(&scaled, whole);
    quotient |= !mb_big_is_zero(&scaled); /* a sticky bit, for rounding */

    /* Round once, to as many bits as a double of this size has, with a tie going to even. */
    const int bits = QUOTIENT_BITS + (int)(quotient >> QUOTIENT_BITS != 0);
    const int dropped = MB_MAX(bits - DBL_MANT_DIG, shift - SMALLEST);
    const uint64_t under_half = (UINT64_C(1) << (dropped - 1)) - 1;
    return ldexp((double)((quotient + under_half + (quotient >> dropped & 1)) >> dropped),
                 dropped - shift);
}

size_t mb_big_text(const mb_big *number, char text[MINEBASE_MAX_COUNT_TEXT])
{
    char *const end = text + MINEBASE_MAX_COUNT_TEXT - 1;
    char *first = end;
    mb_big rest = *number;
    do {
        mp_limb_t digits = divide(&rest, LIMB_POWER);
        const int least = mb_big_is_zero(&rest) ? 1 : LIMB_DIGITS;
        for (int i = 0; i < least || digits > 0; i++, digits /= 10)
            *--first = (char)('0' + digits % 10);
    } while (!mb_big_is_zero(&rest));
    *end = '\0';
    memmove(text, first, (size_t)(end - first) + 1);
    return (size_t)(end - first);
}

bool mb_big_parse(span text, mb_big *number)
{
    mb_big_set(number, 0);
    if (text.length == 0 || text.length >= MINEBASE_MAX_COUNT_TEXT ||
        (text.length > 1 && text.text[0] == '0'))
        return false;
    for (size_t at = 0; at < text.length;) {
        mp_limb_t digits = 0;
        mp_limb_t power = 1;
        for (; at < text.length && power < LIMB_POWER; at++, power *= 10) {
            if (!is_digit(text.text[at]))
                return false;
            digits = digits * 10 + (mp_limb_t)(text.text[at] - '0');
        }
        mb_big_multiply_add(number, power, digits);
    }
    return true;
}

const mb_big *mb_binomial_of(mb_binomial *cache, int n, int k)
{
    if (k < 0 || k > n) {
        cache->n = -1;
        mb_big_set(&cache->value, 0);
        return &cache->value;
    }
    if (cache->n != n || cache->k > k || cache->value.size == 0) {
        cache->n = n;
        cache->k = 0;
        mb_big_set(&cache->value, 1);
    }
    for (; cache->k < k; cache->k++) {
        mb_big_multiply_add(&cache->value, (mp_limb_t)(n - cache->k), 0);
        divide(&cache->value, (mp_limb_t)cache->k + 1);
    }
    return &cache->value;
}
