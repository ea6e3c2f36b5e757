#include "support/unit.h"

#define BOARD "c...\n....\n..**"
#define LOSER "c...\n.*..\n...*"
#define COUNT(array) ((int)MB_COUNT(array))

static minebase_fault fault_by(bool is_strict, mb_case c, const char *puzzle, const char *reply)
{
    minebase_fault fault = MINEBASE_FAULT_NONE;
    double revealed = 0;
    char message[200];
    EXPECT((is_strict ? minebase_score_strict
                      : minebase_score)(c.rows, c.cols, c.mines, NULL, puzzle, reply, strlen(reply),
                                        &fault, &revealed, message, sizeof message) == MINEBASE_OK,
           "%s", message);
    return fault;
}

static minebase_fault fault_of(mb_case c, const char *puzzle, const char *reply)
{
    return fault_by(false, c, puzzle, reply);
}

static void expect_fault_by(bool is_strict, mb_case c, const char *reply, minebase_fault wanted)
{
    const minebase_fault fault = fault_by(is_strict, c, NULL, reply);
    EXPECT(fault == wanted, "%s, not %s, for:\n%s", minebase_fault_name(fault),
           minebase_fault_name(wanted), reply);
}

static void expect_fault(mb_case c, const char *reply, minebase_fault wanted)
{
    expect_fault_by(false, c, reply, wanted);
}

static const mb_case small = {3, 4, 2};
static const mb_case impossible = {3, 4, 10};

static const char *const right_replies[] = {
    BOARD,
    "Here is the board.\n" BOARD "\nHope this helps...",
    "**Answer:**\n```text\n" BOARD "\n```\n\n***\n\n* c is the click\n* the rest is safe",
    "The answer is " BOARD ".",
    "The answer is " BOARD ". Check it.",
    "I get " BOARD " as required",
    "So: `c.../..../..**`.",
    "The rows are c..., .... and no more? No: c... .... ..** it is",
    "c . . .\r\n. . . .\r\n. . * *\r\n",
    "C\xC2\xA0.\xC2\xA0.\xC2\xA0.\n. . . .\n. . * *",
    "c,.,.,.\n.,.,.,.\n.,.,*,*",
    "[\"c...\", \"....\", \"..**\"].",
    "```json\n{\n  \"board\": [\n    \"c...\",\n    \"....\",\n    \"..**\"\n  ]\n}\n```",
    "{\"board\":\"c...\\n....\\n..**\"}",
    "[['c','.','.','.'],['.','.','.','.'],['.','.','*','*']]",
    "[\n[\n\"c\",\n\".\",\n\".\",\n\".\"\n],\n[\n\".\",\n\".\",\n\".\",\n\".\"\n],\n"
    "[\n\".\",\n\".\",\n\"*\",\n\"*\"\n]\n]",
    "| | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n| 1 | c | . | . | . |\n| 2 | . | . | . | . |\n"
    "| 3 | . | . | \\* | \\* |",
    "| c | . | . | . |\n|:-:|:-:|:-:|:-:|\n| . | . | . | . |\n| . | . | * | * |",
    "Row 1: c...\nRow 2: ....\nRow 3: ..**",
    "1. c...\n2. ....\n3. ..**",
    "> c...\n> ....\n> ..**",
    "c... (no mines)\n.... (none)\n..** (two)",
    "c...\n\n....\n\n..**",
    "c...<br>....<br>..**",
    "$$\\begin{matrix} c & . & . & . \\\\ . & . & . & . \\\\ . & . & * & * \\end{matrix}$$",
    "Case #1:\n" BOARD,
    LOSER "\n\n" BOARD,
    "c...\n....\n\n" BOARD,
    "Impossible. Wait, no:\n" BOARD,
    BOARD "\nc = click\n* = mine\n. = safe",
    BOARD "\n\nIt fits:\nc???\n????\n???*",
    BOARD "\nIt is impossible to do better. Any other layout is impossible. It isn't impossible.",
    "<think>" LOSER "</think>" BOARD "<think>Impossible</think>",
    "Impossible <answer>Impossible</answer></think>" BOARD,
    "<answer>" BOARD "</answer> unlike\n" LOSER,
    "<answer>" LOSER "</answer> Sorry: <ANSWER>\n```\n" BOARD "\n```\n</ANSWER>",
    "I'll put it between <answer> and </answer>:\n" BOARD,
    LOSER "<answer>" BOARD,
    "I'll put it between <answer> and </answer>.\n" BOARD,
    BOARD "\nIt belongs between <answer> and </answer>.",
    "**Row 1:** c...\n**Row 2**: ....\n**Row 3:** ..**",
    "* Row 1 = c...\n* Row 2 \xE2\x86\x92 ....\n* `..**`",
    "```c\n" BOARD "\n```",
    "\xE2\x94\x82 c . . . \xE2\x94\x82\n\xE2\x94\x82 . . . . \xE2\x94\x82\n\xE2\x94\x82 . . * * "
    "\xE2\x94\x82",
    "\\begin{array}{cccc}\n\\text{c} & . & . & . \\\\ \\hline\n. & . & . & . \\\\\n. & . & * & * "
    "\\end{array}",
    BOARD "\nA second solution is impossible, so this is unique.",
    BOARD "\nAt first I thought it was impossible, but I give this rather than Impossible.",
    BOARD "\nAll givens (`.`/`*`/`c`) are kept. Check:\nRow 1: c.\nRow 2: ..",
    "{\"answer\":\"c.../..../..**\",\"impossible\":false}",
};

