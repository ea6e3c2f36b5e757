#include "base/random.h"
#include "solver/corner.h"
#include "support/reference.h"
#include "support/tables.h"
#include "table/section.h"

static mb_entry wanted[MB_MAX_CELLS];
static mb_entry found[MB_MAX_CELLS];

static const mb_section *expect_round_trip(int rows, int widest, mb_block_source *source)
{
    const mb_section *const section =
        make_section((mb_shape){rows, widest}, (mb_shape){rows, 1}, source);
    for (mb_case c = {rows, 1, 0}; c.cols <= widest; c.cols++) {
        source(rows, c.cols, wanted);
        mb_section_expand(section, c.cols, found);
        EXPECT_CASE(memcmp(wanted, found, (size_t)(rows * c.cols) * sizeof *found) == 0, c);
        for (c.mines = 0; c.mines < rows * c.cols; c.mines++) {
            const mb_entry entry = mb_section_entry(section, c.cols, c.mines);
            EXPECT_CASE(memcmp(&entry, &wanted[c.mines], sizeof entry) == 0, c);
        }
    }
    return section;
}

START_TEST(a_family_shares_nearly_all_its_entries)
{
    static const mb_shape widest[] = {{1, 255}, {2, 255}, {3, 255},  {4, 9},
                                      {50, 50}, {255, 3}, {255, 255}};
    for (size_t i = 0; i < MB_COUNT(widest); i++) {
        const int rows = widest[i].rows;
        const mb_section *const section =
            expect_round_trip(rows, widest[i].cols, mb_construct_shape);
        mb_case bad;
        ck_assert(mb_section_is_valid(section, &bad));
        ck_assert_int_le(section->pool_size, rows * (widest[i].cols + 6));
    }
}
END_TEST

/* The solver's block, with a few bytes changed at random. */
static void noisy_solver(int rows, int cols, mb_entry *block)
{
    mb_random random = mb_random_stream((uint64_t)rows, (uint64_t)cols);
    mb_construct_shape(rows, cols, block);
    for (int changes = mb_random_below(&random, 9); changes > 0; changes--)
        ((uint8_t *)block)[mb_random_below(&random, rows * cols * 6)] =
            (uint8_t)mb_random_next(&random);
}

START_TEST(any_entries_can_be_sliced_while_the_pool_has_room)
{
    for (int rows = 1; rows <= 40; rows++)
        expect_round_trip(rows, 41 - rows / 2, noisy_solver);

    static mb_section section = {.rows = 200, .narrowest = 1, .widest = 200};
    mb_error error;
    ck_assert_int_eq(mb_slice_section(&section, noisy_solver, found, &error),
                     MINEBASE_CHECK_FAILED);
}
END_TEST

START_TEST(validation_agrees_with_the_plain_rules)
{
    mb_random random = {21};
    int passed = 0;
    for (int round = 0; round < 6000; round++) {
        const mb_shape widest = {1 + mb_random_below(&random, round % 20 ? 9 : 50),
                                 1 + mb_random_below(&random, round % 10 ? 9 : 70)};
        mb_section *const section = make_section(widest, widest, mb_construct_shape);
        const int cols = 1 + mb_random_below(&random, widest.cols);
        uint8_t *const byte =
            round % 3 == 0
                ? (uint8_t *)&section->shapes[cols].slices[mb_random_below(&random, 4)].cuts +
                      round % 2
                : (uint8_t *)section->pool + mb_random_below(&random, (int)section->pool_size * 6);
        *byte = (uint8_t)(round % 4 ? *byte + mb_random_below(&random, 3) - 1
                                    : mb_random_below(&random, 2) * 255);

        bool is_sound = true;
        for (mb_case c = {widest.rows, 1, 0}; c.cols <= widest.cols; c.cols++)
            for (c.mines = 0; mb_case_is_valid(c); c.mines++)
                is_sound &= slow_is_valid(section, c);
        mb_case bad;
        EXPECT(mb_section_is_valid(section, &bad) == is_sound, "round %d", round);
        EXPECT_CASE(is_sound || (mb_case_is_valid(bad) && !slow_is_valid(section, bad)), bad);
        passed += is_sound;
    }
    ck_assert(passed > 1000 && passed < 5000);
}
END_TEST

START_TEST(validation_takes_only_a_boards_one_encoding)
{
    static const mb_entry malformed[] = {
        {{{3, 1}, {3, 1}}},
        {{{2, 1}, {1, 1}, {1, 3}}},
        {{{3, 2}, {0, 1}}},
        {{{3, 2}, {1, 0}}},
        {{{4, 1}, {0, 0}, {2, 1}}},
        {{{0, 0}, {3, 2}}},
        {{{4, 1}, {2, 1}, {1, 0}}},
        {{{6, 1}}},
        {{{1, 6}}},
        {{{0, 1}}},
    };
    const mb_case c = {5, 5, 19};
    for (size_t i = 0; i < MB_COUNT(malformed); i++) {
        mb_case bad = {0};
        ck_assert(!mb_section_is_valid(
            make_section((mb_shape){5, 8}, (mb_shape){5, 5}, solver_with(c, malformed[i])), &bad));
        EXPECT_CASE(memcmp(&bad, &c, sizeof c) == 0, bad);
    }
}
END_TEST

void section_tests(TCase *tests)
{
    tcase_add_test(tests, a_family_shares_nearly_all_its_entries);
    tcase_add_test(tests, any_entries_can_be_sliced_while_the_pool_has_room);
    tcase_add_test(tests, validation_agrees_with_the_plain_rules);
    tcase_add_test(tests, validation_takes_only_a_boards_one_encoding);
}
