#include "base/random.h"
#include "count/bound.h"
#include "count/count.h"
#include "solver/rule.h"
#include "support/reference.h"
#include "support/unit.h"

/* Every mine count of a shape. The caller frees the list. */
static mb_decimals count_shape(int rows, int cols, const mb_cell *click, mb_counting request)
{
    static mb_question questions[MB_MAX_COUNT_CELLS];
    mb_decimals wins;
    mb_error error;
    for (mb_case c = {rows, cols, 0}; mb_case_is_valid(c); c.mines++)
        EXPECT_CASE(mb_question_make(c, click, request.givens, &questions[c.mines], &error) ==
                        MINEBASE_OK,
                    c);
    request.questions = questions;
    request.count = (size_t)rows * (size_t)cols;
    EXPECT(mb_count(&request, &wins, &error) == MINEBASE_OK, "%s", error.message);
    return wins;
}

static void expect_counts(mb_decimals wins, int rows, int cols, const uint64_t *wanted)
{
    for (mb_case c = {rows, cols, 0}; mb_case_is_valid(c); c.mines++)
        EXPECT_CASE(strtoull(mb_decimal_at(&wins, (size_t)c.mines), NULL, 10) == wanted[c.mines],
                    c);
    mb_decimals_free(&wins);
}

static void expect_same(mb_decimals a, mb_decimals b, int cells)
{
    for (size_t i = 0; i < (size_t)cells; i++)
        EXPECT(strcmp(mb_decimal_at(&a, i), mb_decimal_at(&b, i)) == 0,
               "%zu mines in %d cells differ", i, cells);
    mb_decimals_free(&a);
    mb_decimals_free(&b);
}

/* A whole grid in one word, which is fast enough for 2^25 layouts. */
typedef struct {
    int cols;
    uint64_t all;
    uint64_t first_col;
} small_grid;

static uint64_t with_neighbours(const small_grid *g, uint64_t cells)
{
    cells |= (cells << 1 & ~g->first_col) | (cells & ~g->first_col) >> 1;
    cells &= g->all;
    return (cells | cells << g->cols | cells >> g->cols) & g->all;
}

static bool one_click_wins(const small_grid *g, uint64_t mines)
{
    const uint64_t safe = g->all & ~mines;
    const uint64_t zeros = g->all & ~with_neighbours(g, mines);
    if (with_neighbours(g, zeros) != safe)
        return (safe & (safe - 1)) == 0;
    uint64_t opened = zeros & -zeros;
    for (uint64_t before = 0; opened != before;) {
        before = opened;
        opened = with_neighbours(g, opened) & zeros;
    }
    return opened == zeros;
}

START_TEST(brute_force_agrees_on_every_grid_of_up_to_25_cells)
{
    FOR_EACH_SHAPE(c, 5, 25)
    {
        if (c.rows > c.cols || c.rows * c.cols > 25)
            continue;
        small_grid grid = {c.cols, (UINT64_C(1) << c.rows * c.cols) - 1, 0};
        for (int row = 0; row < c.rows; row++)
            grid.first_col |= UINT64_C(1) << row * c.cols;
        uint64_t wins[25] = {0};
        for (uint64_t layout = 0; layout < grid.all; layout++)
            if (one_click_wins(&grid, layout))
                wins[__builtin_popcountll(layout)]++;
        expect_counts(count_shape(c.rows, c.cols, NULL, (mb_counting){0}), c.rows, c.cols, wins);
        expect_counts(count_shape(c.cols, c.rows, NULL, (mb_counting){0}), c.cols, c.rows, wins);
    }
}
END_TEST

enum { SMALL = 15 };

/* For each layout, a bit for each click that wins it. */
static const uint16_t *winning_clicks(int rows, int cols)
{
    static uint16_t clicks[1 << SMALL];
    for (uint32_t layout = 0; layout < 1U << rows * cols; layout++) {
        clicks[layout] = 0;
        for (int click = 0; click < rows * cols; click++) {
            mb_board board;
            board_from_bits(&board, rows, cols, layout, click);
            clicks[layout] |= (uint16_t)(slow_wins(&board, __builtin_popcount(layout)) << click);
        }
    }
    return clicks;
}

/* Each cell is given one time in `sparseness`. */
static mb_givens random_givens(mb_case c, int sparseness, mb_random *random, uint32_t given[2])
{
    mb_givens givens = {0};
    mb_error error;
    given[0] = given[1] = 0;
    for (int row = 0; row < c.rows; row++) {
        char line[SMALL];
        for (int col = 0; col < c.cols; col++) {
            const int kind = mb_random_below(random, 2 * sparseness);
            line[col] = ".*?"[MB_MIN(kind, 2)];
            if (kind < 2)
                given[kind] |= 1U << (row * c.cols + col);
        }
        EXPECT_CASE(
            mb_givens_add_line(&givens, (span){line, (size_t)c.cols}, &error) == MINEBASE_OK, c);
    }
    return givens;
}

