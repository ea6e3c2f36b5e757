/* Adding polynomials modulo a number: the hot loop of counting. */
#ifndef MB_COUNT_SUMS_H
#define MB_COUNT_SUMS_H

#include "base/compiler.h"
#include "count/moduli.h"

enum {
    MB_LINE_RESIDUES = 64 / sizeof(mb_residue), /* residues in a cache line */
    MB_MAX_STRIDE = MB_MAX_COUNT_CELLS + MB_LINE_RESIDUES,
};

/* Coefficient k is the number of ways to finish with k more mines. A slot stores those from `low`
 * up to `end`, and the rest are 0 or not needed. So shifting the range multiplies by a power of x
 * without touching the slot. An empty range is the zero polynomial. */
typedef struct {
    uint32_t slot;
    uint16_t low;
    uint16_t end;
} mb_polynomial;

/* result = a + b, where a.low <= b.low. The result has a slot of its own, and its range lies
 * between the lowest and the highest of theirs. */
typedef struct {
    mb_polynomial a;
    mb_polynomial b;
    mb_polynomial result;
} mb_sum;

typedef struct {
    mb_residue *residues;
    size_t stride; /* residues per slot; a whole number of cache lines */
    mb_residue modulus;
    bool exceeds_cache; /* a result will have left the cache before it is read */
} mb_slots;

static inline mb_residue mb_coefficient(const mb_slots *slots, mb_polynomial p, int k)
{
    return k >= p.low && k < p.end ? slots->residues[p.slot * slots->stride + (size_t)(k - p.low)]
                                   : 0;
}

void mb_add_polynomials(const mb_slots *slots, const mb_sum *sums, size_t count, mb_isa isa);

#endif
