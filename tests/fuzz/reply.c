/* A reply through the library's scoring, alone and as the thoughts before a right answer. */
#include <string.h>

#include "fuzz/fuzz.h"
#include "game/case.h"

static minebase_fault score(mb_case c, const char *puzzle, const char *reply, size_t length)
{
    minebase_fault fault = MINEBASE_FAULT_NONE;
    double revealed = 0;
    char message[200];
    REQUIRE(minebase_score(c.rows, c.cols, c.mines, NULL, puzzle, reply, length, &fault, &revealed,
                           message, sizeof message) == MINEBASE_OK);
    REQUIRE(revealed >= 0 && revealed <= 1);
    require_printable(message);
    minebase_fault strictly = MINEBASE_FAULT_NONE;
    REQUIRE(minebase_score_strict(c.rows, c.cols, c.mines, NULL, puzzle, reply, length, &strictly,
                                  &revealed, message, sizeof message) == MINEBASE_OK);
    require_printable(message);
    return fault;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { LONGEST = 1024 };
    if (size < 2 || size > LONGEST)
        return 0;
    mb_case c = {data[0] % 4 + 1, data[0] / 4 % 5 + 1, 0};
    c.mines = data[1] % (c.rows * c.cols);
    const char *const reply = (const char *)data + 2;
    score(c, NULL, reply, size - 2);
    score((mb_case){3, 3, 1}, "c??\n???\n?.?", reply, size - 2);

    minebase_answer answer;
    char board[32];
    char text[LONGEST + 100];
    minebase_construct(c.rows, c.cols, c.mines, &answer);
    minebase_text(&answer, board, sizeof board);
    memcpy(text, reply, size - 2);
    const int added = snprintf(text + size - 2, 100, "</think><answer>%s</answer>", board);
    REQUIRE(score(c, NULL, text, size - 2 + (size_t)added) == MINEBASE_FAULT_NONE);
    return 0;
}
