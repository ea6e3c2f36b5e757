#include <sys/stat.h>

#include "solver/corner.h"
#include "support/tables.h"

static void expect_agreement(int rows, int cols)
{
    minebase *table = NULL;
    sqlite3 *db = NULL;
    sqlite3_stmt *view = NULL;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_OK);
    sqlite3_open("t", &db);
    sqlite3_prepare_v2(
        db, "SELECT rows, cols, mines, solvable, board || char(10) FROM boards ORDER BY 1, 2, 3",
        -1, &view, NULL);
    FOR_EACH_CASE(c, rows, cols)
    {
        minebase_answer answer;
        char text[1024];
        EXPECT_CASE(minebase_lookup(table, c.rows, c.cols, c.mines, &answer) == MINEBASE_OK, c);
        EXPECT_CASE(is_right(&answer, c) && sqlite3_step(view) == SQLITE_ROW, c);
        EXPECT_CASE(sqlite3_column_int(view, 0) == c.rows &&
                        sqlite3_column_int(view, 1) == c.cols &&
                        sqlite3_column_int(view, 2) == c.mines,
                    c);
        EXPECT_CASE(sqlite3_column_int(view, 3) == minebase_is_solvable(&answer), c);
        const char *const board = (const char *)sqlite3_column_text(view, 4);
        minebase_text(&answer, text, sizeof text);
        EXPECT_CASE(minebase_is_solvable(&answer) ? board && strcmp(board, text) == 0 : !board, c);
    }
    ck_assert_int_eq(sqlite3_step(view), SQLITE_DONE);
    sqlite3_finalize(view);
    sqlite3_close(db);
    minebase_close(table);
}

static void expect_view_library_and_solver_agree(int rows, int cols)
{
    make_table("t", rows, cols);
    expect_agreement(rows, cols);
}

START_TEST(the_view_sees_an_impossible_that_a_cut_makes)
{
    mb_section *const section =
        make_section((mb_shape){2, 2}, (mb_shape){2, 2}, mb_construct_shape);
    const uint8_t cut = BY_FORMAT(0, 5);
    section->pool[1] = section->pool[2] = (mb_entry){{{cut, 0}}};
    if (cut > 0) {
        mb_slicing_set(&section->shapes[2], 0, (mb_slice){.end = 1});
        mb_slicing_set(&section->shapes[2], 1, (mb_slice){.end = 3, .cuts = mb_cuts(cut, 0)});
        mb_slicing_set(&section->shapes[2], 2, (mb_slice){.end = 4});
    }
    make_table("t", 2, 2);
    forge_section("t", section);
    expect_agreement(2, 2);
}
END_TEST

START_TEST(the_view_the_library_and_the_solver_agree)
{
    expect_view_library_and_solver_agree(1, 1);
    expect_view_library_and_solver_agree(12, 12);
    expect_view_library_and_solver_agree(1, 255);
    expect_view_library_and_solver_agree(4, BY_RUN(200, 40));
    expect_view_library_and_solver_agree(255, 1);
}
END_TEST

START_TEST(the_expected_size_is_a_slight_overestimate)
{
    const mb_shape shapes[] = {{1, 1}, {25, 25}, {50, 50}, {3, 255}, {255, 3}};
    for (size_t i = 0; i < MB_COUNT(shapes); i++) {
        struct stat file;
        make_table("t", shapes[i].rows, shapes[i].cols);
        stat("t", &file);
        ck_assert_uint_le((uint64_t)file.st_size, tested_format->expected_bytes(shapes[i]));
        ck_assert_uint_le(tested_format->expected_bytes(shapes[i]),
                          (uint64_t)file.st_size * 5 / 4 + 1000000);
    }
}
END_TEST

START_TEST(an_intact_table_is_accepted_and_keeps_its_format)
{
    make_table("t", 6, 7);
    make_table("copy", 6, 7);
    const mb_generation request = {.path = "t", .largest = {6, 7}};
    mb_generated found;
    mb_error error;
    ck_assert_int_eq(mb_generate(&request, &found, &error), MINEBASE_OK);
    ck_assert(!found.built && found.format == tested_format && files_are_equal("t", "copy"));
}
END_TEST

void format_tests(TCase *tests)
{
    tcase_add_test(tests, the_view_sees_an_impossible_that_a_cut_makes);
    tcase_add_test(tests, the_view_the_library_and_the_solver_agree);
    tcase_add_test(tests, the_expected_size_is_a_slight_overestimate);
    tcase_add_test(tests, an_intact_table_is_accepted_and_keeps_its_format);
}
