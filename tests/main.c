/* Runs the unit tests, each in a process and an empty folder of its own.
 * CK_RUN_CASE=player runs one file's tests; CK_INCLUDE_TAGS=threads runs those that use threads. */
#include <ftw.h>
#include <unistd.h>

#include "support/unit.h"

static const struct {
    const char *name;
    void (*add)(TCase *tests);
    const char *tags;
} files[] = {
    {"answer", answer_tests, ""},
    {"corner", corner_tests, ""},
    {"player", player_tests, ""},
    {"proof", proof_tests, ""},
    {"check", check_tests, ""},
    {"attempt", attempt_tests, ""},
    {"sampler", sampler_tests, ""},
    {"pipeline", pipeline_tests, "threads"},
    {"generate", generate_tests, "threads"},
    {"crash", crash_tests, ""},
    {"lookup", lookup_tests, "threads"},
    {"damage", damage_tests, ""},
    {"audit", audit_tests, "threads"},
    {"numbers", numbers_tests, ""},
};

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
