/* minebase lookup */
#include "table/lookup.h"

#include "cli/answering.h"

static minebase_status open_table(void *table, const arguments *args, mb_error *error)
{
    return mb_table_open(value_table_path(args), MB_KEPT_BYTES, table, error);
}

static minebase_status look_up(void *table, const mb_case *cases, size_t count,
                               minebase_answer *answers, size_t *done, mb_error *error)
{
    return mb_table_lookup_many(*(minebase **)table, cases, count, answers, done, error);
}

static minebase_status run(const arguments *args, int *exit_code, mb_error *error)
{
    (void)exit_code;
    minebase *table = NULL;
    const answer_source source = {open_table, look_up, &table};
    const minebase_status status = answer_queries(args, &source, error);
    minebase_close(table);
    return status;
}

const command command_lookup = {
    .name = "lookup",
    .summary = "answer cases from the table",
    .usage = ANSWERING_USAGE,
    .details = "Answers from the table, never by solving.\n" ANSWERING_DETAILS,
    .examples = "minebase lookup 6 7 14\n"
                "minebase lookup 16 30 99 --format svg -o board.svg\n"
                "echo 4,7,3 | minebase lookup --format jsonl",
    .options = WITH(DB) | WITH(FORMAT) | WITH(OUTPUT),
    .takes_operands = true,
    .run = run,
};
