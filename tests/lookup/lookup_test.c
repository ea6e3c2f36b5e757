#include <limits.h>
#include <pthread.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/random.h"
#include "lookup/lookup.h"
#include "support/tables.h"

enum { SIDE = 16, RACERS = 12 };

typedef struct {
    pthread_t thread;
    pthread_barrier_t *start;
    minebase *table;
    mb_random random;
    int wrong;
} racer;

/* All go through the shapes in the same order, so that they meet at each cold one. */
static void *race(void *argument)
{
    racer *r = argument;
    pthread_barrier_wait(r->start);
    FOR_EACH_SHAPE(c, SIDE, SIDE)
    {
        for (int i = 0; i < 3; i++) {
            minebase_answer answer;
            c.mines = mb_random_below(&r->random, c.rows * c.cols);
            r->wrong +=
                minebase_lookup(r->table, c.rows, c.cols, c.mines, &answer) != MINEBASE_OK ||
                !is_right(&answer, c);
        }
        const mb_case two[] = {c, {c.cols, c.rows, c.mines}};
        minebase_answer answers[2];
        size_t done = 0;
        r->wrong += minebase_lookup_many(r->table, two, 2, answers, &done) != MINEBASE_OK ||
                    !is_right(&answers[0], two[0]) || !is_right(&answers[1], two[1]);
    }
    return NULL;
}

static minebase *open_keeping(size_t cap)
{
    minebase *table = NULL;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_OK);
    mb_table_limit_cache(table, cap);
    return table;
}

static void run_race(size_t cap, bool replace_meanwhile)
{
    minebase *const table = open_keeping(cap);
    pthread_barrier_t start;
    racer racers[RACERS];
    pthread_barrier_init(&start, NULL, RACERS + 1);
    for (int i = 0; i < RACERS; i++) {
        racers[i] = (racer){.start = &start, .table = table, .random = {(uint64_t)i}};
        ck_assert_int_eq(pthread_create(&racers[i].thread, NULL, race, &racers[i]), 0);
    }
    pthread_barrier_wait(&start);
    if (replace_meanwhile)
        make_table("t", SIDE, SIDE + 1);
    for (int i = 0; i < RACERS; i++) {
        pthread_join(racers[i].thread, NULL);
        ck_assert_int_eq(racers[i].wrong, 0);
    }
    pthread_barrier_destroy(&start);
    minebase_close(table);
}

START_TEST(threads_race_to_load_the_same_shapes)
{
    make_table("t", SIDE, SIDE);
    for (int round = 0; round < 10; round++)
        run_race(MB_CACHE_BYTES, round % 2);
}
END_TEST

START_TEST(answers_stay_right_past_the_memory_cap)
{
    make_table("t", SIDE, SIDE);
    run_race(6, false);
    run_race(8000, true);
}
END_TEST

START_TEST(a_handle_keeps_no_more_than_its_cap)
{
    make_table("t", 40, 40);
    minebase *const table = open_keeping(20000);
    minebase_answer answer;
    FOR_EACH_SHAPE(c, 40, 40)
    EXPECT_CASE(minebase_lookup(table, c.rows, c.cols, c.mines, &answer) == MINEBASE_OK, c);
    /* With the file gone and SQLite's own cache empty, only what was kept can answer. */
    sqlite3_db_release_memory(mb_table_file(table)->db.sqlite);
    ck_assert_int_eq(truncate("t", 0), 0);
    ck_assert_int_eq(minebase_lookup(table, 1, 40, 3, &answer), MINEBASE_OK);
    ck_assert_int_eq(minebase_lookup(table, 14, 20, 3, &answer), MINEBASE_BUSY);
    minebase_close(table);
}
END_TEST

START_TEST(damage_stays_damage_when_only_the_permissions_change)
{
    make_table("t", 5, 5);
    forge_entry("t", (mb_case){3, 3, 0}, (mb_entry){{{1, 1}}});
    minebase *table = NULL;
    minebase_answer answer;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_OK);
    usleep(20000); /* longer than a tick of the file system's clock */
    ck_assert_int_eq(chmod("t", 0600), 0);
    ck_assert_int_eq(minebase_lookup(table, 3, 3, 0, &answer), MINEBASE_DAMAGED);
    minebase_close(table);
}
END_TEST

START_TEST(a_handle_outlives_the_replacing_of_its_file)
{
    make_table("t", 30, 30);
    minebase *table = NULL;
    minebase_answer answer;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_OK);
    make_table("t", 2, 2);
    ck_assert_int_eq(minebase_lookup(table, 30, 29, 5, &answer), MINEBASE_OK);
    ck_assert(is_right(&answer, (mb_case){30, 29, 5}));
    minebase_close(table);
}
END_TEST

