/* What the commands that write datasets share: the selection, the format, the output and the
 * progress bar. */
#ifndef MB_CLI_DATASET_COMMAND_H
#define MB_CLI_DATASET_COMMAND_H

#include "cli/command.h"
#include "cli/progress.h"
#include "export/stream.h"

#define DATASET_OPTIONS (WITH(SHARD) | WITH(OUTPUT) | WITH(THREADS))

typedef struct {
    const arguments *args;
    stream stream;
    mb_cell click;
    progress_bar bar;
} dataset_command;

/* Reads the options, and opens nothing. */
minebase_status dataset_command_parse(dataset_command *s, const arguments *args, mb_error *error);

/* Reads --count, which must be there, and --seed. */
minebase_status dataset_command_parse_draws(const arguments *args, uint64_t *count, uint64_t *seed,
                                            mb_error *error);

/* Sides that were not chosen get these ranges. After a failure there is nothing to close. */
minebase_status dataset_command_open(dataset_command *s, mb_range rows, mb_range cols,
                                     mb_error *error);

/* As output_close. */
minebase_status dataset_command_close(dataset_command *s, minebase_status status, mb_error *error);

/* Writes a dataset if opening it gave this status, as stream_dataset does. Then it closes both the
 * dataset and the command. */
minebase_status dataset_command_finish(dataset_command *s, minebase_status opened,
                                       mb_dataset *dataset, uint64_t most_in_unit, mb_error *error);

#endif
