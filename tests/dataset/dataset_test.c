/* The public calls. tests/cli/test_python_datasets.py holds their items against the commands. */
#include <pthread.h>

#include "support/unit.h"

enum { ITEMS = 24, THREADS = 4 };

static char message[MINEBASE_MAX_MESSAGE];

static minebase_recipe *recipe_of(minebase_kind kind)
{
    minebase_recipe *recipe = NULL;
    ck_assert_int_eq(minebase_recipe_new(kind, &recipe), MINEBASE_OK);
    recipe->rows = recipe->cols = recipe->mines = (minebase_range){5, 5};
    recipe->count = kind == MINEBASE_LAYOUTS ? 0 : ITEMS;
    return recipe;
}

static minebase_dataset *open_and_free(minebase_recipe *recipe)
{
    minebase_dataset *dataset = NULL;
    EXPECT(minebase_dataset_open(recipe, NULL, &dataset, message, sizeof message) == MINEBASE_OK,
           "%s", message);
    free(recipe);
    return dataset;
}

typedef struct {
    minebase_dataset *dataset;
    minebase_item *items[ITEMS];
} reader;

static void *read_backwards(void *context)
{
    reader *const r = context;
    for (size_t i = ITEMS; i-- > 0;)
        minebase_dataset_item(r->dataset, i, &r->items[i], NULL, 0);
    return NULL;
}

START_TEST(threads_get_the_same_items_in_any_order_and_may_keep_them)
{
    minebase_dataset *const dataset = open_and_free(recipe_of((minebase_kind)_i));
    reader readers[THREADS];
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; t++) {
        readers[t].dataset = dataset;
        ck_assert_int_eq(pthread_create(&threads[t], NULL, read_backwards, &readers[t]), 0);
    }
    minebase_item *items[ITEMS];
    for (size_t i = 0; i < ITEMS; i++)
        ck_assert_int_eq(minebase_dataset_item(dataset, i, &items[i], NULL, 0), MINEBASE_OK);
    for (int t = 0; t < THREADS; t++)
        pthread_join(threads[t], NULL);
    minebase_dataset_close(dataset);

    ck_assert_str_ne(items[0]->board, items[1]->board);
    for (size_t i = 0; i < ITEMS; i++) {
        for (int t = 0; t < THREADS; t++) {
            ck_assert_str_eq(readers[t].items[i]->board, items[i]->board);
            ck_assert_pstr_eq(readers[t].items[i]->prompt, items[i]->prompt);
            free(readers[t].items[i]);
        }
        ck_assert((items[i]->puzzle != NULL) == (_i == MINEBASE_PUZZLES));
        free(items[i]);
    }
}
END_TEST

START_TEST(there_is_no_item_past_the_last)
{
    minebase_dataset *const dataset = open_and_free(recipe_of((minebase_kind)_i));
    const uint64_t count = minebase_dataset_count(dataset);
    minebase_item *item = NULL;
    ck_assert_int_eq(minebase_dataset_item(dataset, count, &item, message, sizeof message),
                     MINEBASE_INVALID_INPUT);
    ck_assert_ptr_null(item);
    EXPECT_TEXT(message, "there is no item");

    char packed[300];
    ck_assert_int_eq(minebase_dataset_pack(dataset, count - 1, 1, packed, NULL, 0),
                     _i == MINEBASE_PUZZLES ? MINEBASE_INVALID_INPUT : MINEBASE_OK);
    ck_assert_int_eq(minebase_dataset_pack(dataset, count - 1, 2, packed, NULL, 0),
                     MINEBASE_INVALID_INPUT);
    minebase_dataset_close(dataset);
}
END_TEST

START_TEST(a_dataset_keeps_no_pointer_of_its_recipe)
{
    minebase_cell click = {0, 4};
    minebase_range level = {2, 2};
    minebase_recipe *const recipe = recipe_of(MINEBASE_PUZZLES);
    recipe->click = &click;
    recipe->level = &level;
    minebase_dataset *const dataset = open_and_free(recipe);
    click.col = 0;
    level = (minebase_range){1, 1};
    minebase_item *item = NULL;
    ck_assert_int_eq(minebase_dataset_item(dataset, 0, &item, NULL, 0), MINEBASE_OK);
    ck_assert(item->puzzle[4] == 'c' && item->level == 2);
    free(item);
    minebase_dataset_close(dataset);
}
END_TEST

