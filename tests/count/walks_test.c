#include <math.h>

#include "count/walks.h"
#include "solver/rule.h"
#include "support/unit.h"

static mb_automata automata;
static mb_work work = {.effort.threads = 1};
static mb_error error;
static mb_weights weights;
static mb_board board;

static void make_room(mb_case c, const mb_cell *click)
{
    mb_weights_free(&weights);
    ck_assert_int_eq(mb_weights_init(&weights, c, click, &automata, &work, &error), MINEBASE_OK);
}

/* A layout of this case is a bit for each cell, by rows. */
enum { ROWS = 5, COLS = 4, CELLS = ROWS * COLS, MINES = 4, MAX_STATES = 32 };
static const mb_case small = {ROWS, COLS, MINES};

static uint32_t draw_by_library(mb_random *random)
{
    mb_walks_draw(&weights, small, random, &board);
    uint32_t layout = 0;
    for (int cell = 0; cell < CELLS; cell++)
        layout |= (uint32_t)mb_cells_has(&board.mines, cell / COLS, cell % COLS) << cell;
    return layout;
}

static const mb_edges *edges_at(int cell)
{
    return weights.automaton->edges[mb_layer_of_cell(&weights.grid, cell)];
}

static bool wins(uint32_t layout)
{
    uint32_t state = MB_START_STATE;
    for (int cell = CELLS - 1; cell >= 0; cell--)
        state = layout >> cell & 1 ? edges_at(cell)[state].mine : edges_at(cell)[state].safe;
    return __builtin_popcount(layout) == MINES && weights.automaton->accepts[state];
}

/* Chi-square over the winning layouts, in standard deviations above its mean. */
static double deviations(uint32_t (*draw)(mb_random *))
{
    enum { DRAWS = 10000 };
    static uint16_t counts[1 << CELLS];
    memset(counts, 0, sizeof counts);
    mb_random random = {1};
    for (int i = 0; i < DRAWS; i++)
        counts[draw(&random)]++;

    double layouts = 0;
    double squares = 0;
    for (uint32_t layout = 0; layout < MB_COUNT(counts); layout++) {
        const bool is_winner = __builtin_popcount(layout) == MINES && wins(layout);
        EXPECT(is_winner || counts[layout] == 0, "%x was drawn, and does not win", layout);
        layouts += is_winner;
        squares += counts[layout] * counts[layout];
    }
    const double chi_square = squares * layouts / DRAWS - DRAWS;
    return (chi_square - (layouts - 1)) / sqrt(2 * (layouts - 1));
}

START_TEST(draws_are_uniform_whatever_x_is)
{
    make_room(small, NULL);
    for (uint32_t x = MB_X_ONE / 5; x < 2 * MB_X_ONE; x *= 2) {
        ck_assert_int_eq(mb_weights_sweep(&weights, x, &work, &error), MINEBASE_OK);
        ck_assert_double_lt(fabs(deviations(draw_by_library)), 3);
    }
}
END_TEST

static mb_weight coarse[CELLS + 1][MAX_STATES]; /* each state's, after the cell */

static mb_weight power_of_two_from(uint64_t value)
{
    mb_weight weight = 0;
    while (mb_weight_value(weight) < value)
        weight += 1 << MB_FRACTION_BITS;
    return weight;
}

static uint64_t coarse_value(int cell, uint32_t state)
{
    return mb_weight_value(coarse[cell][state]);
}

/* A sweep with an x of 1, which halves every sum and rounds it up to a power of two. */
static void sweep_coarsely(void)
{
    for (uint32_t state = 0; state < weights.automaton->states[0]; state++)
        coarse[0][state] =
            power_of_two_from((uint64_t)weights.automaton->accepts[state] << MB_WEIGHT_BITS);
    for (int cell = 0; cell < CELLS; cell++) {
        const uint32_t states = weights.automaton->states[mb_layer_of_cell(&weights.grid, cell)];
        for (uint32_t state = 0; state < states; state++) {
            const mb_edges next = edges_at(cell)[state];
            const uint64_t sum = coarse_value(cell, next.safe) + coarse_value(cell, next.mine);
            coarse[cell + 1][state] = power_of_two_from(sum / 2);
            mb_weights_if_safe(&weights, cell)[state] = coarse[cell][next.safe];
        }
        weights.shifts[cell] = MB_X_BITS + 1;
    }
    weights.x = MB_X_ONE;
    weights.start = coarse[CELLS][MB_START_STATE];
}

