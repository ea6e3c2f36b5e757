/* What the commands that write datasets share: the selection, the format, the output and the
 * progress bar. */
#ifndef MB_CLI_DATASET_COMMAND_H
#define MB_CLI_DATASET_COMMAND_H

#include "cli/command.h"
#include "cli/progress.h"
#include "dataset/recipe.h"
#include "export/table_export.h"
#include "folder/writer.h"

#define DATASET_OPTIONS (WITH(SHARD) | WITH(OUTPUT) | WITH(THREADS))

typedef struct {
    const arguments *args;
    stream stream;
    mb_cell click;
    progress_bar bar;
    folder_draft draft; /* with --folder */

    /* The results: */
    uint64_t split_items[FOLDER_SPLITS]; /* with --folder */
    uint64_t written;
    bool is_uniform;
} dataset_command;

/* Reads the options, which override the default selection. It opens nothing. */
minebase_status dataset_command_parse(dataset_command *s, const arguments *args,
                                      mb_selection defaults, mb_error *error);

/* Reads the options of random draws. --count is required. */
minebase_status dataset_command_parse_draws(const arguments *args, minebase_recipe *recipe,
                                            mb_error *error);

/* Writes these cases of the table to the output or the folder. */
minebase_status dataset_command_export(dataset_command *s, mb_reader *table, mb_case_kind only,
                                       mb_error *error);

/* The same for the recipe's items, with the command's selection. `max_items_per_unit` is as for
 * stream_dataset. */
minebase_status dataset_command_write(dataset_command *s, minebase_recipe recipe,
                                      uint64_t max_items_per_unit, mb_error *error);

#endif
