/* SQLite lets a program replace its system calls, which puts a crash or a full disk at an exact
 * write. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/tables.h"

enum { ROWS = 7, COLS = 150, ROUND_CASES = 15000 }; /* two commits to resume from */

static int writes;
static int fatal_write = -1;
static bool disk_fills; /* or else the process is killed */
static bool rewrites[4096];

static ssize_t faulty_pwrite(int fd, const void *bytes, size_t size, off_t offset)
{
    /* The start of a file is written when a transaction begins or commits. */
    rewrites[writes % MB_COUNT(rewrites)] = offset < 1024;
    if (fatal_write < 0 || writes++ < fatal_write)
        return pwrite(fd, bytes, size, offset);
    if (!disk_fills && pwrite(fd, bytes, size / 2, offset) >= 0)
        raise(SIGKILL);
    errno = ENOSPC;
    return -1;
}

static void fail_at(int write)
{
    sqlite3_vfs *const vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
    writes = 0;
    fatal_write = write;
}

static minebase_status generate(const char *path, int rows, minebase_progress *progress,
                                void *context)
{
    const mb_generation request = {.path = path,
                                   .largest = {rows, COLS},
                                   .threads = 2,
                                   .force = true,
                                   .progress = progress,
                                   .context = context,
                                   .format = tested_format,
                                   .round_cases = ROUND_CASES};
    mb_generated generated;
    mb_error error;
    return mb_generate(&request, &generated, &error);
}

static bool note_start(void *resumed, uint64_t done, uint64_t total)
{
    (void)total;
    *(uint64_t *)resumed = MB_MIN(*(uint64_t *)resumed, done);
    return true;
}

/* Generates "t", and returns the number of cases that it resumed from. */
static uint64_t finish(void)
{
    uint64_t resumed = UINT64_MAX;
    fail_at(-1);
    ck_assert_int_eq(generate("t", ROWS, note_start, &resumed), MINEBASE_OK);
    if (resumed == mb_case_count((mb_shape){ROWS, COLS})) { /* one more commit shows in the bytes */
        mb_error error;
        ck_assert_int_eq(audit_file("t", &error), MINEBASE_OK);
    } else {
        ck_assert(files_are_equal("t", "unbroken"));
    }
    return resumed;
}

static void break_a_run(int write)
{
    const pid_t child = fork();
    if (child == 0) {
        fail_at(write);
        _exit((int)generate("t", ROWS, NULL, NULL));
    }
    int status = 0;
    waitpid(child, &status, 0);
    EXPECT(disk_fills ? WEXITSTATUS(status) == MINEBASE_NO_SPACE : WTERMSIG(status) == SIGKILL,
           "write %d gave status %d", write, status);
}

START_TEST(a_kill_or_a_full_disk_at_any_point_loses_nothing)
{
    make_table("old", 3, 3);
    fail_at(1000000);
    ck_assert_int_eq(generate("unbroken", ROWS, NULL, NULL), MINEBASE_OK);
    const int total = writes;
    bool is_near_commit[MB_COUNT(rewrites)];
    memcpy(is_near_commit, rewrites, sizeof rewrites);
    ck_assert(total > 40 && total < (int)MB_COUNT(rewrites));

    int points = 0;
    int resumed = 0;
    int restarted = 0;
    for (int write = 0; write < total; write++) {
        if (write % BY_FORMAT(100, 3) != 0 && write < total - 2 && !is_near_commit[write] &&
            !is_near_commit[write - 1])
            continue;
        const int point = points++;
        if (point % BY_RUN(1, 4) != 0)
            continue;
        disk_fills = point % 3 == 2;
        fail_at(-1);
        make_table("t", 3, 3);
        break_a_run(write);
        minebase *partial = NULL;
        ck_assert(files_are_equal("t", "old"));
        /* Only after its last commit, when it is the whole table, may the partial file open. */
        ck_assert(minebase_open("t.partial", &partial) != MINEBASE_OK ||
                  files_are_equal("t.partial", "unbroken"));
        minebase_close(partial);
        const bool has_resumed = finish() > 0;
        resumed += has_resumed;
        restarted += !has_resumed;
        ck_assert_int_eq(files_in_folder(), 3);
    }
    ck_assert(points >= 20 && resumed >= BY_RUN(5, 1) && restarted > 0);
}
END_TEST

