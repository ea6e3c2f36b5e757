/* minebase sample */
#include "dataset/samples.h"

#include "cli/dataset_command.h"

enum { MOST_IN_UNIT = 64 };

static minebase_status parse_recipe(const arguments *args, mb_sample_recipe *recipe,
                                    mb_error *error)
{
    *recipe = (mb_sample_recipe){.sets_impossible = args->given[OPTION_IMPOSSIBLE] != NULL,
                                 .is_uniform = args->given[OPTION_UNIFORM] != NULL,
                                 .is_hard = args->given[OPTION_HARD] != NULL};
    MB_TRY(dataset_command_parse_draws(args, &recipe->count, &recipe->seed, error));
    MB_TRY(value_share(args, OPTION_IMPOSSIBLE, &recipe->impossible, error));
    return value_share(args, OPTION_WRONG, &recipe->wrong, error);
}

static minebase_status run(const arguments *args, mb_error *error)
{
    dataset_command s;
    mb_sample_recipe recipe;
    MB_TRY(dataset_command_parse(&s, args, error));
    MB_TRY(parse_recipe(args, &recipe, error));
    if (recipe.wrong > 0 && !(s.stream.format->traits & FORMAT_WRONG))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "format %s cannot mark a wrong answer; --wrong needs jsonl, csv, npy or codejam",
            s.stream.format->name);
    const mb_range sides = {1, MB_CONTEST_SIDE};
    MB_TRY(dataset_command_open(&s, sides, sides, error));
    s.stream.doc.has_faults = true;
    mb_dataset *samples = NULL;
    const minebase_status opened =
        mb_samples_open(&samples, &s.stream.selection, recipe, s.stream.effort, error);
    return dataset_command_finish(&s, opened, samples, MOST_IN_UNIT, error);
}

const command command_sample = {
    .name = "sample",
    .summary = "write random boards, right and wrong, without a table",
    .usage = "--count N [OPTIONS]",
    .details = "Writes random cases, up to 50x50 by default, with biased random boards as jsonl.",
    .examples = "minebase sample --count 99 --rows 9 --cols 9 --uniform --hard --wrong 0.5",
    .options = WITH(CLICK) | WITH(COUNT) | WITH(SEED) | WITH_SELECTION | WITH(SPLIT_BY) |
               WITH(IMPOSSIBLE) | WITH(WRONG) | WITH(HARD) | WITH(UNIFORM) | WITH(FORMAT) |
               WITH(MEMORY) | DATASET_OPTIONS,
    .run = run,
};
