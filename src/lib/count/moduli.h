/* A count is computed modulo several one-word numbers, and reconstructed from its residues. */
#ifndef MB_COUNT_MODULI_H
#define MB_COUNT_MODULI_H

#include "count/big.h"

/* A modulus leaves its top bit free, so the sum of two residues cannot overflow. */
typedef mp_limb_t mb_residue;

enum {
    MB_MODULUS_BITS = GMP_NUMB_BITS - 1,
    MB_MAX_MODULI = MB_MAX_COUNT_CELLS / MB_MODULUS_BITS + 2,
};

typedef struct {
    int count;
    mb_residue moduli[MB_MAX_MODULI];
    mb_residue inverses[MB_MAX_MODULI]; /* of the product of the earlier moduli, modulo each */
} mb_moduli;

/* How many moduli it takes to determine a number of this many bits. */
static inline int mb_moduli_needed(int bits)
{
    return bits / MB_MODULUS_BITS + 1;
}

/* Chooses `count` pairwise coprime moduli, each just under 2^MB_MODULUS_BITS. */
void mb_moduli_choose(mb_moduli *moduli, int count);

/* A random modulus for checking counts, from a range that mb_moduli_choose never uses. */
mb_residue mb_check_modulus(uint64_t seed);

/* The least number with these residues. */
void mb_moduli_combine(const mb_moduli *moduli, const mb_residue *residues, mb_big *number);

#endif
