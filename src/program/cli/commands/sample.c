/* minebase sample */
#include "base/humanize.h"
#include "cli/dataset_command.h"

enum { MAX_ITEMS_PER_UNIT = 64 };

static minebase_status run(const arguments *args, mb_error *error)
{
    dataset_command s;
    minebase_recipe recipe = mb_recipe_of(MINEBASE_SAMPLES);
    MB_TRY(dataset_command_parse(&s, args, mb_recipe_selection(&recipe), error));
    MB_TRY(dataset_command_parse_draws(args, &recipe, error));
    MB_TRY(value_share(args, OPTION_WRONG, &recipe.wrong, error));
    recipe.hard = args->given[OPTION_HARD] != NULL;
    recipe.uniform = args->given[OPTION_UNIFORM] != NULL;
    recipe.wide = args->given[OPTION_WIDE] != NULL;
    recipe.grown = args->given[OPTION_GROWN] != NULL;
    if (recipe.wrong > 0 && !(s.stream.format->traits & FORMAT_WRONG))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "format %s cannot mark a wrong answer; --wrong needs jsonl, csv, npy or codejam",
            s.stream.format->name);
    s.stream.doc.has_faults = true;
    s.stream.doc.has_clicks = s.stream.selection.click != NULL;
    MB_TRY(dataset_command_write(&s, recipe, MAX_ITEMS_PER_UNIT, error));
    report_note(args, "%s, with %s.", mb_counted(s.written, "sample").text,
                s.is_uniform ? "exactly uniform boards" : "grown boards");
    return MINEBASE_OK;
}

const command command_sample = {
    .name = "sample",
    .summary = "write random boards, right and wrong, without a table",
    .usage = "--count N [OPTIONS]",
    .details = "Writes random cases, up to 50x50 by default, with random boards as jsonl.",
    .examples = "minebase sample --count 1000 --folder boards\n"
                "minebase sample --count 99 --rows 9 --cols 9 --hard --wrong 0.5 -o hard.csv",
    .options = WITH(CLICK) | WITH(COUNT) | WITH(SEED) | WITH_SELECTION | WITH(SPLIT_BY) |
               WITH(IMPOSSIBLE) | WITH(WRONG) | WITH(HARD) | WITH(UNIFORM) | WITH(WIDE) |
               WITH(GROWN) | WITH(FORMAT) | WITH(FOLDER) | WITH(MEMORY) | DATASET_OPTIONS,
    .run = run,
};
