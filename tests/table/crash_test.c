/* SQLite lets a program replace its system calls, which puts a crash or a full disk at an exact
 * write. */
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/tables.h"

enum { ROWS = 7, COLS = 255 }; /* 5.5 MB, so there is a commit to resume from */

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
    ck_assert_int_eq(
        minebase_generate("t", ROWS, COLS, 2, MINEBASE_FORCE, note_start, &resumed, NULL, 0),
        MINEBASE_OK);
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
        _exit((int)minebase_generate("t", ROWS, COLS, 2, MINEBASE_FORCE, NULL, NULL, NULL, 0));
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
    make_table("unbroken", ROWS, COLS);
    const int total = writes;
    bool is_near_commit[MB_COUNT(rewrites)];
    memcpy(is_near_commit, rewrites, sizeof rewrites);
    ck_assert(total > 1000 && total < (int)MB_COUNT(rewrites));

    int points = 0;
    int resumed = 0;
    for (int write = 0; write < total; write++) {
        if (write % 200 != 0 && write < total - 2 && !is_near_commit[write] &&
            !is_near_commit[write - 1])
            continue;
        fail_at(-1);
        make_table("t", 3, 3);
        disk_fills = points++ % 3 == 2;
        break_a_run(write);
        minebase *partial = NULL;
        ck_assert(files_are_equal("t", "old"));
        /* Only after its last commit, when it is the whole table, may the partial file open. */
        ck_assert(minebase_open("t.partial", &partial) != MINEBASE_OK ||
                  files_are_equal("t.partial", "unbroken"));
        minebase_close(partial);
        resumed += finish() > 0;
        ck_assert_int_eq(files_in_folder(), 3);
    }
    ck_assert(points >= 20 && resumed >= 5 && resumed < points);
}
END_TEST

static bool stop_near_the_end(void *context, uint64_t done, uint64_t total)
{
    (void)context;
    return done < total * 9 / 10;
}

static void leave_partial(int rows)
{
    ck_assert_int_eq(
        minebase_generate("t", rows, COLS, 2, MINEBASE_FORCE, stop_near_the_end, NULL, NULL, 0),
        MINEBASE_CANCELLED);
    ck_assert_int_eq(access("t.partial", F_OK), 0);
}

START_TEST(a_partial_file_is_trusted_only_if_it_is_right)
{
    static const char *const changes[] = {
        "UPDATE shapes SET checksum = checksum + 1 WHERE rows = 2 AND cols = 9",
        "UPDATE shapes SET records = zeroblob(length(records)) WHERE rows = 2 AND cols = 9",
        "DELETE FROM shapes WHERE rows = 2 AND cols = 9",
        "DELETE FROM bytes WHERE value = 7",
        "DROP VIEW boards",
        "CREATE TABLE freed (x); DROP TABLE freed",
        "PRAGMA user_version = 2",
        "PRAGMA journal_mode = WAL",
    };
    make_table("unbroken", ROWS, COLS);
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
    forge_record("t.partial", (mb_case){4, 4, 7}, (mb_record){0});
    ck_assert_uint_eq(finish(), 0);
    leave_partial(ROWS);
    ck_assert_int_eq(truncate("t.partial", 1 << 20), 0);
    ck_assert_uint_eq(finish(), 0);
    leave_partial(ROWS + 1);
    ck_assert_uint_eq(finish(), 0);
    write_file("t.partial", "not a database at all", 21);
    ck_assert_uint_eq(finish(), 0);
    ck_assert_int_eq(files_in_folder(), 2);
}
END_TEST

START_TEST(a_stale_journal_is_not_applied_to_the_new_table)
{
    make_table("unbroken", ROWS, COLS);
    make_table("t", 20, 20);
    const pid_t child = fork();
    if (child == 0) {
        sqlite3 *db = NULL;
        sqlite3_open("t", &db);
        sqlite3_exec(db, "PRAGMA cache_size = 1; BEGIN; UPDATE shapes SET checksum = 0", NULL, NULL,
                     NULL);
        raise(SIGKILL);
    }
    waitpid(child, NULL, 0);
    minebase *table = NULL;
    ck_assert_int_eq(minebase_open("t", &table), MINEBASE_UNFINISHED);
    finish();
    run_sql("t", "SELECT count(*) FROM shapes"); /* this would roll a journal back */
    ck_assert(files_are_equal("t", "unbroken"));
}
END_TEST

void crash_tests(TCase *tests)
{
    tcase_add_test(tests, a_kill_or_a_full_disk_at_any_point_loses_nothing);
    tcase_add_test(tests, a_partial_file_is_trusted_only_if_it_is_right);
    tcase_add_test(tests, a_stale_journal_is_not_applied_to_the_new_table);
}
