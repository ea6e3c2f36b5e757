/* Writes the card: the YAML that tells Hugging Face's loader the splits, and a page for people. */
#include "folder/writer.h"

static bool has_kind(const folder_recipe *recipe, minebase_kind kind)
{
    return recipe->draws && recipe->draws->kind == kind;
}

static void add_introduction(mb_buffer *out, const folder_recipe *recipe)
{
    const bool is_puzzles = has_kind(recipe, MINEBASE_PUZZLES);
    const char *const title = is_puzzles ? "puzzles" : "boards";
    mb_buffer_printf(out,
                     "---\npretty_name: One-click Minesweeper %s\ntags:\n- minesweeper\n"
                     "- synthetic\nconfigs:\n- config_name: default\n  data_files:\n",
                     title);
    for (int split = 0; split < FOLDER_SPLITS; split++)
        mb_buffer_printf(out, "  - split: %s\n    path: " FOLDER_DATA "/%s-*.jsonl.gz\n",
                         mb_split_names[split], mb_split_names[split]);
    mb_buffer_printf(
        out,
        "---\n\n# One-click Minesweeper %s\n\n"
        "In Minesweeper, a cell with no mine beside it opens its neighbours. If the mines lie\n"
        "just right, that spreads to every safe cell, and one click wins. In a board, `c` is the\n"
        "click, `.` a safe cell and `*` a mine. A case is a number of rows, columns and mines.\n\n",
        title);
    if (is_puzzles)
        mb_buffer_text(out,
                       "Each item is a puzzle: a partly filled grid, to be completed so that its\n"
                       "click wins. It is made by removing cells from a winning board.\n");
    else if (recipe->draws)
        mb_buffer_text(out,
                       "Each item is a random case with an answer: a board, or the claim that no\n"
                       "board wins. Its `fault` says whether that answer is right.\n");
    else
        mb_buffer_text(out, "Each item is a case from minebase's table, with a winning board if\n"
                            "there is one. Every selected case occurs once.\n");
}

static const char *sampler_of(const folder_recipe *recipe)
{
    if (!recipe->draws)
        return "None is used. The boards come from one short construction, and all are clicked at\n"
               "the top-left cell.";
    if (recipe->is_uniform)
        return "Winning boards are exactly uniform: every winning layout of a case is as likely\n"
               "as any other. Items can repeat within a split.";
    return "Winning boards are grown from a random click. Any can occur, but not uniformly: the\n"
           "mines tend to form one large clump. Items can repeat within a split.";
}

static void add_fields(mb_buffer *out, const folder_recipe *recipe)
{
    const bool puzzles = has_kind(recipe, MINEBASE_PUZZLES);
    const bool samples = has_kind(recipe, MINEBASE_SAMPLES);
    const struct {
        bool is_present;
        const char *row;
    } fields[] = {
        {puzzles, "`id` | text that is the same for equal puzzles"},
        {true, "`rows`, `cols`, `mines` | the case"},
        {puzzles, "`puzzle` | the rows, joined by newlines, with `?` for an open cell"},
        {puzzles, "`solutions` | the exact number of winning completions"},
        {puzzles && recipe->draws->level,
         "`level` | the depth of the reasoning that solves it, from 1 to 4"},
        {puzzles, "`answer` | a winning completion, or `Impossible`"},
        {puzzles, "`prompt` | the rules, the puzzle and the form of the answer, for a model"},
        {!puzzles, "`solvable` | whether a winning board exists, whatever the answer claims"},
        {!puzzles, "`board` | the rows, joined by newlines; empty to claim that no board wins"},
        {samples, "`fault` | `none` for a right answer; otherwise `click`, `mine_count`, "
                  "`unrevealed` or `false_impossible`"},
        {samples && recipe->selection.click,
         "`click_row`, `click_col` | the click that must win, counting from 1"},
    };
    mb_buffer_text(out, "\n## Fields\n\n| Field | Content |\n| --- | --- |\n");
    for (size_t i = 0; i < MB_COUNT(fields); i++)
        if (fields[i].is_present)
            mb_buffer_printf(out, "| %s |\n", fields[i].row);
}

static void add_splits(mb_buffer *out, const folder_recipe *recipe,
                       const uint64_t items[FOLDER_SPLITS])
{
    mb_buffer_text(out, "\n## Splits\n\n| Split | Items |\n| --- | --- |\n");
    for (int split = 0; split < FOLDER_SPLITS; split++)
        mb_buffer_printf(out, "| %s | %s |\n", mb_split_names[split],
                         mb_grouped(items[split]).text);
    mb_buffer_printf(out, "\nA fixed hash puts each %s.\n",
                     recipe->selection.splits_by_layout
                         ? "layout of mines in one split, with its mirror images and rotations"
                         : "size of board in one split, with its transpose");
}

static void add_commands(mb_buffer *out, const folder_recipe *recipe)
{
    mb_buffer_printf(out,
                     "\n## Making and checking it\n\n"
                     "The program minebase %s made all of this folder. To make it again:\n\n```\n",
                     minebase_version());
    if (!recipe->draws)
        mb_buffer_printf(out, "minebase generate --max %dx%d  # unless you have a table\n",
                         recipe->selection.rows.high, recipe->selection.cols.high);
    mb_buffer_text(out, "minebase ");
    folder_add_arguments(out, recipe);
    mb_buffer_text(out,
                   " --folder remade\n```\n\n"
                   "To work out every label again, and check the data against `" FOLDER_MANIFEST
                   "`, run this\nin the folder:\n\n```\nminebase verify .\n```\n");
}

void folder_add_card(mb_buffer *out, const folder_recipe *recipe,
                     const uint64_t items[FOLDER_SPLITS])
{
    add_introduction(out, recipe);
    add_fields(out, recipe);
    mb_buffer_printf(out, "\n## Sampler\n\n%s\n", sampler_of(recipe));
    add_splits(out, recipe, items);
    add_commands(out, recipe);
}
