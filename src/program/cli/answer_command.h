/* What lookup and solve share: everything but where an answer comes from. */
#ifndef MB_CLI_ANSWER_COMMAND_H
#define MB_CLI_ANSWER_COMMAND_H

#include "append/append.h"
#include "cli/command.h"
#include "writers/format.h"

#define ANSWER_USAGE "[OPTIONS] (R C M | FILE | -)"
#define ANSWER_DETAILS                                                               \
    "FILE is a Code Jam input, 'R C M' lines, CSV, TSV or JSONL; with no operand,\n" \
    "standard input is read. The format is text for one case and codejam for a file."

typedef struct {
    /* Called once the arguments are known to be good. May be NULL. */
    minebase_status (*open)(void *context, const arguments *args, mb_error *error);

    answer_callback *answer;
    void *context;
    const mb_cell *click; /* of every case, or NULL */
    bool is_table;        /* then any click but the corner is refused */
} answer_source;

minebase_status answer_queries(const arguments *args, const answer_source *source, mb_error *error);

#endif
