/* From the operands and options of `count` to its questions. */
#ifndef MB_CLI_COUNT_QUESTIONS_H
#define MB_CLI_COUNT_QUESTIONS_H

#include "cli/values.h"
#include "writers/counts/report.h"

typedef struct {
    count_report report;   /* all but its wins; it points into the members below */
    const char *input;     /* the file of queries, or NULL */
    uint64_t report_bytes; /* an upper bound on the size of the output */
    mb_buffer questions;
    mb_buffer puzzles;
    mb_buffer puzzle_of;
    mb_givens givens;
    mb_cell click;
} count_questions;

/* It starts zeroed. Free it even on failure. */
minebase_status count_questions_read(count_questions *q, const arguments *args,
                                     minebase_effort effort, mb_error *error);

void count_questions_free(count_questions *q);

#endif