static bool stop_near_the_end(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return done < total * 9 / 10;
}

static void leave_partial(int rows)
{
    ck_assert_int_eq(generate("t", rows, stop_near_the_end, NULL), MINEBASE_CANCELLED);
    ck_assert_int_eq(access("t.partial", F_OK), 0);
}

START_TEST(a_partial_file_is_trusted_only_if_it_is_right)
{
    const char *const changes[] = {
        BY_FORMAT("UPDATE shapes SET checksum = checksum + 1 WHERE rows = 2 AND cols = 9",
                  "UPDATE families SET checksum = checksum + 1 WHERE rows = 2"),
        BY_FORMAT("UPDATE shapes SET records = zeroblob(length(records)) WHERE rows = 2",
                  "UPDATE families SET pool = zeroblob(length(pool)) WHERE rows = 2"),
        BY_FORMAT("DELETE FROM shapes WHERE rows = 2 AND cols = 9",
                  "DELETE FROM slices WHERE rows = 2 AND cols = 9"),
        BY_FORMAT("INSERT INTO shapes VALUES (7, 150, 0, X'00')",
                  "INSERT INTO slices VALUES (7, 1, 0, 0, 0, 0, 0)"),
        BY_FORMAT("PRAGMA user_version = 2", "PRAGMA user_version = 1"),
        "DELETE FROM bytes WHERE value = 7",
        "DROP VIEW boards",
        "CREATE TABLE freed (x); DROP TABLE freed",
        "PRAGMA user_version = 3",
        "PRAGMA journal_mode = WAL",
    };
    ck_assert_int_eq(generate("unbroken", ROWS, NULL, NULL), MINEBASE_OK);
    leave_partial(ROWS);
    minebase *partial = NULL;
    ck_assert_int_eq(minebase_open("t.partial", &partial), MINEBASE_UNFINISHED);
    ck_assert_uint_gt(finish(), 0);

    for (size_t i = 0; i < MB_COUNT(changes); i++) {
        leave_partial(ROWS);
        run_sql("t.partial", changes[i]);
        EXPECT(finish() == 0, "trusted after %s", changes[i]);
    }
    leave_partial(ROWS);
    forge_entry("t.partial", (mb_case){4, 4, 7}, (mb_entry){0});
    ck_assert_uint_eq(finish(), 0);
    leave_partial(ROWS);
    ck_assert_int_eq(truncate("t.partial", 10 * MB_PAGE_SIZE), 0);
    ck_assert_uint_eq(finish(), 0);
    leave_partial(ROWS + 1);
    ck_assert_uint_eq(finish(), 0);
    const mb_table_format *const format = tested_format;
    tested_format = BY_FORMAT(&mb_format_2, &mb_format_1);
    leave_partial(ROWS);
    tested_format = format;
    ck_assert_uint_eq(finish(), 0);
    write_file("t.partial", "not a database at all", 21);
    ck_assert_uint_eq(finish(), 0);
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

START_TEST(a_stale_journal_is_not_applied_to_the_new_table)
{
    ck_assert_int_eq(generate("unbroken", ROWS, NULL, NULL), MINEBASE_OK);
    make_table("t", 20, 20);
    const pid_t child = fork();
    if (child == 0) {
        sqlite3 *db = NULL;
        sqlite3_open("t", &db);
        sqlite3_exec(db,
                     BY_FORMAT("PRAGMA cache_size = 1; BEGIN; UPDATE shapes SET checksum = 0",
                               "PRAGMA cache_size = 1; BEGIN; UPDATE slices SET place = 1e9"),
                     NULL, NULL, NULL);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    minebase *table = NULL;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_UNFINISHED);
    finish();
    run_sql("t", "SELECT count(*) FROM bytes"); /* this would roll a journal back */
    ck_assert(files_are_equal("t", "unbroken"));
}
END_TEST

void crash_tests(TCase *tests)
{
    tcase_add_test(tests, a_kill_or_a_full_disk_at_any_point_loses_nothing);
    tcase_add_test(tests, a_partial_file_is_trusted_only_if_it_is_right);
    tcase_add_test(tests, a_stale_journal_is_not_applied_to_the_new_table);
}
