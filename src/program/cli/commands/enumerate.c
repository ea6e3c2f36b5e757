/* minebase enumerate */
#include "attempt/query.h"
#include "cli/dataset_command.h"
#include "dataset/puzzle_text.h"
#include "queries/givens_file.h"

/* Reads the file of givens into the NUL-terminated text that a recipe takes. */
static minebase_status read_givens(const char *path, mb_buffer *text, mb_error *error)
{
    mb_givens givens;
    MB_TRY(givens_file_read(path, &givens, error));
    mb_puzzle_add_grid(text, &givens, "\n");
    mb_buffer_add(text, "", 1);
    return text->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    if (args->count != MB_CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "enumerate takes one case: the numbers R C M, such as 5 5 4");
    dataset_command s;
    mb_case c;
    minebase_recipe recipe = mb_recipe_of(MINEBASE_LAYOUTS);
    MB_TRY(dataset_command_parse(&s, args, mb_recipe_selection(&recipe), error));
    MB_TRY(value_case(args, &c, error));
    s.stream.selection.rows = (mb_range){c.rows, c.rows};
    s.stream.selection.cols = (mb_range){c.cols, c.cols};
    s.stream.selection.mines = (mb_range){c.mines, c.mines};

    mb_buffer givens = {0};
    minebase_status status = args->given[OPTION_GIVEN]
                                 ? read_givens(args->given[OPTION_GIVEN], &givens, error)
                                 : MINEBASE_OK;
    recipe.givens = givens.data;
    if (status == MINEBASE_OK)
        status = dataset_command_write(&s, recipe, UINT64_MAX, error);
    mb_buffer_free(&givens);
    MB_TRY(status);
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
