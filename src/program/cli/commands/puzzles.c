/* minebase puzzles */
#include "dataset/puzzles.h"

#include "cli/dataset_command.h"

enum { MOST_IN_UNIT = 2 };

static minebase_status run(const arguments *args, mb_error *error)
{
    dataset_command s;
    mb_puzzle_recipe recipe = {.solutions = 1};
    MB_TRY(dataset_command_parse(&s, args, error));
    MB_TRY(dataset_command_parse_draws(args, &recipe.count, &recipe.seed, error));
    MB_TRY(value_number(args, OPTION_SOLUTIONS, 1, MB_MAX_SOLUTIONS, &recipe.solutions, error));
    MB_TRY(value_share(args, OPTION_IMPOSSIBLE, &recipe.impossible, error));
    s.stream.selection.splits_by_layout = true;
    s.stream.format = &format_puzzle;
    const mb_range sides = {5, 8};
    MB_TRY(dataset_command_open(&s, sides, sides, error));
    mb_dataset *puzzles = NULL;
    const minebase_status opened =
        mb_puzzles_open(&puzzles, &s.stream.selection, recipe, s.stream.effort, error);
    return dataset_command_finish(&s, opened, puzzles, MOST_IN_UNIT, error);
}

const command command_puzzles = {
    .name = "puzzles",
    .summary = "write grids to be completed so that their click wins",
    .usage = "--count N [OPTIONS]",
    .details = "Each puzzle shows a click and some cells, none of which could be left out. It is\n"
               "a line of JSON, with its answer and a prompt. Sides are 5 to 8 by default.\n"
               "'minebase score' scores the replies.",
    .examples = "minebase puzzles --count 1 --rows 6 --cols 6 --mines 6\n"
                "minebase puzzles --count 100 --mines 5-12 --impossible 0.2 -o puzzles.jsonl",
    .options = WITH(CLICK) | WITH(COUNT) | WITH(SEED) | WITH_SELECTION | WITH(SOLUTIONS) |
               WITH(IMPOSSIBLE) | WITH(MEMORY) | DATASET_OPTIONS,
    .declines = {[OPTION_SPLIT_BY] = "its splits are always by layout",
                 [OPTION_FORMAT] = "it writes JSON lines"},
    .run = run,
};