START_TEST(a_right_board_is_found_however_it_is_written)
{
    expect_fault(small, right_replies[_i], MINEBASE_FAULT_NONE);
}
END_TEST

static const char *const claims[] = {
    "Impossible",
    "**Impossible.**",
    "IMPOSSIBLE\n",
    "\\boxed{\\text{Impossible}}",
    "The answer is \xE2\x80\x9CImpossible\xE2\x80\x9D",
    "It is impossible to complete\nc???\n????\n???*",
    (BOARD "\nThat does not work, so it is impossible."),
    (BOARD "\nIt's impossible because of the corner"),
    ("<answer>impossible</answer>\n" BOARD),
    (BOARD "\nThat fails. The puzzle is impossible to solve."),
    "There is no other option \xE2\x80\x94 **Impossible**",
    "It is impossible to place the mines so that one click wins.",
    "{\"answer\": \"impossible\"}",
    "{\"answer\": \"Impossible\", \"reason\": \"not enough room\"}",
    "Final answer: Impossible",
    "**Final Answer:** `Impossible`",
    "Case #1: Impossible",
    "**Done!** The answer must be Impossible",
    "{\"rows\":3,\"note\":\"if only\",\"answer\":\"Impossible\"}",
    "Impossible: not enough room for the mines",
    "No mine fits, so the puzzle is impossible.",
    "No mine fits, so Impossible.",
    "Therefore, it is impossible.",
    "Since no mine fits, this is impossible.",
    "I conclude that the puzzle is impossible.",
    "The answer is $\\boxed{\\text{Impossible}}$.",
    "<b>Impossible</b>",
    "It is impossible to win with one click.",
    "It is impossible for a 3x4 grid with 10 mines.",
    "<answer>Impossible: a click reveals 1 or 4 cells</answer>",
    "<answer>Impossible - no board wins</answer>",
    "<answer>Impossible (only 2 safe cells)</answer>",
    "<answer>Impossible, no valid layout exists.</answer>",
    "<answer>Impossible. Two cells are too few.</answer>",
    "<answer>\nImpossible:\n\nA click reveals too much.\n</answer>",
};

START_TEST(a_claim_of_impossible_is_found_and_judged)
{
    expect_fault(small, claims[_i], MINEBASE_FAULT_FALSE_IMPOSSIBLE);
    expect_fault(impossible, claims[_i], MINEBASE_FAULT_NONE);
}
END_TEST

