#include "attempt/attempt.h"
#include "sample/sampler.h"
#include "solver/rule.h"
#include "support/unit.h"

START_TEST(each_answer_gets_the_first_fault_that_applies)
{
    static const struct {
        mb_case c;
        const char *text;
        const char *fault;
    } answers[] = {
        {{2, 3, 2}, "c.*\n..*", "none"},
        {{2, 3, 2}, "\r\n\t*.. \r*.C\n\n", "none"},
        {{2, 2, 1}, " imPOSSible\n", "none"},
        {{2, 2, 1}, "Impossible.", "format"},
        {{2, 2, 1}, "Impossible\nImpossible", "format"},
        {{2, 2, 1}, "c.\nImpossible", "format"},
        {{2, 2, 0}, "c .\n..", "format"},
        {{2, 2, 0}, "c..\n.0", "format"},
        {{2, 2, 0}, "c.\n..\f", "format"},
        {{2, 2, 0}, "", "size"},
        {{2, 2, 0}, "c.", "size"},
        {{2, 2, 0}, "c.\n..\n..", "size"},
        {{2, 2, 0}, "cc\n.", "size"},
        {{2, 2, 1}, "cc\n..", "click"},
        {{1, 1, 0}, ".", "click"},
        {{3, 3, 2}, "c..\n...\n..*", "mine_count"},
        {{1, 3, 2}, "c*.", "mine_count"},
        {{1, 3, 1}, "c*.", "unrevealed"},
        {{2, 3, 1}, "c..\n..*", "unrevealed"},
        {{3, 3, 1}, "...\n.c.\n..*", "unrevealed"},
        {{1, 2, 1}, "Impossible", "false_impossible"},
        {{3, 3, 5}, "Impossible", "false_impossible"},
        {{4, 4, 7}, "Impossible", "false_impossible"},
        {{255, 255, 9}, "Impossible", "false_impossible"},
    };
    for (size_t i = 0; i < MB_COUNT(answers); i++) {
        const mb_case c = answers[i].c;
        minebase_fault fault = MINEBASE_FAULT_NONE;
        char message[200];
        ck_assert_int_eq(minebase_judge(c.rows, c.cols, c.mines, answers[i].text,
                                        strlen(answers[i].text), &fault, message, sizeof message),
                         MINEBASE_OK);
        EXPECT(strcmp(minebase_fault_name(fault), answers[i].fault) == 0, "answer %zu: %s", i,
               message);
        ck_assert((fault == MINEBASE_FAULT_NONE) == (message[0] == '\0'));
    }
}
END_TEST

START_TEST(an_invalid_case_gets_no_verdict)
{
    minebase_fault fault = MINEBASE_FAULT_SIZE;
    ck_assert_int_eq(minebase_judge(1, 1, 1, "*", 1, &fault, NULL, 0), MINEBASE_INVALID_CASE);
    ck_assert_int_eq(fault, MINEBASE_FAULT_SIZE);
}
END_TEST

static mb_verdict judge(mb_case c, const char *text, size_t length, bool quickly)
{
    mb_attempt attempt;
    mb_prover prover = {0};
    mb_error error;
    mb_attempt_begin(&attempt, c, NULL);
    const size_t taken =
        quickly ? mb_attempt_add_plain_rows(&attempt, (span){text, length}, '\n') : 0;
    mb_attempt_add_text(&attempt, (span){text + taken, length - taken});
    ck_assert_int_eq(mb_attempt_judge(&attempt, &prover, &error), MINEBASE_OK);
    return attempt.verdict;
}

START_TEST(the_short_cut_for_plain_rows_changes_no_verdict)
{
    static mb_sampler sampler;
    static char text[8 * 257 + 20];
    mb_random random = {6};
    int faults[MB_FAULTS] = {0};
    for (int round = 0; round < 255 * 12; round++) {
        mb_case c = {1 + mb_random_below(&random, 8), 1 + round % 255, 0};
        c.mines = mb_random_below(&random, c.rows * c.cols);
        if (!mb_is_solvable(c, NULL))
            continue;
        mb_board board;
        mb_sample_board(&sampler, c, NULL, &random, &board);
        memset(text, '\n', sizeof text);
        const int stride = c.cols + 1 + round % 2;
        for (int row = 0; row < c.rows; row++) {
            char *const line = &text[(ptrdiff_t)row * stride];
            line[c.cols] = round % 2 ? '\r' : '\n';
            mb_board_row_cells(&board, row, ".*c", line);
        }
        for (int changes = mb_random_below(&random, 3); changes > 0; changes--)
            text[mb_random_below(&random, c.rows * stride)] =
                ".*.*.*cC\n\r ,\xAE"[mb_random_below(&random, 14)];
        const mb_verdict slow = judge(c, text, sizeof text, false);
        const mb_verdict quick = judge(c, text, sizeof text, true);
        EXPECT_CASE(slow.fault == quick.fault && strcmp(slow.message, quick.message) == 0, c);
        faults[slow.fault]++;
    }
    for (int fault = 0; fault < MINEBASE_FAULT_FALSE_IMPOSSIBLE; fault++)
        ck_assert_int_gt(faults[fault], 0);
}
END_TEST

void attempt_tests(TCase *tests)
{
    tcase_add_test(tests, each_answer_gets_the_first_fault_that_applies);
    tcase_add_test(tests, an_invalid_case_gets_no_verdict);
    tcase_add_test(tests, the_short_cut_for_plain_rows_changes_no_verdict);
}
