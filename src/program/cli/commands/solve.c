/* minebase solve */
#include "answer/solve.h"

#include "cli/answer_command.h"

typedef struct {
    mb_prover prover;
    minebase_answer answers[ANSWER_BATCH];
    mb_board board;
} solver;

static minebase_status solve_from_click(solver *s, mb_case c, const mb_cell *click, mb_item *it,
                                        mb_error *error)
{
    bool solvable = false;
    MB_TRY(mb_solve_board(&s->prover, c, click, &s->board, &solvable, error));
    *it = (mb_item){
        .asked = c, .click = click, .solvable = solvable, .cells = solvable ? &s->board : NULL};
    return MINEBASE_OK;
}

/* A board for a given click takes 8 kB, so there is room for one, and it is a batch by itself. */
static minebase_status solve(void *context, const mb_question *questions, size_t count,
                             mb_item *items, size_t *done, mb_error *error)
{
    solver *const s = context;
    for (*done = 0; *done < count && !mb_question_click(&questions[*done]); ++*done) {
        MB_TRY(mb_solve(&s->prover, questions[*done].asked, &s->answers[*done], error));
        mb_item_set_answer(&items[*done], &s->answers[*done]);
    }
    if (*done == 0) {
        MB_TRY(solve_from_click(s, questions->asked, &questions->click, &items[0], error));
        *done = 1;
    }
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    solver s = {0};
    mb_cell cell;
    answer_source source = {.answer = solve, .context = &s};
    MB_TRY(value_click(args, &cell, &source.click, error));
    const minebase_status status = answer_queries(args, &source, error);
    mb_prover_free(&s.prover);
    return status;
}

const command command_solve = {
    .name = "solve",
    .summary = "construct and verify answers, without a table",
    .usage = ANSWER_USAGE,
    .details = "Constructs each answer and verifies it, up to 255x255. It needs no "
               "table.\n" ANSWER_DETAILS,
    .examples = "minebase solve 6 7 14\n"
                "minebase solve 5 5 23 --format pretty\n"
                "minebase solve 9 9 10 --click 5,5\n"
                "echo 255 255 1000 | minebase solve -o answer.txt",
    .options = WITH(CLICK) | WITH(APPEND) | WITH(FORMAT) | WITH(OUTPUT),
    .takes_operands = true,
    .run = run,
};
