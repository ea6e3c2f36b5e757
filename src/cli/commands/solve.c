/* minebase solve */
#include "answer/solve.h"

#include "cli/answering.h"

static minebase_status solve(void *prover, const mb_case *cases, size_t count,
                             minebase_answer *answers, size_t *done, mb_error *error)
{
    for (*done = 0; *done < count; ++*done)
        MB_TRY(mb_solve(prover, cases[*done], &answers[*done], error));
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, int *exit_code, mb_error *error)
{
    (void)exit_code;
    mb_prover prover = {0};
    const answer_source source = {NULL, solve, &prover};
    const minebase_status status = answer_queries(args, &source, error);
    mb_prover_free(&prover);
    return status;
}

const command command_solve = {
    .name = "solve",
    .summary = "construct and verify answers, without a table",
    .usage = ANSWERING_USAGE,
    .details = "Constructs each answer and verifies it, up to 255x255. It needs no "
               "table.\n" ANSWERING_DETAILS,
    .examples = "minebase solve 6 7 14\n"
                "minebase solve 5 5 23 --format pretty\n"
                "echo 255 255 1000 | minebase solve -o answer.txt",
    .options = WITH(FORMAT) | WITH(OUTPUT),
    .takes_operands = true,
    .run = run,
};