START_TEST(beyond_the_table_is_apart_from_invalid)
{
    make_table("t", 4, 6);
    minebase *table = NULL;
    minebase_answer answer;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_OK);
    ck_assert(minebase_max_rows(table) == 4 && minebase_max_cols(table) == 6);
    ck_assert_int_eq(minebase_lookup(table, 4, 6, 23, &answer), MINEBASE_OK);
    ck_assert_int_eq(minebase_lookup(table, 6, 4, 0, &answer), MINEBASE_NOT_IN_TABLE);
    ck_assert_int_eq(minebase_lookup(table, 4, 7, 0, &answer), MINEBASE_NOT_IN_TABLE);
    ck_assert_int_eq(minebase_lookup(table, 4, 6, 24, &answer), MINEBASE_INVALID_CASE);
    ck_assert_int_eq(minebase_lookup(table, 4, 6, -1, &answer), MINEBASE_INVALID_CASE);
    ck_assert_int_eq(minebase_lookup(table, INT_MIN, INT_MAX, 0, &answer), MINEBASE_INVALID_CASE);
    ck_assert_int_eq(minebase_lookup(table, 255, 255, 0, &answer), MINEBASE_NOT_IN_TABLE);
    ck_assert_int_eq(minebase_lookup(table, 0, 6, 0, &answer), MINEBASE_INVALID_CASE);
    /* Unchecked, these two would index the place of 4x6, which is kept by now. */
    ck_assert_int_eq(minebase_lookup(table, 3, 256 + 6, 0, &answer), MINEBASE_INVALID_CASE);
    ck_assert_int_eq(minebase_lookup(table, 5, 6 - 256, 0, &answer), MINEBASE_INVALID_CASE);
    ck_assert(is_right(&answer, (mb_case){4, 6, 23}));
    minebase_close(table);
    minebase_close(NULL);
}
END_TEST

START_TEST(many_lookups_give_what_single_ones_do_and_stop_at_the_first_failure)
{
    enum { COUNT = 700 };
    static const struct {
        mb_case c;
        minebase_status status;
    } failures[] = {
        {{3, 3, 9}, MINEBASE_INVALID_CASE},
        {{3, 3, -1}, MINEBASE_INVALID_CASE},
        {{INT_MIN, INT_MAX, 0}, MINEBASE_INVALID_CASE},
        {{3, 0, 0}, MINEBASE_INVALID_CASE},
        {{3, SIDE + 1, 0}, MINEBASE_NOT_IN_TABLE},
        {{SIDE + 1, 3, 0}, MINEBASE_NOT_IN_TABLE},
        {{SIDE, SIDE, 0}, MINEBASE_DAMAGED},
    };
    make_table("t", SIDE, SIDE);
    forge_entry("t", (mb_case){SIDE, SIDE, 5}, (mb_entry){{{1, 1}}});
    mb_random random = {8};
    for (size_t round = 0; round < 140; round++) {
        mb_case cases[COUNT];
        minebase_answer answers[COUNT] = {{0}};
        const size_t count = 1 + (size_t)mb_random_below(&random, round % 3 ? COUNT : 20);
        for (size_t i = 0; i < count; i++) {
            cases[i].rows = 1 + mb_random_below(&random, SIDE - 1);
            cases[i].cols = 1 + mb_random_below(&random, SIDE);
            cases[i].mines = mb_random_below(&random, cases[i].rows * cases[i].cols);
        }
        const size_t stop = round % 2 ? (size_t)mb_random_below(&random, (int)count) : count;
        if (stop < count)
            cases[stop] = failures[round % MB_COUNT(failures)].c;

        minebase *const table = open_keeping(round % 5 ? MB_CACHE_BYTES : 4000);
        for (int warmth = 0; warmth < 2; warmth++) {
            size_t done = SIZE_MAX;
            ck_assert_int_eq(minebase_lookup_many(table, cases, count, answers, &done),
                             stop < count ? failures[round % MB_COUNT(failures)].status
                                          : MINEBASE_OK);
            ck_assert_uint_eq(done, stop);
            for (size_t i = 0; i < COUNT; i++)
                EXPECT(i < stop ? is_right(&answers[i], cases[i]) : answers[i].rows == 0,
                       "round %zu, place %zu", round, i);
            memset(answers, 0, sizeof answers);
            ck_assert(minebase_lookup_many(table, NULL, 0, NULL, &done) == MINEBASE_OK &&
                      done == 0);
        }
        minebase_close(table);
    }
}
END_TEST

START_TEST(a_table_reads_from_a_read_only_folder)
{
    mb_error error;
    make_table("t", 5, 5);
    ck_assert(chmod("t", 0444) == 0 && chmod(".", 0555) == 0 && chmod("..", 0755) == 0);
    const uid_t user = geteuid();
    const bool is_bound = user != 0 || seteuid(65534) == 0; /* root ignores permissions */
    const minebase_status read = audit_file("t", &error);
    const minebase_status written =
        minebase_generate("t", 5, 5, 1, MINEBASE_FORCE, NULL, NULL, NULL, 0);
    ck_assert(seteuid(user) == 0 && chmod(".", 0755) == 0);
    ck_assert_int_eq(read, MINEBASE_OK);
    ck_assert_int_eq(written, is_bound ? MINEBASE_NO_PERMISSION : MINEBASE_OK);
    ck_assert_int_eq(files_in_folder(), 1);
}
END_TEST

START_TEST(a_table_being_written_is_busy)
{
    make_table("t", 3, 3);
    sqlite3 *db = NULL;
    minebase *table = NULL;
    sqlite3_open("t", &db);
    sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL);
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_BUSY);
    sqlite3_close(db);
}
END_TEST

void lookup_tests(TCase *tests)
{
    tcase_add_test(tests, threads_race_to_load_the_same_shapes);
    tcase_add_test(tests, answers_stay_right_past_the_memory_cap);
    tcase_add_test(tests, a_handle_keeps_no_more_than_its_cap);
    tcase_add_test(tests, damage_stays_damage_when_only_the_permissions_change);
    tcase_add_test(tests, a_handle_outlives_the_replacing_of_its_file);
    tcase_add_test(tests, beyond_the_table_is_apart_from_invalid);
    tcase_add_test(tests, many_lookups_give_what_single_ones_do_and_stop_at_the_first_failure);
    tcase_add_test(tests, a_table_reads_from_a_read_only_folder);
    tcase_add_test(tests, a_table_being_written_is_busy);
}
