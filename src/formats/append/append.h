/* Copies a query file row by row, and adds each case's answer to its row. Its memory does not grow
 * with the file, and all answers so far are written before a read that could block. */
#ifndef MB_APPEND_APPEND_H
#define MB_APPEND_APPEND_H

#include "append/row_writer.h"
#include "io/output.h"

enum { ANSWER_BATCH = 256 };

/* Answers the first few of up to ANSWER_BATCH questions: at least one, unless it fails. *done is
 * how many, even after a failure. The items are valid until the next call. */
typedef minebase_status answer_callback(void *context, const mb_question *questions, size_t count,
                                        mb_item *items, size_t *done, mb_error *error);

typedef struct {
    uint64_t rows; /* that have an answer or an error */
    uint64_t errors;
    minebase_status first_status; /* MINEBASE_OK if there is no error */
    mb_error first_error;         /* with its file and line */
} append_tally;

/* `fields` is a set of append_field. `format` is what the output is required to be, such as "csv",
 * or NULL for any. Rows that are bad or beyond the table are no failure: they get their error, and
 * are counted in the tally. So is a contest file's count that is too large. */
minebase_status append_answers(query_reader *reader, unsigned fields, const char *format,
                               answer_callback *answer, void *context, output *out,
                               append_tally *tally, mb_error *error);

#endif