/* The cells that the rule keeps free of mines. */
static uint32_t kept_free(mb_case c, const mb_cell *click, minebase_first_click rule)
{
    uint32_t cells = 0;
    for (int i = 0; click && i < c.rows * c.cols; i++) {
        const mb_cell cell = {i / c.cols, i % c.cols};
        if (rule == MINEBASE_FIRST_CLICK_ZERO ? mb_cells_touch(cell, *click)
                                              : mb_cells_equal(cell, *click))
            cells |= 1U << i;
    }
    return rule == MINEBASE_FIRST_CLICK_MOVE ? 0 : cells;
}

/* A click of -1 is any. given[0] are the safe cells and given[1] the mines. */
static void expect_brute_force(mb_case c, const uint16_t *clicks, int cell, mb_counting request,
                               const uint32_t given[2])
{
    const mb_cell at = {cell / c.cols, cell % c.cols};
    const mb_cell *const click = cell < 0 ? NULL : &at;
    const uint32_t clicked = cell < 0 ? 0 : 1U << cell;
    const uint32_t safe = given[0] | kept_free(c, click, request.rule);
    uint64_t wins[SMALL] = {0};
    uint64_t deals[SMALL] = {0};
    for (uint32_t deal = 0; deal < (1U << c.rows * c.cols) - 1; deal++) {
        if ((deal & safe) != 0 || (~deal & given[1]) != 0)
            continue;
        const uint32_t first_free = 1U << __builtin_ctz(~deal);
        const uint32_t layout = deal & clicked ? deal - clicked + first_free : deal;
        deals[__builtin_popcount(deal)]++;
        wins[__builtin_popcount(deal)] += (clicks[layout] & (cell < 0 ? UINT32_MAX : clicked)) != 0;
    }
    expect_counts(count_shape(c.rows, c.cols, click, request), c.rows, c.cols, wins);
    mb_binomial last = {0};
    for (c.mines = 0; mb_case_is_valid(c); c.mines++) {
        const mb_question question = mb_question_of(c, click);
        EXPECT_CASE(mb_deals(request.rule, &question, request.givens, &last)->limbs[0] ==
                        deals[c.mines],
                    c);
    }
}

/* It runs for the default rule, and then for each of the three. */
START_TEST(dealing_every_layout_agrees_for_every_click_and_seeded_givens)
{
    const minebase_first_click rule = (minebase_first_click)_i;
    const int first_click = rule == MINEBASE_FIRST_CLICK_DEFAULT ? -1 : 0;
    mb_random random = {13};
    FOR_EACH_SHAPE(c, 7, 7)
    {
        if (c.rows * c.cols > SMALL)
            continue;
        const uint16_t *const clicks = winning_clicks(c.rows, c.cols);
        for (int cell = first_click; cell < c.rows * c.cols; cell++) {
            uint32_t given[2] = {0, 0};
            expect_brute_force(c, clicks, cell, (mb_counting){.rule = rule}, given);
            for (int sparseness = 1; rule != MINEBASE_FIRST_CLICK_MOVE && sparseness <= 8;
                 sparseness *= 2) {
                const mb_givens givens = random_givens(c, sparseness, &random, given);
                expect_brute_force(c, clicks, cell, (mb_counting){.givens = &givens, .rule = rule},
                                   given);
            }
        }
    }
}
END_TEST

START_TEST(a_shape_and_its_transpose_agree_when_each_is_read_along_its_own_width)
{
    const mb_counting along_rows = {.along_rows = true};
    FOR_EACH_SHAPE(c, 10, 10)
    {
        if (c.rows < c.cols)
            expect_same(count_shape(c.rows, c.cols, NULL, along_rows),
                        count_shape(c.cols, c.rows, NULL, along_rows), c.rows * c.cols);
    }
    expect_same(count_shape(7, 12, &(mb_cell){5, 2}, along_rows),
                count_shape(12, 7, &(mb_cell){2, 5}, (mb_counting){0}), 7 * 12);
}
END_TEST

START_TEST(a_count_is_zero_exactly_where_the_solver_says_impossible)
{
    FOR_EACH_SHAPE(c, 7, 8)
    {
        for (int cell = -1; cell < c.rows * c.cols; cell++) {
            const mb_cell at = {cell / c.cols, cell % c.cols};
            const mb_cell *const click = cell < 0 ? NULL : &at;
            mb_decimals wins = count_shape(c.rows, c.cols, click, (mb_counting){0});
            for (c.mines = 0; mb_case_is_valid(c); c.mines++)
                EXPECT_CASE((strcmp(mb_decimal_at(&wins, (size_t)c.mines), "0") != 0) ==
                                mb_is_solvable(c, click),
                            c);
            mb_decimals_free(&wins);
        }
    }
}
END_TEST

