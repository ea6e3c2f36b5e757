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
    dataset dataset;
    mb_cell click;
    output out;
    progress_bar bar;
} dataset_command;

/* Reads the options, and opens nothing. */
minebase_status dataset_command_parse(dataset_command *s, const arguments *args, mb_error *error);

/* Reads --count, which must be there, and --seed. */
minebase_status dataset_command_parse_draws(const arguments *args, uint64_t *count, uint64_t *seed,
                                            mb_error *error);

/* Sides that were not chosen get these ranges. After a failure there is nothing to close. */
minebase_status dataset_command_open(dataset_command *s, range rows, range cols, mb_error *error);

/* As output_close. */
minebase_status dataset_command_close(dataset_command *s, minebase_status status, mb_error *error);

#endif
