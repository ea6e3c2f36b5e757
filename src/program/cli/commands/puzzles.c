/* minebase puzzles */
#include "cli/dataset_command.h"
#include "verify/grader.h"

enum { MAX_ITEMS_PER_UNIT = 2 };

static minebase_status run(const arguments *args, mb_error *error)
{
    dataset_command s;
    minebase_recipe recipe = mb_recipe_of(MINEBASE_PUZZLES);
    mb_range levels;
    MB_TRY(dataset_command_parse(&s, args, mb_recipe_selection(&recipe), error));
    MB_TRY(dataset_command_parse_draws(args, &recipe, error));
    MB_TRY(value_number(args, OPTION_SOLUTIONS, 1, MB_MAX_SOLUTIONS, &recipe.solutions, error));
    MB_TRY(value_range(args, OPTION_LEVEL, 1, MB_LEVELS, &levels, error));
    recipe.level = args->given[OPTION_LEVEL] ? &levels : NULL;
    s.stream.format = &format_puzzle;
    return dataset_command_write(&s, recipe, MAX_ITEMS_PER_UNIT, error);
}

const command command_puzzles = {
    .name = "puzzles",
    .summary = "write grids to be completed so that their click wins",
    .usage = "--count N [OPTIONS]",
    .details = "Each puzzle shows a click and some cells, in a line of JSON with its answer and\n"
               "a prompt. The defaults are sides of 7-8, and --mines middle: 10% to 50% mines.\n"
               "Simple rules solve level 1, and each further level needs assumptions one deeper.\n"
               "'minebase score' scores the replies.",
    .examples = "minebase puzzles --count 1 --rows 6 --cols 6 --mines 6 --level 2\n"
                "minebase puzzles --count 100 --level 2-4 --impossible 0.2 --folder puzzles",
    .options = WITH(CLICK) | WITH(COUNT) | WITH(SEED) | WITH_SELECTION | WITH(SOLUTIONS) |
               WITH(LEVEL) | WITH(IMPOSSIBLE) | WITH(MEMORY) | WITH(FOLDER) | DATASET_OPTIONS,
    .unsupported_options = {[OPTION_SPLIT_BY] = "its splits are always by layout",
                            [OPTION_FORMAT] = "it writes JSON lines"},
    .report_formats = (const char *const[]){"jsonl", NULL},
    .run = run,
};
