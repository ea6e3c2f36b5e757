/* The command line, split into options and operands. Every option of every command is listed here
 * once; values.h turns their text into numbers and choices. */
#ifndef MB_CLI_OPTIONS_H
#define MB_CLI_OPTIONS_H

#include <limits.h>

#include "base/error.h"

/* In the order that help shows them. */
typedef enum {
    OPTION_DB,
    OPTION_MAX,
    OPTION_COUNTS,
    OPTION_FORCE,
    OPTION_COMPUTE,
    OPTION_CLICK,
    OPTION_FIRST_CLICK,
    OPTION_GIVEN,
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_ROWS,
    OPTION_COLS,
    OPTION_MINES,
    OPTION_SPLIT,
    OPTION_SPLIT_BY,
    OPTION_SHARD,
    OPTION_ONLY,
    OPTION_SOLUTIONS,
    OPTION_LEVEL,
    OPTION_IMPOSSIBLE,
    OPTION_WRONG,
    OPTION_HARD,
    OPTION_UNIFORM,
    OPTION_GROWN,
    OPTION_WIDE,
    OPTION_FIELD,
    OPTION_STRICT,
    OPTION_SOLVER,
    OPTION_QUERIES,
    OPTION_ALL,
    OPTION_WORKLOAD,
    OPTION_PATH,
    OPTION_PLOT,
    OPTION_RECORDS,
    OPTION_PROTOCOL,
    OPTION_PORT,
    OPTION_BIND,
    OPTION_CORS,
    OPTION_APPEND,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_FOLDER,
    OPTION_THREADS,
    OPTION_MEMORY,
    OPTION_QUIET, /* these last ones work everywhere */
    OPTION_HELP,
    OPTION_VERSION,
    OPTIONS,
} option_id;

/* A bit for each option. */
typedef uint64_t option_set;
_Static_assert(OPTIONS <= sizeof(option_set) * CHAR_BIT, "every option needs a bit");

static inline bool option_set_has(option_set options, option_id id)
{
    return options >> id & 1;
}

#define WITH(option) ((option_set)1 << OPTION_##option)
#define WITH_SELECTION (WITH(ROWS) | WITH(COLS) | WITH(MINES) | WITH(SPLIT))
#define WITH_COMMON (WITH(QUIET) | WITH(HELP) | WITH(VERSION))

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* what help calls it; NULL for a flag */
    const char *help;  /* NULL to share a line with the next option */
} option_spec;

extern const option_spec option_specs[OPTIONS];

enum { MAX_ORIGINS = 64 };

typedef struct {
    const char *argv0;
    const struct command *command; /* once it is known */
    const char *given[OPTIONS];    /* the last value of each; "" for a flag; NULL if absent */
    char *origins[MAX_ORIGINS];    /* every value of --cors */
    int origin_count;              /* it may exceed MAX_ORIGINS, which is an error */
    const char *unknown;           /* the first word that looked like an option but is none */
    const char *lacks_value;       /* an option at the end of the line that needs a value */
    char **operands;               /* unknown options are among them, for the judge protocols */
    int count;                     /* of the operands */
    int *exit_code;                /* a command that succeeds may change it from 0 */
} arguments;

/* Options may come anywhere. The operands reuse the front of argv. */
arguments options_parse(int argc, char **argv);

/* Fails, listing the allowed options, if any other was given. */
minebase_status options_check(const arguments *args, const char *command, option_set allowed,
                              mb_error *error);

/* Fails if the option was given with any of the others. The message is "--option reason, ...". */
minebase_status options_exclude(const arguments *args, option_id option, option_set others,
                                const char *reason, mb_error *error);

#endif
