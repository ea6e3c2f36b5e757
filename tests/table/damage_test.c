#include <sys/stat.h>

#include "base/random.h"
#include "solver/corner.h"
#include "support/tables.h"

enum { SIDE = 9, CASES = 45 * 45 };

/* Returns how many cases the file answers. Every answer must be right. */
static int count_answers(const char *path)
{
    minebase *table = NULL;
    const minebase_status opened = minebase_open(path, &table);
    if (opened != MINEBASE_OK) {
        EXPECT(!table && opened >= MINEBASE_EMPTY_FILE && opened <= MINEBASE_DAMAGED, "status %d",
               opened);
        return 0;
    }
    int answered = 0;
    FOR_EACH_CASE(c, SIDE, SIDE)
    {
        minebase_answer answer;
        const minebase_status status = minebase_lookup(table, c.rows, c.cols, c.mines, &answer);
        EXPECT_CASE(status == MINEBASE_OK ? is_right(&answer, c) : status == MINEBASE_DAMAGED, c);
        answered += status == MINEBASE_OK;
    }
    minebase_close(table);
    return answered;
}

/* Page headers and the schema are where damage does the most, so half of it goes there. */
static size_t damage(char *bytes, size_t size, mb_random *random)
{
    const int pages = (int)size / MB_PAGE_SIZE;
    char *const page = bytes + (size_t)mb_random_below(random, pages) * MB_PAGE_SIZE;
    char *const anywhere = bytes + mb_random_below(random, (int)size - 64);
    switch (mb_random_below(random, 8)) {
    case 0:
        return (size_t)(anywhere - bytes);
    case 1:
        memset(anywhere, mb_random_below(random, 2) ? 0 : 0xFF, 64);
        break;
    case 2:
        memmove(page, bytes + (size_t)mb_random_below(random, pages) * MB_PAGE_SIZE, MB_PAGE_SIZE);
        break;
    case 3:
        bytes[mb_random_below(random, 128)] = (char)mb_random_next(random);
        break;
    case 4:
    case 5:
        page[mb_random_below(random, 40)] = (char)mb_random_next(random);
        break;
    default:
        for (int flips = 1 + mb_random_below(random, 6); flips > 0; flips--)
            ((uint8_t *)bytes)[mb_random_below(random, (int)size)] ^= 1U
                                                                      << mb_random_below(random, 8);
    }
    return size;
}

START_TEST(damaged_copies_give_the_right_answer_or_an_error)
{
    make_table("t", SIDE, SIDE);
    mb_buffer good = read_file("t");
    char *bytes = malloc(good.size);
    mb_random random = {11};
    int partly_usable = 0;
    int unusable = 0;
    const int copies = BY_RUN(2000, 500);
    for (int copy = 0; copy < copies; copy++) {
        memcpy(bytes, good.data, good.size);
        write_file("t", bytes, damage(bytes, good.size, &random));
        const int answered = count_answers("t");
        mb_error error;
        EXPECT(audit_file("t", &error) != MINEBASE_OK || answered == CASES,
               "copy %d passed the audit", copy);
        EXPECT(files_in_folder() == 1, "copy %d made files", copy);
        partly_usable += answered > 0 && answered < CASES;
        unusable += answered == 0;
    }
    ck_assert(partly_usable > copies / 10 && unusable > copies / 10);
    free(bytes);
    mb_buffer_free(&good);
}
END_TEST

/* What damage to shape 4x5 takes with it. */
#define LOST BY_FORMAT(20, 4 * 45)

START_TEST(one_bad_section_leaves_the_others_answering)
{
    static const char *const in_format_1[] = {
        "UPDATE shapes SET checksum = checksum + 1",
        "UPDATE shapes SET checksum = checksum + 4294967296",
        "UPDATE shapes SET records = zeroblob(length(records))",
        "UPDATE shapes SET records = substr(records, 7)",
        "UPDATE shapes SET records = zeroblob(3000000)",
        "UPDATE shapes SET records = 5",
        ("UPDATE shapes SET (checksum, records) = "
         "(SELECT checksum, records FROM shapes WHERE rows = 5 AND cols = 4)"),
        "DELETE FROM shapes",
        NULL,
    };
    static const char *const in_format_2[] = {
        "UPDATE families SET checksum = checksum + 1",
        "UPDATE families SET checksum = checksum + 4294967296",
        "UPDATE families SET pool = zeroblob(length(pool))",
        "UPDATE families SET pool = substr(pool, 7)",
        "UPDATE families SET pool = zeroblob(480006)",
        "UPDATE families SET pool = zeroblob(3000000)",
        "UPDATE families SET pool = 5",
        ("UPDATE families SET (checksum, pool) = "
         "(SELECT checksum, pool FROM families WHERE rows = 5)"),
        "DELETE FROM families",
        "UPDATE slices SET place = place + 4294967296",
        "UPDATE slices SET place = -1",
        "UPDATE slices SET place = place + 0.5",
        "UPDATE slices SET cut1 = cut1 + 256",
        "UPDATE slices SET cut2 = 'x'",
        "UPDATE slices SET last_mines = last_mines + 65536",
        "UPDATE slices SET last_mines = first_mines - 1",
        "DELETE FROM slices",
        NULL,
    };
    for (const char *const *change = BY_FORMAT(in_format_1, in_format_2); *change; change++) {
        char sql[256];
        snprintf(sql, sizeof sql, "%s WHERE rows = 4%s", *change,
                 strstr(*change, "families") ? "" : " AND cols = 5");
        make_table("t", SIDE, SIDE);
        run_sql("t", sql);
        EXPECT(count_answers("t") == CASES - LOST, "%s", sql);
    }
}
END_TEST

