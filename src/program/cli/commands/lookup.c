/* minebase lookup */
#include "cli/answer_command.h"

typedef struct {
    minebase *table;
    minebase_answer answers[ANSWER_BATCH];
} lookup_state;

static minebase_status open_table(void *context, const arguments *args, mb_error *error)
{
    lookup_state *const state = context;
    return minebase_open_explained(value_table_path(args), &state->table, error->message,
                                   sizeof error->message);
}

/* A case that fails ends the batch. The next call starts at it, and reports the failure. */
static minebase_status look_up(void *context, const mb_question *questions, size_t count,
                               mb_item *items, size_t *done, mb_error *error)
{
    lookup_state *const state = context;
    mb_case cases[ANSWER_BATCH];
    for (size_t i = 0; i < count; i++)
        cases[i] = questions[i].asked;
    minebase_status status = minebase_lookup_many(state->table, cases, count, state->answers, done);
    if (status != MINEBASE_OK && *done == 0) { /* again, for the message */
        const mb_case c = questions->asked;
        status = minebase_lookup_explained(state->table, c.rows, c.cols, c.mines, state->answers,
                                           error->message, sizeof error->message);
        *done = status == MINEBASE_OK ? 1 : 0;
    }
    for (size_t i = 0; i < *done; i++)
        mb_item_set_answer(&items[i], &state->answers[i]);
    return *done > 0 ? MINEBASE_OK : status;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    lookup_state state = {0};
    const answer_source source = {
        .open = open_table, .answer = look_up, .context = &state, .is_table = true};
    const minebase_status status = answer_queries(args, &source, error);
    minebase_close(state.table);
    return status;
}

const command command_lookup = {
    .name = "lookup",
    .heading = "Ask about a case",
    .summary = "answer cases from the table",
    .usage = ANSWER_USAGE,
    .details = "Answers from the table, never by solving.\n" ANSWER_DETAILS,
    .examples = "minebase lookup 6 7 14\n"
                "minebase lookup 16 30 99 --format svg -o board.svg\n"
                "echo 4,7,3 | minebase lookup --format jsonl\n"
                "printf 'id,rows,cols,mines\\na,4,7,3\\n' | minebase lookup --append solvable",
    .options = WITH(DB) | WITH(APPEND) | WITH(FORMAT) | WITH(OUTPUT),
    .takes_operands = true,
    .unsupported_options = {[OPTION_CLICK] =
                                "the table has corner clicks; use 'minebase solve --click'"},
    .run = run,
};