/* The wrong way: it shares out each choice by the two weights, so that no walk fails. */
static uint32_t draw_without_failing(mb_random *random)
{
    uint32_t layout = 0;
    while (!wins(layout)) {
        uint32_t state = MB_START_STATE;
        layout = 0;
        for (int cell = CELLS - 1; cell >= 0; cell--) {
            const mb_edges next = edges_at(cell)[state];
            const uint64_t safe = coarse_value(cell, next.safe);
            const uint64_t both = safe + coarse_value(cell, next.mine);
            const bool is_mine = mb_random_up_to(random, both - 1) >= safe;
            layout |= (uint32_t)is_mine << cell;
            state = is_mine ? next.mine : next.safe;
        }
    }
    return layout;
}

START_TEST(coarse_weights_are_uniform_too_but_only_because_walks_fail)
{
    make_room(small, NULL);
    sweep_coarsely();
    ck_assert_double_lt(fabs(deviations(draw_by_library)), 3);
    ck_assert_double_gt(deviations(draw_without_failing), 30);
}
END_TEST

static void expect_one_walk_in_500(mb_case c, const mb_cell *click)
{
    enum { DRAWS = 20 };
    make_room(c, click);
    EXPECT_CASE(mb_walks_prepare(&weights, c, &work, &error) == MINEBASE_OK, c);
    mb_random random = {1};
    uint64_t walks = 0;
    for (int i = 0; i < DRAWS; i++)
        walks += mb_walks_draw(&weights, c, &random, &board);
    EXPECT_CASE(walks / DRAWS < 500, c);
}

START_TEST(every_solvable_case_of_12x12_keeps_one_walk_in_500)
{
    for (mb_case c = {12, 12, 0}; mb_safe_cells(c) > 1; c.mines += BY_RUN(1, 20))
        if (mb_is_solvable(c, NULL))
            expect_one_walk_in_500(c, NULL);
}
END_TEST

START_TEST(so_does_every_small_case_with_a_click)
{
    mb_random random = {1};
    FOR_EACH_CASE(c, 6, 7)
    {
        const mb_cell click = {mb_random_below(&random, c.rows), mb_random_below(&random, c.cols)};
        if (mb_safe_cells(c) > 1 && mb_is_solvable(c, &click))
            expect_one_walk_in_500(c, &click);
    }
}
END_TEST

START_TEST(the_estimate_of_work_foresees_further_sweeps)
{
    const mb_case cases[] = {{12, 40, 96}, {12, 40, 384}, {12, 40, 5}};
    for (size_t i = 0; i < MB_COUNT(cases); i++) {
        make_room(cases[i], NULL);
        work.done = 0;
        ck_assert_int_eq(mb_walks_prepare(&weights, cases[i], &work, &error), MINEBASE_OK);
        const uint64_t estimate = mb_walks_work(cases[i]);
        EXPECT_CASE(estimate < 2 * work.done && work.done < 2 * estimate, cases[i]);
    }
}
END_TEST

void walks_tests(TCase *tests)
{
    tcase_add_test(tests, draws_are_uniform_whatever_x_is);
    tcase_add_test(tests, coarse_weights_are_uniform_too_but_only_because_walks_fail);
    tcase_add_test(tests, every_solvable_case_of_12x12_keeps_one_walk_in_500);
    tcase_add_test(tests, so_does_every_small_case_with_a_click);
    tcase_add_test(tests, the_estimate_of_work_foresees_further_sweeps);
}