START_TEST(a_slice_outside_its_pool_under_a_valid_checksum_is_damage)
{
    /* Format 1 stores no slices, so only its pool can fall short. */
    for (int round = BY_FORMAT(4, 0); round < BY_FORMAT(5, 6); round++) {
        mb_section *const section =
            make_section((mb_shape){SIDE, SIDE}, (mb_shape){4, 5}, mb_construct_shape);
        mb_slice *const first = section->shapes[5].slices;
        const uint32_t shifts[] = {section->pool_size - first->end + 1, UINT32_MAX, MB_MAX_POOL,
                                   UINT32_C(1) << 31};
        if (round < 4)
            first->shift = shifts[round];
        else if (round == 4)
            section->pool_size--;
        else
            mb_slicing_set(&section->shapes[5], 1, (mb_slice){.end = 21});
        make_table("t", SIDE, SIDE);
        forge_section("t", section);
        EXPECT(count_answers("t") == CASES - LOST, "round %d", round);
    }
}
END_TEST

START_TEST(overrunning_bands_under_a_valid_checksum_are_damage)
{
    const mb_entry entries[] = {{{{255, 255}, {254, 255}, {253, 255}}},
                                {{{6, 2}}},
                                {{{2, 6}}},
                                {{{0, 0}, {4, 3}}},
                                {{{4, 4}}}};
    for (size_t i = 0; i < MB_COUNT(entries); i++) {
        make_table("t", SIDE, SIDE);
        forge_entry("t", (mb_case){4, 5, 8}, entries[i]);
        ck_assert_int_eq(count_answers("t"), CASES - LOST);
    }
}
END_TEST

static void expect_refusal(const char *path, minebase_status status)
{
    minebase *table = NULL;
    ck_assert_int_eq(minebase_open(path, &table), status);
    ck_assert_ptr_null(table);
}

START_TEST(each_kind_of_other_file_has_its_own_status)
{
    expect_refusal("missing", MINEBASE_FILE_MISSING);
    expect_refusal("", MINEBASE_FILE_MISSING);
    expect_refusal(":memory:", MINEBASE_FILE_MISSING);
    expect_refusal(".", MINEBASE_NOT_A_FILE);
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    expect_refusal("pipe", MINEBASE_NOT_A_FILE);
    write_file("empty", "", 0);
    expect_refusal("empty", MINEBASE_EMPTY_FILE);
    write_file("text", "5 5 3\n", 6);
    expect_refusal("text", MINEBASE_NOT_A_DATABASE);
    run_sql("other", "CREATE TABLE notes (text)");
    expect_refusal("other", MINEBASE_FOREIGN_DATABASE);
    make_table("newer", 3, 3);
    run_sql("newer", "PRAGMA user_version = 3");
    expect_refusal("newer", MINEBASE_FORMAT_TOO_NEW);
    make_table("shrunk", 3, 3);
    run_sql("shrunk", "UPDATE extent SET max_rows = 2");
    expect_refusal("shrunk", MINEBASE_DAMAGED);
}
END_TEST

START_TEST(an_endless_view_in_place_of_a_table_is_not_run)
{
    make_table("t", 3, 3);
    char sql[400];
    const char *const name = BY_FORMAT("shapes", "families");
    snprintf(sql, sizeof sql,
             "DROP VIEW boards; DROP TABLE %s; CREATE VIEW %s AS WITH RECURSIVE up(n) AS "
             "(SELECT 0 UNION ALL SELECT n + 1 FROM up) "
             "SELECT -n AS rows, n AS cols, n AS checksum, n AS records, n AS pool FROM up",
             name, name);
    run_sql("t", sql);
    expect_refusal("t", MINEBASE_DAMAGED);
}
END_TEST

void damage_tests(TCase *tests)
{
    tcase_add_test(tests, damaged_copies_give_the_right_answer_or_an_error);
    tcase_add_test(tests, one_bad_section_leaves_the_others_answering);
    tcase_add_test(tests, a_slice_outside_its_pool_under_a_valid_checksum_is_damage);
    tcase_add_test(tests, overrunning_bands_under_a_valid_checksum_are_damage);
    tcase_add_test(tests, each_kind_of_other_file_has_its_own_status);
    tcase_add_test(tests, an_endless_view_in_place_of_a_table_is_not_run);
}
