#include <sys/stat.h>
#include <unistd.h>

#include "support/tables.h"

static minebase_status generate(const char *path, int side, int threads, bool force)
{
    return minebase_generate(path, side, side, threads, force ? MINEBASE_FORCE : 0, NULL, NULL,
                             NULL, 0);
}

START_TEST(the_bytes_do_not_depend_on_the_threads)
{
    ck_assert_int_eq(generate("one", 56, 1, false), MINEBASE_OK);
    for (int threads = 2; threads <= 16; threads *= 8) {
        ck_assert_int_eq(generate("many", 56, threads, true), MINEBASE_OK);
        ck_assert(files_are_equal("one", "many"));
    }
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

START_TEST(a_wrong_answer_stops_the_run_and_is_named)
{
    static const struct {
        mb_case c;
        mb_entry entry;
        const char *message;
    } faults[] = {
        {{4, 4, 7}, {{{4, 2}, {1, 1}}}, "case 4 4 7: the click leaves"},
        {{4, 4, 7}, {{{4, 2}}}, "case 4 4 7: the entry's bands"},
        {{3, 4, 2}, {{{5, 2}}}, "case 3 4 2: the entry's bands"},
        {{3, 3, 0}, {{{3, 1}, {3, 2}}}, "case 3 3 0: the entry's bands"},
        {{3, 3, 2}, {{{3, 2}, {1, 1}}}, "case 3 3 2: the click leaves"},
        {{4, 4, 7}, {{{0}}}, "case 4 4 7: the answer is Impossible, but"},
        {{5, 5, 24}, {{{0}}}, "case 5 5 24: the answer is Impossible, but"},
        {{1, 1, 0}, {{{0}}}, "case 1 1 0: the answer is Impossible, but"},
        {{24, 24, 300}, {{{0}}}, "case 24 24 300: the answer is Impossible, which"},
    };
    for (size_t i = 0; i < MB_COUNT(faults); i++) {
        const mb_generation request = {.path = "t",
                                       .largest = {24, 24},
                                       .construct = solver_with(faults[i].c, faults[i].entry)};
        mb_error error;
        mb_generated generated;
        ck_assert_int_eq(mb_generate(&request, &generated, &error), MINEBASE_CHECK_FAILED);
        EXPECT_TEXT(error.message, faults[i].message);
        ck_assert_int_eq(files_in_folder(), 0);
    }
}
END_TEST

START_TEST(only_force_replaces_a_file)
{
    make_table("t", 5, 5);
    make_table("copy", 5, 5);
    ck_assert_int_eq(generate("t", 5, 0, false), MINEBASE_OK);
    ck_assert_int_eq(generate("t", 4, 0, false), MINEBASE_FILE_EXISTS);
    ck_assert(files_are_equal("t", "copy"));
    forge_entry("t", (mb_case){4, 4, 7}, (mb_entry){0});
    ck_assert_int_eq(generate("t", 5, 0, false), MINEBASE_FILE_EXISTS);
    for (size_t size = 0; size <= 5; size += 5) {
        write_file("t", "notes", size);
        ck_assert_int_eq(generate("t", 5, 0, false), MINEBASE_FILE_EXISTS);
    }
    ck_assert_int_eq(generate("t", 5, 0, true), MINEBASE_OK);
    ck_assert(files_are_equal("t", "copy"));
    ck_assert_int_eq(generate(".", 5, 0, true), MINEBASE_INVALID_INPUT);
    ck_assert_int_eq(generate("t", 256, 0, true), MINEBASE_INVALID_INPUT);
}
END_TEST

START_TEST(a_path_is_always_a_path)
{
    const char *const names[] = {":memory:", "file:t?mode=memory", "a b%20#"};
    for (size_t i = 0; i < MB_COUNT(names); i++) {
        mb_error error;
        make_table(names[i], 3, 3);
        ck_assert(access(names[i], F_OK) == 0 && audit_file(names[i], &error) == MINEBASE_OK);
    }
    ck_assert_int_eq(generate("", 3, 0, true), MINEBASE_INVALID_INPUT);
}
END_TEST

static bool note_partial_mode(void *mode, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    struct stat file;
    ck_assert_int_eq(stat("t.partial", &file), 0);
    *(mode_t *)mode |= file.st_mode & 0777;
    return true;
}

START_TEST(a_private_table_is_private_while_it_is_rebuilt)
{
    mode_t mode = 0;
    make_table("t", 3, 3);
    ck_assert_int_eq(chmod("t", 0400), 0);
    ck_assert_int_eq(
        minebase_generate("t", 4, 4, 1, MINEBASE_FORCE, note_partial_mode, &mode, NULL, 0),
        MINEBASE_OK);
    ck_assert_uint_eq(mode, 0600);
}
END_TEST

static int count_width_of(const char *path)
{
    int width = 0;
    mb_error error;
    ck_assert_int_eq(mb_stored_count_width(path, &width, &error), MINEBASE_OK);
    return width;
}

START_TEST(a_rebuilt_table_loses_its_counts_only_if_asked)
{
    ck_assert_int_eq(minebase_generate_counts("t", 4, 4, 3, 0, NULL, NULL, 0), MINEBASE_OK);
    ck_assert_int_eq(minebase_generate("t", 5, 5, 1, MINEBASE_FORCE, NULL, NULL, NULL, 0),
                     MINEBASE_OK);
    ck_assert_int_eq(count_width_of("t"), 3);
    ck_assert_int_eq(minebase_generate_counts("t", 5, 5, 1, MINEBASE_FORCE, NULL, NULL, 0),
                     MINEBASE_OK);
    ck_assert_int_eq(count_width_of("t"), 1);
}
END_TEST

START_TEST(a_link_stays_a_link_and_permissions_stay)
{
    struct stat file;
    make_table("real", 3, 3);
    ck_assert(chmod("real", 0640) == 0 && symlink("real", "link") == 0);
    make_table("link", 4, 4);
    ck_assert(lstat("link", &file) == 0 && S_ISLNK(file.st_mode));
    ck_assert(stat("real", &file) == 0 && (file.st_mode & 0777) == 0640);
    ck_assert_int_eq(generate("real", 4, 0, false), MINEBASE_OK);
}
END_TEST

static bool start_a_rival(void *status, uint64_t done, uint64_t total)
{
    if (done == total)
        *(minebase_status *)status = generate("t", 6, 1, true);
    return true;
}

START_TEST(a_second_generator_is_turned_away)
{
    minebase_status rival = MINEBASE_OK;
    mb_error error;
    ck_assert_int_eq(minebase_generate("t", 9, 9, 2, 0, start_a_rival, &rival, NULL, 0),
                     MINEBASE_OK);
    ck_assert_int_eq(rival, MINEBASE_BUSY);
    ck_assert_int_eq(audit_file("t", &error), MINEBASE_OK);
}
END_TEST

static bool put_a_file_there(void *context, uint64_t done, uint64_t total)
{
    if (done == total)
        write_file(context, "notes", 5);
    return true;
}

START_TEST(a_file_that_appears_meanwhile_is_not_replaced)
{
    ck_assert_int_eq(minebase_generate("t", 4, 4, 1, 0, put_a_file_there, "t", NULL, 0),
                     MINEBASE_FILE_EXISTS);
    write_file("wanted", "notes", 5);
    ck_assert(files_are_equal("t", "wanted"));
}
END_TEST

static bool publish_wider_counts(void *path, MB_UNUSED uint64_t done, MB_UNUSED uint64_t total)
{
    rename(path, "t");
    return true;
}

/* The callback's first call is during the audit of an old table, or else during the build. */
START_TEST(a_rivals_wider_counts_are_kept)
{
    for (int has_old_table = 0; has_old_table < 2; has_old_table++) {
        remove("t");
        if (has_old_table)
            make_table("t", 6, 6);
        ck_assert_int_eq(minebase_generate_counts("rival", 6, 6, 5, 0, NULL, NULL, 0), MINEBASE_OK);
        ck_assert_int_eq(minebase_generate_counts("wanted", 6, 6, 5, 0, NULL, NULL, 0),
                         MINEBASE_OK);
        const minebase_effort effort = {.progress = publish_wider_counts, .context = "rival"};
        ck_assert_int_eq(minebase_generate_counts("t", 6, 6, 2, 0, &effort, NULL, 0), MINEBASE_OK);
        ck_assert(files_are_equal("t", "wanted") && files_in_folder() == 2);
    }
}
END_TEST

void generate_tests(TCase *tests)
{
    tcase_add_test(tests, the_bytes_do_not_depend_on_the_threads);
    tcase_add_test(tests, a_wrong_answer_stops_the_run_and_is_named);
    tcase_add_test(tests, only_force_replaces_a_file);
    tcase_add_test(tests, a_path_is_always_a_path);
    tcase_add_test(tests, a_private_table_is_private_while_it_is_rebuilt);
    tcase_add_test(tests, a_rebuilt_table_loses_its_counts_only_if_asked);
    tcase_add_test(tests, a_link_stays_a_link_and_permissions_stay);
    tcase_add_test(tests, a_second_generator_is_turned_away);
    tcase_add_test(tests, a_rivals_wider_counts_are_kept);
    tcase_add_test(tests, a_file_that_appears_meanwhile_is_not_replaced);
}