START_TEST(counts_of_several_words_agree_with_a_sweep_modulo_another_number)
{
    const mb_shape shapes[] = {{9, 40}, {4, 255}};
    for (size_t i = 0; i < MB_COUNT(shapes); i++) {
        const mb_residue modulus = mb_check_modulus(i);
        mb_decimals exact = count_shape(shapes[i].rows, shapes[i].cols, NULL, (mb_counting){0});
        mb_decimals rests =
            count_shape(shapes[i].rows, shapes[i].cols, NULL, (mb_counting){.modulus = modulus});
        int most_bits = 0;
        for (size_t mines = 0; mines < (size_t)mb_shape_count(shapes[i]); mines++) {
            mb_big number;
            mb_big rest;
            mb_decimal_value(&exact, mines, &number);
            mb_decimal_value(&rests, mines, &rest);
            EXPECT(mb_big_remainder(&number, modulus) == rest.limbs[0], "%zu mines", mines);
            most_bits = MB_MAX(most_bits, mb_big_bits(&number));
        }
        ck_assert_int_gt(most_bits, 128);
        mb_decimals_free(&exact);
        mb_decimals_free(&rests);
    }
}
END_TEST

START_TEST(every_mine_count_of_the_longest_shape_comes_out_of_one_sweep)
{
    const int rows = BY_RUN(9, 6);
    const int cells = rows * 255;
    mb_decimals rests = count_shape(rows, 255, NULL, (mb_counting){.modulus = 1000000007});
    /* One mine loses only if it is one cell in from an edge. Four safe cells win only in a corner.
     */
    ck_assert_int_eq(strtol(mb_decimal_at(&rests, 1), NULL, 10), (rows - 2) * 253);
    ck_assert_str_eq(mb_decimal_at(&rests, (size_t)cells - 4), "4");
    mb_decimals_free(&rests);
}
END_TEST

START_TEST(the_bound_keeps_growing_evenly_past_the_range_of_a_double)
{
    static const uint8_t open[MB_MAX_COUNT_CELLS];
    mb_work work = {.effort = {.threads = 1}};
    mb_automaton automaton;
    mb_error error;
    int bits[3];
    ck_assert_int_eq(mb_automaton_build(&automaton, 11, &work, &error), MINEBASE_OK);
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(mb_winning_bits(&automaton, &(mb_grid){11, 85 * (i + 1), 0, 0, open},
                                         &work, &bits[i], &error),
                         MINEBASE_OK);
    ck_assert_int_gt(bits[2], 1024);
    ck_assert_int_le(abs(bits[2] - 2 * bits[1] + bits[0]), 2);
    mb_automaton_free(&automaton);
}
END_TEST

START_TEST(the_known_sizes_are_those_of_the_automata)
{
    for (int width = 1; width <= 12; width++) {
        mb_work work = {.effort = {.threads = 3}};
        mb_automaton a;
        mb_error error;
        mb_layer_size most = {0};
        ck_assert_int_eq(mb_automaton_build(&a, width, &work, &error), MINEBASE_OK);
        for (int col = 0; col < width; col++) {
            uint32_t forks = 0;
            for (uint32_t state = 0; state < a.states[col]; state++)
                forks += a.edges[col][state].safe != MB_LOST_STATE &&
                         a.edges[col][state].mine != MB_LOST_STATE;
            most =
                (mb_layer_size){0, MB_MAX(most.states, a.states[col]), MB_MAX(most.forks, forks)};
        }
        ck_assert_uint_eq(most.states, mb_largest_layer(width).states);
        ck_assert_uint_eq(most.forks, mb_largest_layer(width).forks);
        mb_automaton_free(&a);
    }
}
END_TEST

void count_tests(TCase *tests)
{
    tcase_add_test(tests, brute_force_agrees_on_every_grid_of_up_to_25_cells);
    tcase_add_loop_test(tests, dealing_every_layout_agrees_for_every_click_and_seeded_givens,
                        MINEBASE_FIRST_CLICK_DEFAULT, MINEBASE_FIRST_CLICK_MOVE + 1);
    tcase_add_test(tests, a_shape_and_its_transpose_agree_when_each_is_read_along_its_own_width);
    tcase_add_test(tests, a_count_is_zero_exactly_where_the_solver_says_impossible);
    tcase_add_test(tests, counts_of_several_words_agree_with_a_sweep_modulo_another_number);
    tcase_add_test(tests, every_mine_count_of_the_longest_shape_comes_out_of_one_sweep);
    tcase_add_test(tests, the_bound_keeps_growing_evenly_past_the_range_of_a_double);
    tcase_add_test(tests, the_known_sizes_are_those_of_the_automata);
}