START_TEST(small_samples_are_uniform_unless_they_are_to_be_grown)
{
    minebase_recipe *const recipe = recipe_of(MINEBASE_SAMPLES);
    recipe->grown = _i == 1;
    minebase_dataset *const dataset = open_and_free(recipe);
    ck_assert(minebase_dataset_is_uniform(dataset) == (_i == 0));
    minebase_dataset_close(dataset);
}
END_TEST

START_TEST(setting_one_end_of_a_puzzles_mines_leaves_the_other_open)
{
    minebase_recipe *recipe = NULL;
    ck_assert_int_eq(minebase_recipe_new(MINEBASE_PUZZLES, &recipe), MINEBASE_OK);
    recipe->count = 1;
    if (_i == 0)
        recipe->mines.high = 0;
    else
        recipe->mines.low = 63;
    minebase_dataset *const dataset = open_and_free(recipe);
    minebase_item *item = NULL;
    ck_assert_int_eq(minebase_dataset_item(dataset, 0, &item, NULL, 0), MINEBASE_OK);
    ck_assert_int_eq(item->mines, _i == 0 ? 0 : 63);
    free(item);
    minebase_dataset_close(dataset);
}
END_TEST

static void expect_refusal(minebase_recipe *recipe, const minebase_effort *effort,
                           minebase_status status, const char *reason)
{
    minebase_dataset *dataset = NULL;
    ck_assert_int_eq(minebase_dataset_open(recipe, effort, &dataset, message, sizeof message),
                     status);
    ck_assert_ptr_null(dataset);
    EXPECT_TEXT(message, reason);
    free(recipe);
}

#define EXPECT_INVALID(kind, member, value, reason)                    \
    do {                                                               \
        minebase_recipe *const recipe_ = recipe_of(kind);              \
        recipe_->member = (value);                                     \
        expect_refusal(recipe_, NULL, MINEBASE_INVALID_INPUT, reason); \
    } while (0)

START_TEST(what_no_command_could_ask_for_is_refused)
{
    const minebase_cell far = {INT32_MAX, -1};
    minebase_recipe *none = NULL;
    ck_assert_int_eq(minebase_recipe_new((minebase_kind)3, &none), MINEBASE_INVALID_INPUT);
    EXPECT_INVALID(MINEBASE_SAMPLES, kind, (minebase_kind)9, "no kind");
    EXPECT_INVALID(MINEBASE_SAMPLES, split, (minebase_split)4, "no split");
    EXPECT_INVALID(MINEBASE_SAMPLES, wrong, strtod("nan", NULL), "wrong takes a share");
    EXPECT_INVALID(MINEBASE_SAMPLES, click, &far, "is off a 5x5 board");
    EXPECT_INVALID(MINEBASE_SAMPLES, solutions, 2, "solutions does not apply");
    EXPECT_INVALID(MINEBASE_PUZZLES, hard, true, "hard does not apply");
    EXPECT_INVALID(MINEBASE_PUZZLES, grown, true, "grown does not apply");
    EXPECT_INVALID(MINEBASE_PUZZLES, impossible, MINEBASE_NO_SHARE, "impossible takes a share");
    EXPECT_INVALID(MINEBASE_LAYOUTS, seed, 2, "seed does not apply");
    EXPECT_INVALID(MINEBASE_LAYOUTS, mines.high, 6, "one case");
}
END_TEST

static bool stop(void *context, uint64_t done, uint64_t total)
{
    (void)context, (void)done, (void)total;
    return false;
}

START_TEST(opening_can_be_cancelled)
{
    const minebase_effort effort = {.progress = stop};
    expect_refusal(recipe_of(MINEBASE_LAYOUTS), &effort, MINEBASE_CANCELLED, "");
    minebase_recipe *const with_trial = recipe_of(MINEBASE_SAMPLES);
    with_trial->hard = true;
    expect_refusal(with_trial, &effort, MINEBASE_CANCELLED, "");
}
END_TEST

void dataset_tests(TCase *tests)
{
    const int kinds = MINEBASE_LAYOUTS + 1;
    tcase_add_loop_test(tests, threads_get_the_same_items_in_any_order_and_may_keep_them, 0, kinds);
    tcase_add_loop_test(tests, there_is_no_item_past_the_last, 0, kinds);
    tcase_add_test(tests, a_dataset_keeps_no_pointer_of_its_recipe);
    tcase_add_loop_test(tests, small_samples_are_uniform_unless_they_are_to_be_grown, 0, 2);
    tcase_add_loop_test(tests, setting_one_end_of_a_puzzles_mines_leaves_the_other_open, 0, 2);
    tcase_add_test(tests, what_no_command_could_ask_for_is_refused);
    tcase_add_test(tests, opening_can_be_cancelled);
}
