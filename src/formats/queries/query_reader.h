/* Streams the cases of a query file: a contest file, bare lines, CSV, TSV or JSONL.
 * docs/commands.md lists what it takes. Its memory does not grow with the file. */
#ifndef MB_QUERIES_QUERY_READER_H
#define MB_QUERIES_QUERY_READER_H

#include "base/buffer.h"
#include "io/input.h"
#include "queries/columns.h"
#include "queries/json_line.h"

typedef enum { QUERIES_UNKNOWN, QUERIES_ROWS, QUERIES_JSONL } query_syntax;

typedef struct {
    input in;
    const mb_cell *click; /* the caller may set it: the click of every case */
    bool is_for_table;    /* the caller may set it: refuse clicks other than the corner */
    query_syntax syntax;
    columns layout;
    json_line json;     /* the last line, in a JSONL file */
    span row;           /* the last row, in any other */
    mb_buffer joined;   /* a row that spans lines */
    mb_buffer respaced; /* a row that had no-break spaces */
    uint64_t line;      /* where the last row starts */
    uint64_t cases;     /* returned so far */

    uint64_t count_line; /* of a contest file's count, or 0 */
    int64_t count;

    /* Text before the first case is a title if a header follows. If none does, it is this error. */
    int title_lines;
    mb_error title_error;
} query_reader;

/* "-" is standard input. Close it even on failure. */
minebase_status query_reader_open(query_reader *reader, const char *path, mb_error *error);
void query_reader_close(query_reader *reader);

/* Gives the next valid case with its click, or sets *found to false at the end. It reads no further
 * than it must, so it serves a pipe that waits for each answer. */
minebase_status query_reader_next(query_reader *reader, mb_question *question, bool *found,
                                  mb_error *error);

/* Whether the file has a board beside each case, as the JSONL and CSV of a dataset do. It is known
 * after the first case. */
bool query_reader_has_boards(const query_reader *reader);

/* Gives the board of the last case, valid until the next. Returns NULL, or why there is none. */
const char *query_reader_board(const query_reader *reader, span *board);

#endif