static const char *const no_answers[] = {
    "",
    " \n",
    "I don't know...",
    "It is not impossible.",
    "Is it impossible?",
    "That is impossible to say.",
    "Let me see whether it is impossible",
    "It is a board or Impossible.",
    "<think>Impossible</think>",
    "<think>It must be Impossible",
    "Impossible? <answer></answer>",
    "Impossible. <answer>I give up</answer>",
    "<answer>Impossible</answer> No, wait. <answer>I don't know</answer>",
    "A mine at (4,1) is impossible because it touches the click. Next, consider",
    "If no completion wins, I should answer Impossible. Let me start with row",
    "I don\xE2\x80\x99t think it's impossible.",
    "It is impossible for me to solve this.",
    "It is impossible, or so it seems.",
    "This might be impossible.",
    "Impossible: No",
    "Impossible: no, a board exists",
    "Impossible: 0",
    "Impossible: No (a solution exists)",
    "Impossible: not for this board",
    "It is impossible to solve because I am tired.",
    "[\"Possible\",\"Impossible\"]",
    "{\"impossible\": false, \"board\": null}",
    "is_impossible = False",
    "is_impossible",
    "answer != Impossible",
    "It might be Impossible.",
    "It is far from Impossible.",
    "It is not so impossible.",
    "It is anything but impossible.",
    "Perhaps, it is impossible.",
    "It is wrong to say it is impossible.",
    "Wrong answer: Impossible",
    "I cannot conclude that it is impossible.",
    "If no mine fits, so it is impossible.",
    "This is impossible to solve by hand.",
    "It is impossible for me to solve this puzzle.",
    "~~Impossible~~",
    "Impossibles",
    "Impossible, but a board may exist",
    "<answer>Possible/Impossible</answer>",
    "<answer>Impossible/Possible</answer>",
    "<answer>Impossible: No</answer>",
    "<answer>Impossible: not at all</answer>",
    "<answer>Not Impossible</answer>",
    "<answer>Impossible?</answer>",
};

START_TEST(no_answer_is_wrong_even_for_an_impossible_case)
{
    expect_fault(impossible, no_answers[_i], MINEBASE_FAULT_FORMAT);
}
END_TEST

static const struct {
    const char *reply;
    minebase_fault fault;
} wrong_replies[] = {
    {BOARD "\n****", MINEBASE_FAULT_SIZE},
    {"....\n" BOARD, MINEBASE_FAULT_SIZE},
    {BOARD "\n..", MINEBASE_FAULT_SIZE},
    {BOARD ".", MINEBASE_FAULT_SIZE},
    {"c...\n\n....\n\n..**\n\n....", MINEBASE_FAULT_SIZE},
    {"[\"c...\",\"....\",\"..**\",\"*\"]", MINEBASE_FAULT_SIZE},
    {"c.........**", MINEBASE_FAULT_SIZE},
    {BOARD "\nOr rather:\nc..\n...\n.**", MINEBASE_FAULT_SIZE},
    {BOARD "\nOr rather:\n....\n....\n..**", MINEBASE_FAULT_CLICK},
    {BOARD "\nOr rather:\nc...\n....\n..*x", MINEBASE_FAULT_FORMAT},
    {BOARD "\n\n" LOSER, MINEBASE_FAULT_UNREVEALED},
    {BOARD "\nNo:\nc...\n....\n.?**", MINEBASE_FAULT_FORMAT},
    {"c...\n....\n...*", MINEBASE_FAULT_MINE_COUNT},
    {"<answer>c...\n....</answer>\n" BOARD, MINEBASE_FAULT_SIZE},
};

START_TEST(a_board_is_never_repaired_or_passed_over)
{
    expect_fault(small, wrong_replies[_i].reply, wrong_replies[_i].fault);
}
END_TEST

START_TEST(every_small_answer_is_found_in_each_wrapping)
{
    static const char *const wrappings[][2] = {{"", ""},
                                               {"Sure!\n\n```\n", "\n```\nDone."},
                                               {"The answer is ", "."},
                                               {"**Answer:**\n", ""},
                                               {"<answer>", "</answer>"}};
    FOR_EACH_CASE(c, 5, 5)
    {
        minebase_answer answer;
        char text[40];
        minebase_construct(c.rows, c.cols, c.mines, &answer);
        text[minebase_text(&answer, text, sizeof text) - 1] = '\0';
        for (size_t i = 0; i < MB_COUNT(wrappings); i++) {
            char reply[100];
            snprintf(reply, sizeof reply, "%s%s%s", wrappings[i][0], text, wrappings[i][1]);
            expect_fault(c, reply, MINEBASE_FAULT_NONE);
        }
    }
}
END_TEST

