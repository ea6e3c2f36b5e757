#include "support/tables.h"

static void expect_fault(const char *words)
{
    mb_error error;
    EXPECT(audit_file("t", &error) == MINEBASE_DAMAGED, "no fault for \"%s\"", words);
    EXPECT_TEXT(error.message, words);
}

START_TEST(an_intact_table_passes_after_routine_upkeep)
{
    mb_error error;
    make_table("t", 12, 7);
    ck_assert_int_eq(audit_file("t", &error), MINEBASE_OK);
    const char *const upkeep[] = {"VACUUM", "REINDEX", "ANALYZE", "PRAGMA optimize", "VACUUM"};
    for (size_t i = 0; i < MB_COUNT(upkeep); i++) {
        run_sql("t", upkeep[i]);
        EXPECT(audit_file("t", &error) == MINEBASE_OK, "%s: %s", upkeep[i], error.message);
    }
}
END_TEST

typedef const char *const change[2]; /* SQL, and the fault that it is */

static void expect_faults(change *changes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        make_table("t", 6, 6);
        run_sql("t", changes[i][0]);
        expect_fault(changes[i][1]);
    }
}

START_TEST(each_change_to_the_answers_is_found_and_named)
{
    static change in_format_1[] = {
        {"DELETE FROM shapes WHERE rows = 3 AND cols = 4", "shape 3x4 is missing"},
        {"UPDATE shapes SET checksum = 1 WHERE rows = 3 AND cols = 4",
         "shape 3x4 fails its checksum"},
        {"UPDATE shapes SET records = X'00' WHERE rows = 6 AND cols = 6",
         "shape 6x6 has entries of the wrong length"},
        {"INSERT INTO shapes VALUES (7, 1, 0, X'00')", "1 row that no stored shape uses"},
        {"ALTER TABLE shapes ADD COLUMN mines", "shapes was altered"},
    };
    static change in_format_2[] = {
        {"DELETE FROM families WHERE rows = 3; DELETE FROM slices WHERE rows = 3",
         "shapes 3x1 to 3x6 is missing"},
        {"UPDATE families SET checksum = 1 WHERE rows = 3", "3x1 to 3x6 fails its checksum"},
        {"UPDATE families SET pool = X'00' WHERE rows = 6", "6x6 has entries of the wrong length"},
        {"UPDATE slices SET cut1 = 1 WHERE rows = 4 AND cols = 6", "4x6 fails its checksum"},
        {"UPDATE slices SET place = 999 WHERE rows = 4 AND cols = 6", "overruns its pool"},
        {"DELETE FROM slices WHERE rows = 4 AND cols = 5", "missing or malformed slice"},
        {"INSERT INTO slices VALUES (4, 7, 0, 0, 0, 0, 0)", "4x6 has a slice too many"},
        {"INSERT INTO slices VALUES (1.5, 1, 0, 0, 0, 0, 0)", "1 row that no stored shape uses"},
        {"INSERT INTO families VALUES (7, 0, X'00')", "1 row that no stored shape uses"},
        {"ALTER TABLE slices ADD COLUMN x", "slices was altered"},
    };
    expect_faults(BY_FORMAT(in_format_1, in_format_2),
                  BY_FORMAT(MB_COUNT(in_format_1), MB_COUNT(in_format_2)));
}
END_TEST

START_TEST(each_other_change_is_found_and_named)
{
    static change changes[] = {
        {"INSERT INTO extent SELECT * FROM extent", "extent"},
        {"UPDATE extent SET impossible = 0", "extent"},
        {"DROP VIEW boards", "boards is missing"},
        {"DROP VIEW boards; CREATE VIEW boards AS SELECT 1", "boards was altered"},
        {"CREATE TRIGGER spy AFTER INSERT ON bytes BEGIN SELECT 1; END", "spy was added"},
        {"DELETE FROM mine_counts WHERE mines = 9", "mine_counts, row 9 is missing"},
        {"INSERT INTO mine_counts VALUES (-1)", "mine_counts, row -1 was added"},
        {"UPDATE bytes SET value = 3 WHERE value = 2", "bytes, row 02 was altered"},
        {"DELETE FROM bytes WHERE value = 255", "bytes, row FF is missing"},
    };
    expect_faults(changes, MB_COUNT(changes));
}
END_TEST

START_TEST(a_wrong_entry_under_a_valid_checksum_is_found)
{
    make_table("t", 6, 6);
    forge_entry("t", (mb_case){4, 4, 7}, (mb_entry){{{4, 2}, {1, 1}}});
    expect_fault("case 4 4 7: the click leaves");
    forge_entry("t", (mb_case){4, 4, 7}, (mb_entry){0});
    expect_fault("case 4 4 7: the answer is Impossible");
    forge_entry("t", (mb_case){4, 4, 7}, (mb_entry){{{9, 1}}});
    expect_fault("case 4 4 7: the entry's bands");
}
END_TEST

START_TEST(a_wrong_count_under_a_valid_checksum_is_found)
{
    char sql[100];
    snprintf(sql, sizeof sql, "UPDATE extent SET impossible = 61, checksum = %u",
             mb_extent_checksum((mb_shape){5, 5}, 61));
    make_table("t", 5, 5);
    run_sql("t", sql);
    expect_fault("counts 61 impossible cases, not 62");
}
END_TEST

START_TEST(damage_that_only_sqlite_can_see_is_found)
{
    make_table("t", 5, 5);
    mb_buffer bytes = read_file("t");
    bytes.data[MB_PAGE_SIZE + 7] = 9; /* the second page's count of wasted bytes */
    write_file("t", bytes.data, bytes.size);
    mb_buffer_free(&bytes);
    expect_fault("SQLite's own check");
}
END_TEST

static bool stop_halfway(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return done < total / 2;
}

START_TEST(the_public_call_verifies_explains_and_can_be_cancelled)
{
    char message[MINEBASE_MAX_MESSAGE] = "old";
    make_table("t", 6, 6);
    ck_assert_int_eq(minebase_verify("t", NULL, message, sizeof message), MINEBASE_OK);
    ck_assert_str_eq(message, "");
    const minebase_effort effort = {.progress = stop_halfway};
    ck_assert_int_eq(minebase_verify("t", &effort, NULL, 0), MINEBASE_CANCELLED);
    ck_assert_int_eq(minebase_verify("none", NULL, NULL, 0), MINEBASE_FILE_MISSING);

    forge_entry("t", (mb_case){3, 3, 1}, (mb_entry){0});
    ck_assert_int_eq(minebase_verify("t", NULL, message, sizeof message), MINEBASE_DAMAGED);
    EXPECT_TEXT(message, "case 3 3 1");
}
END_TEST

void audit_tests(TCase *tests)
{
    tcase_add_test(tests, the_public_call_verifies_explains_and_can_be_cancelled);
    tcase_add_test(tests, an_intact_table_passes_after_routine_upkeep);
    tcase_add_test(tests, each_change_to_the_answers_is_found_and_named);
    tcase_add_test(tests, each_other_change_is_found_and_named);
    tcase_add_test(tests, a_wrong_entry_under_a_valid_checksum_is_found);
    tcase_add_test(tests, a_wrong_count_under_a_valid_checksum_is_found);
    tcase_add_test(tests, damage_that_only_sqlite_can_see_is_found);
}
