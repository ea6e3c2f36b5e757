/* The values of options. Where an option is absent, each call leaves the caller's default. */
#ifndef MB_CLI_VALUES_H
#define MB_CLI_VALUES_H

#include "cli/options.h"
#include "dataset/selection.h"
#include "os/files.h"

minebase_status value_number(const arguments *args, option_id id, uint64_t least, uint64_t most,
                             uint64_t *number, mb_error *error);
minebase_status value_share(const arguments *args, option_id id, double *share, mb_error *error);
minebase_status value_range(const arguments *args, option_id id, int least, int most,
                            mb_range *values, mb_error *error);
minebase_status value_threads(const arguments *args, int *threads, mb_error *error);
minebase_status value_memory(const arguments *args, uint64_t *bytes, mb_error *error);
minebase_status value_shape(const arguments *args, option_id id, mb_shape *shape, mb_error *error);

/* Points *click at `cell`, or at NULL if the option is absent. */
minebase_status value_click(const arguments *args, mb_cell *cell, const mb_cell **click,
                            mb_error *error);

/* One of `names`, which ends with NULL, as its index. */
minebase_status value_choice(const arguments *args, option_id id, const char *const *names,
                             unsigned *index, mb_error *error);

/* A comma-separated list of `names`, as a bit for each. */
minebase_status value_choices(const arguments *args, option_id id, const char *const *names,
                              unsigned *bits, mb_error *error);

/* K/N, which is 1/1 if the option is absent. */
minebase_status value_part(const arguments *args, option_id id, int most, uint64_t *part,
                           uint64_t *parts, mb_error *error);

/* Every member of the selection but the click. */
minebase_status value_selection(const arguments *args, mb_selection *chosen, mb_error *error);

/* Rows, columns and mines from the operands; with two operands, no mines. The case is valid. */
minebase_status value_case(const arguments *args, mb_case *c, mb_error *error);

/* Where this program is, or its bare name if neither /proc nor argv[0] says. */
minebase_status value_program(const arguments *args, mb_path *program, mb_error *error);

const char *value_table_path(const arguments *args);

#endif