START_TEST(a_puzzle_binds_the_click_and_then_the_givens)
{
    ck_assert_int_eq(fault_of(small, "c???\n????\n???*", BOARD), MINEBASE_FAULT_NONE);
    ck_assert_int_eq(fault_of(small, "????\n????\n???*", BOARD), MINEBASE_FAULT_NONE);
    ck_assert_int_eq(fault_of(small, "?c??\n????\n???.", BOARD), MINEBASE_FAULT_CLICK);
    ck_assert_int_eq(fault_of(small, "c???\n????\n???.", BOARD), MINEBASE_FAULT_GIVEN);
    ck_assert_int_eq(fault_of(small, "c??*\n????\n????", "c...\n....\n...."), MINEBASE_FAULT_GIVEN);
}
END_TEST

START_TEST(impossible_is_judged_against_the_puzzle)
{
    ck_assert_int_eq(fault_of(small, "c???\n??*?\n????", "Impossible"), MINEBASE_FAULT_NONE);
    ck_assert_int_eq(fault_of(small, "c???\n????\n??*?", "Impossible"),
                     MINEBASE_FAULT_FALSE_IMPOSSIBLE);
    ck_assert_int_eq(fault_of((mb_case){1, 3, 2}, "c?.", "Impossible"), MINEBASE_FAULT_NONE);
    ck_assert_int_eq(fault_of((mb_case){1, 3, 2}, "c*?", "Impossible"),
                     MINEBASE_FAULT_FALSE_IMPOSSIBLE);
}
END_TEST

static const char *const thoughts[][2] = {
    {"<think>", "</think>"},
    {"<Thinking>", "</Thinking>"},
    {"<thought>", "</thought>"},
    {"<seed:think>", "</seed:think>"},
    {"<mm:think>", "</mm:think>"},
    {"[THINK]", "[/THINK]"},
    {u8"\u25C1think\u25B7", u8"\u25C1/think\u25B7"},
    {"<|channel>thought\n", "<channel|>"},
    {"<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"},
    {"<|begin_of_thought|>", "<|end_of_thought|>"},
    {"<|inner_prefix|>", "<|inner_suffix|>"},
    {"<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"},
    {"analysis", "assistantfinal"},
};

START_TEST(a_draft_in_any_familys_reasoning_earns_nothing)
{
    const char *const start = thoughts[_i][0];
    const char *const end = thoughts[_i][1];
    const char *const draft = "<answer>Impossible</answer>";
    char reply[300];
    for (int strictly = 0; strictly < 2; strictly++) {
        snprintf(reply, sizeof reply, "%s%s", start, draft);
        expect_fault_by(strictly, impossible, reply, MINEBASE_FAULT_FORMAT);
        snprintf(reply, sizeof reply, "%s%s%sI give up", start, draft, end);
        expect_fault_by(strictly, impossible, reply, MINEBASE_FAULT_FORMAT);
        snprintf(reply, sizeof reply, "%s%sI give up", draft, end);
        expect_fault_by(strictly, impossible, reply, MINEBASE_FAULT_FORMAT);
        snprintf(reply, sizeof reply, "%s<answer>" BOARD "%s%s", start, end, draft);
        expect_fault_by(strictly, impossible, reply, MINEBASE_FAULT_NONE);
    }
    snprintf(reply, sizeof reply, "%s%s%s" BOARD, start, draft, end);
    expect_fault(small, reply, MINEBASE_FAULT_NONE);
    snprintf(reply, sizeof reply, "%sHmm%sImpossible", start, end);
    expect_fault(impossible, reply, MINEBASE_FAULT_NONE);
}
END_TEST

