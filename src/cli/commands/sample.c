/* minebase sample */
#include "dataset/sample.h"

#include "cli/exporting.h"

static minebase_status parse_recipe(const arguments *args, sample_recipe *recipe, mb_error *error)
{
    *recipe = (sample_recipe){.seed = 1, .sets_impossible = args->given[OPTION_IMPOSSIBLE] != NULL};
    if (!args->given[OPTION_COUNT])
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "sample needs --count N, the number of items");
    MB_TRY(value_number(args, OPTION_COUNT, 1, INT64_MAX, &recipe->count, error));
    MB_TRY(value_number(args, OPTION_SEED, 0, UINT64_MAX, &recipe->seed, error));
    MB_TRY(value_share(args, OPTION_IMPOSSIBLE, &recipe->impossible, error));
    return value_share(args, OPTION_WRONG, &recipe->wrong, error);
}

static minebase_status run(const arguments *args, int *exit_code, mb_error *error)
{
    (void)exit_code;
    exporting s;
    sample_recipe recipe;
    mb_cell cell;
    MB_TRY(exporting_parse(&s, args, error));
    MB_TRY(value_click(args, &cell, &s.dataset.selection.click, error));
    MB_TRY(parse_recipe(args, &recipe, error));
    if (recipe.wrong > 0 && !(s.dataset.format->traits & FORMAT_WRONG))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "format %s cannot mark a wrong answer; --wrong needs jsonl, csv, npy or codejam",
            s.dataset.format->name);
    MB_TRY(exporting_open(&s, (mb_shape){MB_CONTEST_SIDE, MB_CONTEST_SIDE}, error));
    return exporting_close(&s, dataset_sample(&s.dataset, &recipe, error), error);
}

const command command_sample = {
    .name = "sample",
    .summary = "write random boards, right and wrong, without a table",
    .usage = "--count N [OPTIONS]",
    .details = "Draws cases up to 50x50 unless told otherwise, each with a random winning board\n"
               "and click, as jsonl by default. The same options give the same bytes anywhere.",
    .examples = "minebase sample --count 1 --rows 9 --cols 9 --mines 10 --format pretty\n"
                "minebase sample --count 1000 --impossible 0.1 --wrong 0.5 -o mixed.jsonl",
    .options =
        WITH(CLICK) | WITH(COUNT) | WITH(SEED) | WITH(IMPOSSIBLE) | WITH(WRONG) | EXPORTING_OPTIONS,
    .run = run,
};
