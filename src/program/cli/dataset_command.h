/* What the commands that write datasets share: the selection, the format, the output and the
 * progress bar. */
#ifndef MB_CLI_DATASET_COMMAND_H
#define MB_CLI_DATASET_COMMAND_H

#include "cli/command.h"
#include "cli/progress.h"
#include "dataset/recipe.h"
#include "export/stream.h"

#define DATASET_OPTIONS (WITH(SHARD) | WITH(OUTPUT) | WITH(THREADS))

typedef struct {
    const arguments *args;
    stream stream;
    mb_cell click;
    progress_bar bar;
    bool is_uniform; /* dataset_command_write sets it */
} dataset_command;

/* Reads the options over a default selection, and opens nothing. */
minebase_status dataset_command_parse(dataset_command *s, const arguments *args,
                                      mb_selection defaults, mb_error *error);

/* Reads the options of random draws, of which --count must be there. */
minebase_status dataset_command_parse_draws(const arguments *args, minebase_recipe *recipe,
                                            mb_error *error);

/* Opens the output. After a failure there is nothing to close. */
minebase_status dataset_command_open(dataset_command *s, mb_error *error);

/* As output_close. */
minebase_status dataset_command_close(dataset_command *s, minebase_status status, mb_error *error);

/* Opens the output, writes the recipe with the command's selection as stream_dataset does, and
 * closes the output. */
minebase_status dataset_command_write(dataset_command *s, minebase_recipe recipe,
                                      uint64_t max_items_per_unit, mb_error *error);

#endif
