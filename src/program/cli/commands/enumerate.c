/* minebase enumerate */
#include "dataset/layouts.h"

#include "cli/dataset_command.h"
#include "queries/givens_file.h"
#include "queries/query.h"

static minebase_status run(const arguments *args, mb_error *error)
{
    if (args->count != CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "enumerate takes one case: the numbers R C M, such as 5 5 4");
    dataset_command s;
    mb_case c;
    MB_TRY(dataset_command_parse(&s, args, error));
    MB_TRY(value_case(args, &c, error));
    mb_givens grid;
    const mb_givens *const givens = args->given[OPTION_GIVEN] ? &grid : NULL;
    if (givens)
        MB_TRY(givens_file_read(args->given[OPTION_GIVEN], &grid, error));
    mb_question question;
    MB_TRY(mb_question_make(c, s.stream.selection.click, givens, &question, error));

    MB_TRY(dataset_command_open(&s, (mb_range){c.rows, c.rows}, (mb_range){c.cols, c.cols}, error));
    mb_dataset *layouts = NULL;
    const minebase_status opened =
        mb_layouts_open(&layouts, question, givens, s.stream.effort, error);
    MB_TRY(dataset_command_finish(&s, opened, layouts, UINT64_MAX, error));
    if (s.stream.total == 0)
        report_note(args, "There is no winning layout.");
    return MINEBASE_OK;
}

const command command_enumerate = {
    .name = "enumerate",
    .summary = "write every winning layout of a case",
    .usage = "[OPTIONS] R C M",
    .details = "Writes each winning layout once, in a fixed order, as jsonl by default. Without\n"
               "a click, each board is clicked at its first zero. 'minebase count' says how many\n"
               "there will be.",
    .examples = "minebase enumerate 4 4 3 --format pretty\n"
                "minebase enumerate 9 9 10 --click 5,5 --shard 7/1000 --format csv -o part.csv",
    .options = WITH(CLICK) | WITH(GIVEN) | WITH(FORMAT) | WITH(MEMORY) | DATASET_OPTIONS,
    .takes_operands = true,
    .run = run,
};
