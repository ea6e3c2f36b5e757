/* Runs the unit tests, each in a process and an empty folder of its own.
 * CK_RUN_CASE=player runs one file's tests; CK_INCLUDE_TAGS=threads runs those that use threads.
 * The files tagged slow take half a minute each under qemu. */
#include <ftw.h>
#include <unistd.h>

#include "support/tables.h"

static const struct {
    const char *name;
    void (*add)(TCase *tests);
    const char *tags;
    bool in_format_1;
} files[] = {
    {"answer", answer_tests, "", false},
    {"corner", corner_tests, "", false},
    {"player", player_tests, "", false},
    {"proof", proof_tests, "", false},
    {"check", check_tests, "", false},
    {"attempt", attempt_tests, "", false},
    {"sampler", sampler_tests, "", false},
    {"pipeline", pipeline_tests, "threads", false},
    {"section", section_tests, "", false},
    {"generate", generate_tests, "threads", false},
    {"format", format_tests, "slow", false},
    {"format-1", format_tests, "slow", true},
    {"crash", crash_tests, "slow", false},
    {"crash-1", crash_tests, "slow", true},
    {"lookup", lookup_tests, "threads", false},
    {"lookup-1", lookup_tests, "threads", true},
    {"damage", damage_tests, "slow", false},
    {"damage-1", damage_tests, "slow", true},
    {"audit", audit_tests, "threads", false},
    {"audit-1", audit_tests, "threads", true},
    {"numbers", numbers_tests, "", false},
    {"corner_many", corner_many_tests, "", false},
    {"any_click", any_click_tests, "", false},
    {"public_board", public_board_tests, "", false},
    {"count", count_tests, "slow", false},
    {"arithmetic", arithmetic_tests, "", false},
    {"ranking", ranking_tests, "", false},
    {"walks", walks_tests, "", false},
    {"reply", reply_tests, "", false},
    {"counts", counts_tests, "threads slow", false},
    {"conclusion", conclusion_tests, "", false},
    {"limits", limits_tests, "", false},
    {"grader", grader_tests, "", false},
    {"dataset", dataset_tests, "threads", false},
    {"scorer", scorer_tests, "", false},
    {"pairs", pairs_tests, "", false},
    {"json", json_tests, "", false},
    {"append", append_tests, "", false},
};

static void use_format_1(void)
{
    tested_format = &mb_format_1;
}

static void enter_new_folder(void)
{
    char name[] = "test-XXXXXX";
    ck_assert(mkdtemp(name) && chdir(name) == 0);
}

static int remove_entry(const char *path, const struct stat *entry, int kind, struct FTW *walk)
{
    (void)entry, (void)kind, (void)walk;
    return remove(path);
}

int main(void)
{
    char root[] = "/tmp/minebase-unit-XXXXXX";
    if (!mkdtemp(root) || chdir(root) != 0)
        return EXIT_FAILURE;

    Suite *suite = suite_create("minebase");
    for (size_t i = 0; i < MB_COUNT(files); i++) {
        TCase *tests = tcase_create(files[i].name);
        tcase_set_timeout(tests, 600); /* only to end a hang */
        tcase_set_tags(tests, files[i].tags);
        tcase_add_checked_fixture(tests, enter_new_folder, NULL);
        if (files[i].in_format_1)
            tcase_add_checked_fixture(tests, use_format_1, NULL);
        files[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int ran = srunner_ntests_run(runner);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);

    printf("%d passed, %d failed, 0 skipped\n", ran - failed, failed);
    return ran > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE; /* a filter may match nothing */
}
