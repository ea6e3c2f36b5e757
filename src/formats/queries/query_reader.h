/* Streams the cases of a query file: a contest file, bare lines, CSV, TSV or JSONL.
 * docs/commands.md lists what it takes. Its memory does not grow with the file. */
#ifndef MB_QUERIES_QUERY_READER_H
#define MB_QUERIES_QUERY_READER_H

#include "base/buffer.h"
#include "io/input.h"
#include "queries/columns.h"
#include "queries/json_line.h"
#include "queries/totals.h"

typedef enum { QUERIES_UNKNOWN, QUERIES_ROWS, QUERIES_JSONL } query_syntax;

typedef enum {
    ROW_END,     /* there are no more */
    ROW_CASE,    /* a valid one */
    ROW_REFUSED, /* it has a query, but an invalid one or one that the caller does not take */
    ROW_BAD,     /* it has no query that can be read */
    /* query_reader_next skips these: */
    ROW_TITLE, /* a bad row before the first case, which is a title if a header follows */
    ROW_HEADER,
    ROW_TOTAL,
    ROW_EMPTY, /* fields under a header, but all empty */
    ROW_TEXT,  /* a blank line, a comment, a count or a `sep=` line */
} row_kind;

typedef struct {
    input in;

    /* The caller may set these. */
    const mb_cell *click; /* of every case */
    bool is_for_table;    /* refuse clicks other than the corner */
    bool takes_puzzles;   /* or else refuse them */

    query_syntax syntax;
    column_map columns;
    uint64_t cases; /* rows so far that are cases, or are bad or refused */
    totals totals;

    /* Of the last row, and valid until the next: */
    row_kind kind;
    span text;     /* as it stands in the file, without its last line end */
    uint64_t line; /* where it starts */
    row_values values;
    json_line json;     /* in a JSONL file */
    span row;           /* in any other: the text that was split into fields */
    mb_buffer joined;   /* a row that spans lines */
    mb_buffer respaced; /* a row that had no-break spaces */

    uint64_t count_line; /* of a contest file's count, or 0 */
    int64_t count;

    /* Text before the first case is a title if a header follows. Otherwise title_error applies. */
    uint64_t title_lines;
    mb_error title_error;
    bool needs_header; /* some of that text is clearly not a mistyped case */
} query_reader;

/* Titles without a header below them are bad rows, so they count as cases. */
static inline uint64_t query_reader_cases(const query_reader *reader)
{
    return reader->cases + reader->title_lines;
}

/* "-" is standard input. Close it even on failure. */
minebase_status query_reader_open(query_reader *reader, const char *path, mb_error *error);
void query_reader_close(query_reader *reader);

/* Reads the next valid case into values.query, or sets the kind to ROW_END. It reads no further
 * than it must, so it serves a pipe that waits for each answer. */
minebase_status query_reader_next(query_reader *reader, mb_error *error);

/* The steps of query_reader_next, for a caller that goes on past bad rows. The first reads one row
 * of any kind, and fails only if the rest of the file cannot be read. For a refused or bad row or a
 * title, `error` has the cause, without the file and line. The second checks the count of a contest
 * file at its end. */
minebase_status query_reader_next_row(query_reader *reader, mb_error *error);
minebase_status query_reader_check_end(const query_reader *reader, mb_error *error);

/* The position of each column: in the header, or for JSONL in the last line. */
static inline const mb_column_places *query_reader_places(const query_reader *reader)
{
    return reader->syntax == QUERIES_JSONL ? reader->json.keys : reader->columns.places;
}

static inline bool query_reader_has(const query_reader *reader, mb_column_kind kind)
{
    return query_reader_places(reader)[kind].count > 0;
}

/* Refuses the file for a reason found in the last row. */
#define ROW_FAIL(reader, error, ...) INPUT_FAIL(&(reader)->in, (reader)->line, error, __VA_ARGS__)

static inline minebase_status row_fail_for_title(const query_reader *reader, mb_error *error)
{
    *error = reader->title_error;
    return MINEBASE_INVALID_INPUT;
}

/* The part of query_reader_next_row that is in row.c. It reads the row that starts with this line,
 * and sets its kind unless that is ROW_TEXT. Any row with a query is still ROW_CASE. */
minebase_status row_read(query_reader *reader, span line, mb_error *error);

#endif
