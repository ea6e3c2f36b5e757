#include <math.h>

#include "base/random.h"
#include "count/sums.h"
#include "support/unit.h"

enum { STRIDE = 5 * MB_LINE_RESIDUES };

static mb_polynomial random_range(mb_random *random, uint32_t slot)
{
    const int low = mb_random_below(random, STRIDE / 2);
    return (mb_polynomial){slot, (uint16_t)low,
                           (uint16_t)(low + 1 + mb_random_below(random, STRIDE / 2))};
}

START_TEST(every_way_of_adding_gives_the_sum_of_the_coefficients)
{
    static _Alignas(64) mb_residue residues[3 * STRIDE];
    mb_random random = {1};
    for (int round = 0; round < 20000; round++) {
        const mb_residue modulus = round % 3 ? ((mb_residue)1 << MB_MODULUS_BITS) - 1 : 3;
        const mb_slots slots = {residues, STRIDE, modulus, round % 2};
        for (size_t i = 0; i < MB_COUNT(residues); i++)
            residues[i] = mb_random_next(&random) % modulus;
        mb_sum s = {random_range(&random, 0), random_range(&random, 1), {2, 0, 0}};
        if (s.a.low > s.b.low)
            s = (mb_sum){s.b, s.a, s.result};
        const int end = MB_MAX(s.a.end, s.b.end);
        s.result.low =
            (uint16_t)(s.a.low + mb_random_below(&random, MB_MIN(s.a.end, s.b.end) - s.a.low));
        s.result.end =
            (uint16_t)(end - mb_random_below(&random, end - MB_MAX(s.b.low, s.result.low)));
        mb_add_polynomials(&slots, &s, 1, round % 4 < 2 ? MB_ISA_PORTABLE : MB_BEST_ISA);
        for (int k = s.result.low; k < s.result.end; k++)
            EXPECT(mb_coefficient(&slots, s.result, k) ==
                       (mb_coefficient(&slots, s.a, k) + mb_coefficient(&slots, s.b, k)) % modulus,
                   "round %d, coefficient %d", round, k);
    }
}
END_TEST

START_TEST(the_longest_polynomials_can_be_written_past_the_cache)
{
    static _Alignas(64) mb_residue residues[2 * MB_MAX_STRIDE];
    const mb_slots slots = {residues, MB_MAX_STRIDE, 7, true};
    const mb_sum s = {
        {0, 0, MB_MAX_COUNT_CELLS}, {0, 1, MB_MAX_COUNT_CELLS + 1}, {1, 0, MB_MAX_COUNT_CELLS + 1}};
    for (int k = 0; k < MB_MAX_COUNT_CELLS; k++)
        residues[k] = 5;
    mb_add_polynomials(&slots, &s, 1, MB_BEST_ISA);
    for (int k = 0; k <= MB_MAX_COUNT_CELLS; k++)
        EXPECT(mb_coefficient(&slots, s.result, k) == (k % MB_MAX_COUNT_CELLS == 0 ? 5 : 3),
               "coefficient %d", k);
}
END_TEST

static mb_big random_big(mb_random *random, int bits)
{
    mb_big number;
    mb_big_set(&number, bits > 0);
    for (int i = 1; i < bits; i++)
        mb_big_multiply_add(&number, 2, mb_random_next(random) & 1);
    return number;
}

START_TEST(a_number_comes_back_from_its_residues_and_from_its_text)
{
    mb_random random = {2};
    for (int bits = 0; bits <= MB_MAX_COUNT_CELLS; bits += bits < 200 ? 1 : 97) {
        const mb_big number = random_big(&random, bits);
        mb_moduli moduli;
        mb_residue residues[MB_MAX_MODULI];
        mb_big again;
        mb_moduli_choose(&moduli, mb_moduli_needed(bits));
        for (int i = 0; i < moduli.count; i++)
            residues[i] = mb_big_remainder(&number, moduli.moduli[i]);
        mb_moduli_combine(&moduli, residues, &again);
        EXPECT(mb_big_compare(&number, &again) == 0 && mb_big_bits(&again) == bits, "%d bits",
               bits);
        EXPECT(mb_check_modulus((uint64_t)bits) < moduli.moduli[moduli.count - 1], "%d bits", bits);

        char text[MINEBASE_MAX_COUNT_TEXT];
        char wanted[MINEBASE_MAX_COUNT_TEXT];
        mb_big_text(&number, text);
        gmp_snprintf(wanted, sizeof wanted, "%Nd", number.limbs, number.size);
        EXPECT(strcmp(text, wanted) == 0 && mb_big_parse(span_of(text), &again) &&
                   mb_big_compare(&number, &again) == 0,
               "%d bits", bits);
    }
    const char *const malformed[] = {"", "00", "012", "-1", "+1", "1 ", "1e3", "1.0"};
    for (size_t i = 0; i < MB_COUNT(malformed); i++)
        ck_assert(!mb_big_parse(span_of(malformed[i]), &(mb_big){0}));
}
END_TEST

START_TEST(a_share_is_rounded_as_division_of_doubles_is)
{
    mb_random random = {3};
    for (int round = 0; round < 4000; round++) {
        mb_big part = random_big(&random, mb_random_below(&random, 30));
        mb_big whole = random_big(&random, round % 5 ? 30 : 1);
        const int halvings =
            round % 2 ? 30
                      : 1020 + mb_random_below(&random, 80); /* to subnormal numbers and zero */
        const double wanted = ldexp((double)part.limbs[0], -halvings / 2) /
                              ldexp((double)whole.limbs[0], halvings - halvings / 2);
        for (int i = 0; i < halvings; i++)
            mb_big_multiply_add(&whole, 2, 0);
        EXPECT(mb_big_share(&part, &whole) == wanted, "round %d: %a, not %a", round,
               mb_big_share(&part, &whole), wanted);
    }
}
END_TEST

START_TEST(gmp_asks_for_no_more_scratch_than_it_is_given)
{
    for (mp_size_t size = 1; size <= MB_BIG_LIMBS; size++) {
        EXPECT(mpn_sec_mul_itch(size, size) <= MB_BIG_LIMBS, "%ld limbs", size);
        EXPECT(mpn_sec_div_qr_itch(MB_BIG_LIMBS, size) <= 5L * MB_BIG_LIMBS, "%ld limbs", size);
    }
}
END_TEST

void arithmetic_tests(TCase *tests)
{
    tcase_add_test(tests, every_way_of_adding_gives_the_sum_of_the_coefficients);
    tcase_add_test(tests, the_longest_polynomials_can_be_written_past_the_cache);
    tcase_add_test(tests, a_number_comes_back_from_its_residues_and_from_its_text);
    tcase_add_test(tests, a_share_is_rounded_as_division_of_doubles_is);
    tcase_add_test(tests, gmp_asks_for_no_more_scratch_than_it_is_given);
}
