/* The Chinese remainder theorem, in Garner's form: the number is found as digits in the mixed radix
 * of the moduli, which takes only arithmetic on single words. */
#include "count/moduli.h"

#include "base/random.h"

#define TOP ((mb_residue)1 << MB_MODULUS_BITS)

/* (a * b + c) modulo m */
static mb_residue multiply_add(mb_residue a, mb_residue b, mb_residue c, mb_residue m)
{
    mp_limb_t wide[2] = {c, 0};
    wide[1] = mpn_addmul_1(wide, &a, 1, b);
    return mpn_mod_1(wide, 2, m);
}

/* The modular inverse, by the extended Euclidean algorithm; 0 if there is none. */
static mb_residue inverse_of(mb_residue value, mb_residue m)
{
    mb_residue rest[2] = {m, value};
    mb_residue times[2] = {0, 1}; /* rest[i] = times[i] * value, modulo m */
    while (rest[1] > 1) {
        const mb_residue next_times = multiply_add(m - rest[0] / rest[1], times[1], times[0], m);
        const mb_residue next_rest = rest[0] % rest[1];
        rest[0] = rest[1];
        times[0] = times[1];
        rest[1] = next_rest;
        times[1] = next_times;
    }
    return rest[1] == 1 ? times[1] : 0;
}

void mb_moduli_choose(mb_moduli *moduli, int count)
{
    moduli->count = 0;
    for (mb_residue m = TOP - 1; moduli->count < count; m -= 2) {
        mb_residue product = 1;
        for (int i = 0; i < moduli->count; i++)
            product = multiply_add(product, moduli->moduli[i], 0, m);
        moduli->moduli[moduli->count] = m;
        moduli->inverses[moduli->count] = inverse_of(product, m);
        if (moduli->inverses[moduli->count] != 0)
            moduli->count++;
    }
}

mb_residue mb_check_modulus(uint64_t seed)
{
    return (TOP / 4 + (mb_residue)mb_mix(seed) % (TOP / 4)) | 1;
}

void mb_moduli_combine(const mb_moduli *moduli, const mb_residue *residues, mb_big *number)
{
    mb_residue digits[MB_MAX_MODULI] = {0};
    for (int i = 0; i < moduli->count; i++) {
        const mb_residue m = moduli->moduli[i];
        mb_residue so_far = 0;
        for (int j = i - 1; j >= 0; j--)
            so_far = multiply_add(so_far, moduli->moduli[j], digits[j], m);
        digits[i] = multiply_add(residues[i] + (m - so_far), moduli->inverses[i], 0, m);
    }
    mb_big_set(number, 0);
    for (int i = moduli->count - 1; i >= 0; i--)
        mb_big_multiply_add(number, moduli->moduli[i], digits[i]);
}
