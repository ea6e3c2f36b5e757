/* The public scorer. reply_test.c has the forms of a reply. */
#include "support/unit.h"

static const char puzzle[] = "c?????\n??????\n??????\n??????\n??????\n??????";

static minebase_status score(minebase_scorer *scorer, int mines, const char *reply,
                             minebase_fault *fault)
{
    double revealed = 0;
    return minebase_scorer_score(scorer, 6, 6, mines, NULL, puzzle, reply, strlen(reply), fault,
                                 &revealed, NULL, 0);
}

START_TEST(each_reading_takes_its_own_forms)
{
    static const char *const replies[] = {[MINEBASE_READ_FREELY] = "So it is impossible.",
                                          [MINEBASE_READ_STRICTLY] = "<answer>Impossible</answer>",
                                          [MINEBASE_READ_EXACTLY] = "Impossible"};
    minebase_scorer *scorer = NULL;
    ck_assert_int_eq(minebase_scorer_open((minebase_reading)3, 1, NULL, NULL, &scorer),
                     MINEBASE_INVALID_INPUT);
    ck_assert_int_eq(minebase_scorer_open((minebase_reading)_i, 0, NULL, NULL, &scorer),
                     MINEBASE_OK);
    for (int form = 0; form < (int)MB_COUNT(replies); form++) {
        minebase_fault fault = MINEBASE_FAULT_GIVEN;
        ck_assert_int_eq(score(scorer, 34, replies[form], &fault), MINEBASE_OK);
        ck_assert((fault == MINEBASE_FAULT_NONE) == (form == _i || _i == MINEBASE_READ_FREELY));
    }
    minebase_scorer_close(scorer);
}
END_TEST

typedef struct {
    int calls;
    int stop_at;
} watch;

static bool goes_on(void *context, uint64_t done, uint64_t total)
{
    (void)done, (void)total;
    watch *const w = context;
    return ++w->calls != w->stop_at;
}

/* Progress is told of each step, so its calls measure the work. */
static int steps_of_a_claim(minebase_scorer *scorer, watch *w)
{
    minebase_fault fault = MINEBASE_FAULT_NONE;
    *w = (watch){0};
    ck_assert_int_eq(score(scorer, 5, "Impossible", &fault), MINEBASE_OK);
    ck_assert_int_eq(fault, MINEBASE_FAULT_FALSE_IMPOSSIBLE);
    return w->calls;
}

START_TEST(a_scorer_keeps_its_automaton_and_survives_being_stopped_at_any_step)
{
    watch w;
    minebase_scorer *scorer = NULL;
    minebase_scorer_open(MINEBASE_READ_FREELY, 1, goes_on, &w, &scorer);
    const int first = steps_of_a_claim(scorer, &w);
    ck_assert_int_lt(steps_of_a_claim(scorer, &w), first);
    minebase_scorer_close(scorer);

    for (int step = 1; step <= first; step++) {
        minebase_fault fault = MINEBASE_FAULT_NONE;
        minebase_scorer_open(MINEBASE_READ_FREELY, 1, goes_on, &w, &scorer);
        w = (watch){.stop_at = step};
        ck_assert_int_eq(score(scorer, 5, "Impossible", &fault), MINEBASE_CANCELLED);
        steps_of_a_claim(scorer, &w);
        minebase_scorer_close(scorer);
    }
}
END_TEST

void scorer_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_reading_takes_its_own_forms, 0, MINEBASE_READ_EXACTLY + 1);
    tcase_add_test(tests, a_scorer_keeps_its_automaton_and_survives_being_stopped_at_any_step);
}
