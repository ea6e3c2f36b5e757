#include "base/random.h"
#include "solver/corner.h"
#include "solver/rule.h"
#include "support/reference.h"
#include "support/unit.h"
#include "verify/check.h"

static mb_entry entries[MB_MAX_CELLS];

/* Both builds of the lockstep player give the same bits, and never pass a board that loses.
 * Returns how many they pass. */
static int expect_lanes_are_sound(int rows, int cols, bool replay)
{
    mb_lockstep *player = mb_lockstep_new();
    int passed = 0;
    for (mb_case first = {rows, cols, 0}; first.mines < rows * cols; first.mines += MB_LANES) {
        uint64_t portable[MB_LANE_WORDS];
        uint64_t best[MB_LANE_WORDS];
        mb_lockstep_play(player, first, entries, MB_ISA_PORTABLE, portable);
        mb_lockstep_play(player, first, entries, MB_BEST_ISA, best);
        EXPECT_CASE(memcmp(portable, best, sizeof best) == 0, first);
        for (int lane = 0; lane < MB_LANES; lane++) {
            const mb_case c = {rows, cols, first.mines + lane};
            const bool won = best[lane / 64] >> lane % 64 & 1;
            EXPECT_CASE(
                !won || (mb_case_is_valid(c) && (!replay || slow_entry_wins(c, &entries[c.mines]))),
                c);
            passed += won;
        }
    }
    free(player);
    return passed;
}

START_TEST(the_lockstep_player_passes_every_constructed_board)
{
    const int shapes[][2] = {{1, 1},   {1, 255}, {255, 2}, {16, 16},
                             {17, 63}, {9, 64},  {50, 65}, {130, 255}};
    for (size_t i = 0; i < MB_COUNT(shapes); i++) {
        mb_case c = {shapes[i][0], shapes[i][1], 0};
        int solvable = 0;
        for (; mb_case_is_valid(c); c.mines++)
            solvable += mb_is_solvable(c, NULL);
        mb_construct_shape(c.rows, c.cols, entries);
        ck_assert_int_eq(expect_lanes_are_sound(c.rows, c.cols, false), solvable);
    }
}
END_TEST

/* Any three bands, in any order of width, filed under their own mine count or one that is near
 * it in some bit. */
static mb_case plant_random_entry(int rows, int cols, mb_random *random)
{
    mb_entry entry = {0};
    for (int i = 0, bands = 1 + mb_random_below(random, 3); i < bands; i++)
        entry.bands[i] = (mb_band){(uint8_t)mb_random_below(random, cols + 2),
                                   (uint8_t)mb_random_below(random, rows / 2 + 2)};
    int mines = rows * cols - entry_safe_cells(&entry);
    if (mb_random_below(random, 4) == 0)
        mines ^= 1 << mb_random_below(random, 10);
    const mb_case c = {rows, cols, MB_MAX(MB_MIN(mines, rows * cols - 1), 0)};
    entries[c.mines] = entry;
    return c;
}

START_TEST(the_lockstep_player_passes_no_wrong_entry)
{
    mb_random random = {4};
    int passed = 0;
    for (int round = 0; round < 300; round++) {
        const int rows = 1 + mb_random_below(&random, round % 2 ? 8 : 30);
        const int cols = 1 + mb_random_below(&random, round % 3 ? 8 : 70);
        for (int i = 0; i < rows * cols; i++)
            plant_random_entry(rows, cols, &random);
        passed += expect_lanes_are_sound(rows, cols, true);
    }
    ck_assert_int_gt(passed, 1000);
}
END_TEST

START_TEST(the_lockstep_player_sees_any_change_among_alike_neighbours)
{
    mb_random random = {6};
    for (int round = 0; round < 300; round++) {
        const int rows = 5 + mb_random_below(&random, 14);
        const int cols = 5 + mb_random_below(&random, 14);
        mb_construct_shape(rows, cols, entries);
        for (int change = 0; change < 20; change++) {
            mb_band *const bands = entries[mb_random_below(&random, rows * cols)].bands;
            if (change % 2) { /* the last two bands become one, or trade a row */
                const int moved = change % 4 == 1 ? bands[2].height : -1;
                bands[1].height += moved;
                bands[2].height -= moved;
            } else {
                ((uint8_t *)bands)[mb_random_below(&random, 6)] ^= 1;
            }
        }
        ck_assert_int_lt(expect_lanes_are_sound(rows, cols, true), rows * cols - 8);
    }
}
END_TEST

START_TEST(a_shape_passes_exactly_when_the_slow_player_agrees)
{
    mb_random random = {5};
    mb_checker checker = {0};
    int passed = 0;
    for (int round = 0; round < 5000; round++) {
        const int rows = 3 + mb_random_below(&random, 16);
        const int cols = 3 + mb_random_below(&random, 16);
        mb_construct_shape(rows, cols, entries);
        const mb_case c = plant_random_entry(rows, cols, &random);
        const mb_entry none = {0};
        const bool is_none = memcmp(&entries[c.mines], &none, sizeof none) == 0;
        const bool right =
            is_none ? !mb_is_solvable(c, NULL) : slow_entry_wins(c, &entries[c.mines]);
        mb_error error;
        const minebase_status status = mb_check_shape(&checker, rows, cols, entries, &error);
        EXPECT_CASE(status == (right ? MINEBASE_OK : MINEBASE_CHECK_FAILED), c);
        passed += right;
    }
    ck_assert(passed > 500 && passed < 4500);
    mb_checker_free(&checker);
}
END_TEST

START_TEST(a_board_that_floods_upwards_falls_to_the_general_player)
{
    mb_construct_shape(6, 9, entries);
    entries[12] = (mb_entry){{{3, 2}, {9, 4}}};
    ck_assert_int_eq(expect_lanes_are_sound(6, 9, true), 6 * 9 - 4 - 1);
    mb_checker checker = {0};
    mb_error error;
    ck_assert_int_eq(mb_check_shape(&checker, 6, 9, entries, &error), MINEBASE_OK);
    mb_checker_free(&checker);
}
END_TEST

void check_tests(TCase *tests)
{
    tcase_add_test(tests, the_lockstep_player_passes_every_constructed_board);
    tcase_add_test(tests, the_lockstep_player_passes_no_wrong_entry);
    tcase_add_test(tests, the_lockstep_player_sees_any_change_among_alike_neighbours);
    tcase_add_test(tests, a_shape_passes_exactly_when_the_slow_player_agrees);
    tcase_add_test(tests, a_board_that_floods_upwards_falls_to_the_general_player);
}