static const char *const end_tokens[] = {
    "<|im_end|>",  "</s>",
    "<|eot_id|>",  "<|endoftext|><|endoftext|>",
    "<|return|>",  "<end_of_turn><eos><pad>",
    "<turn|>",     u8"<\uFF5Cend\u2581of\u2581sentence\uFF5C>",
    "<seed:eos>",  "<SPECIAL_12>",
    "</response>", "[|endofturn|]",
    "[EOS]",       "[e~[",
};

START_TEST(an_end_token_is_no_part_of_the_answer)
{
    char reply[100];
    snprintf(reply, sizeof reply, "Impossible%s", end_tokens[_i]);
    expect_fault(impossible, reply, MINEBASE_FAULT_NONE);
    snprintf(reply, sizeof reply, BOARD "%s", end_tokens[_i]);
    expect_fault(small, reply, MINEBASE_FAULT_NONE);
}
END_TEST

static const struct {
    const char *reply;
    minebase_fault fault;
} strict_replies[] = {
    {"<answer>" BOARD "</answer>", MINEBASE_FAULT_NONE},
    {"Analysis: <ANSWER>\r\n  c...\r\n  ....\r\n\r\n  ..**\r\n</ANSWER>. Impossible<|im_end|>",
     MINEBASE_FAULT_NONE},
    {"<answer>\n```text\n" BOARD "\n```\n</answer>", MINEBASE_FAULT_NONE},
    {"<answer>```" BOARD "```</answer>", MINEBASE_FAULT_NONE},
    {"<answer>" LOSER "</answer><answer><answer>" BOARD "</answer></answer><answer>" LOSER,
     MINEBASE_FAULT_NONE},
    {"<answer><think>Impossible</think>" BOARD "</answer>", MINEBASE_FAULT_NONE},
    {"<answer> impossible </answer>", MINEBASE_FAULT_FALSE_IMPOSSIBLE},
    {"<answer>```\nImpossible\n```</answer>", MINEBASE_FAULT_FALSE_IMPOSSIBLE},
    {"<answer>" LOSER "</answer>", MINEBASE_FAULT_UNREVEALED},
    {"<answer>" BOARD "\n\n" BOARD "</answer>", MINEBASE_FAULT_SIZE},
    {"", MINEBASE_FAULT_FORMAT},
    {BOARD, MINEBASE_FAULT_FORMAT},
    {"<answer>" BOARD, MINEBASE_FAULT_FORMAT},
    {BOARD "</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>" BOARD "</answer><answer> </answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>" BOARD "</answer> is between <answer> and </answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>Here:\n" BOARD "</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>No<|end|>" BOARD "</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>```\n" BOARD "</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>c.../..../..**</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>Impossible.</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>**Impossible**</answer>", MINEBASE_FAULT_FORMAT},
    {"<answer>" BOARD "\nImpossible</answer>", MINEBASE_FAULT_FORMAT},
};

START_TEST(strict_scoring_takes_only_a_bare_answer_in_the_last_closed_tags)
{
    expect_fault_by(true, small, strict_replies[_i].reply, strict_replies[_i].fault);
}
END_TEST

void reply_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_right_board_is_found_however_it_is_written, 0,
                        COUNT(right_replies));
    tcase_add_loop_test(tests, a_claim_of_impossible_is_found_and_judged, 0, COUNT(claims));
    tcase_add_loop_test(tests, no_answer_is_wrong_even_for_an_impossible_case, 0,
                        COUNT(no_answers));
    tcase_add_loop_test(tests, a_board_is_never_repaired_or_passed_over, 0, COUNT(wrong_replies));
    tcase_add_loop_test(tests, a_draft_in_any_familys_reasoning_earns_nothing, 0, COUNT(thoughts));
    tcase_add_loop_test(tests, an_end_token_is_no_part_of_the_answer, 0, COUNT(end_tokens));
    tcase_add_loop_test(tests, strict_scoring_takes_only_a_bare_answer_in_the_last_closed_tags, 0,
                        COUNT(strict_replies));
    tcase_add_test(tests, every_small_answer_is_found_in_each_wrapping);
    tcase_add_test(tests, a_puzzle_binds_the_click_and_then_the_givens);
    tcase_add_test(tests, impossible_is_judged_against_the_puzzle);
}
