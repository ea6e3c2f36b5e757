/* The commands. Each is one file in commands/ and one line in main.c. */
#ifndef MB_CLI_COMMAND_H
#define MB_CLI_COMMAND_H

#include "cli/messages.h"
#include "cli/values.h"

typedef struct command {
    const char *name;
    const char *heading;  /* in the list of commands, if it is the first of a group */
    const char *summary;  /* one line, for the list of commands */
    const char *usage;    /* what follows the name; several forms are separated by newlines */
    const char *details;  /* a paragraph of help, already wrapped */
    const char *examples; /* separated by newlines */
    option_set options;   /* besides those that work everywhere */
    bool takes_operands;

    /* For an option that it lacks but that a user may well try: why, and what to do instead. */
    const char *unsupported_options[OPTIONS];

    /* The formats that it writes, ending with NULL. NULL stands for those of writers/format.h. */
    const char *const *report_formats;

    minebase_status (*run)(const arguments *args, mb_error *error); /* args lack the name */
} command;

extern const command command_generate, command_lookup, command_solve, command_count, command_judge,
    command_export, command_sample, command_enumerate, command_puzzles, command_score,
    command_verify, command_info, command_bench, command_serve;

#endif
