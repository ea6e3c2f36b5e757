/* Writes the row that a reader has just read, and the fields that are added to it. */
#ifndef MB_APPEND_ROW_WRITER_H
#define MB_APPEND_ROW_WRITER_H

#include "dataset/item.h"
#include "queries/query_reader.h"

/* The field `error` always follows them. */
typedef enum { APPEND_SOLVABLE = 1 << 0, APPEND_BOARD = 1 << 1 } append_field;

typedef struct {
    unsigned fields;       /* of append_field */
    const mb_item *answer; /* or NULL, which leaves them empty */
    const char *error;     /* or "" */
} append_result;

/* Whether the file names its fields, as JSONL and a header do. */
static inline bool append_keeps_rows(const query_reader *reader)
{
    return reader->syntax == QUERIES_JSONL || reader->layout.count > 0;
}

/* With no more fields. */
void append_copy(mb_buffer *out, const query_reader *reader);

/* The file's own header, with the names of the fields. */
void append_header(mb_buffer *out, const query_reader *reader, unsigned fields);

/* For a contest file or bare lines, which become CSV. */
void append_csv_header(mb_buffer *out, unsigned fields);

/* One of the fields that the header or the row already has, or else MB_COLUMN_OTHER. */
mb_column_kind append_find_taken(const query_reader *reader, unsigned fields);

/* A row that waits for its new fields. They belong at the offset `gap` in its text. */
typedef struct {
    mb_question question;
    char delimiter; /* or 0 for JSON */
    uint32_t gap;
    uint32_t length;
    uint64_t line;
} held_row;

/* A zeroed one is empty. */
typedef struct {
    mb_buffer rows; /* of held_row */
    mb_buffer text; /* theirs, one after another */
} row_batch;

/* The caller checks whether the batch has failed. */
void append_hold_row(row_batch *batch, const query_reader *reader);

void append_write_row(mb_buffer *out, const held_row *row, const char *text,
                      const append_result *result);

static inline size_t row_batch_count(const row_batch *batch)
{
    return batch->rows.size / sizeof(held_row);
}

static inline void row_batch_free(row_batch *batch)
{
    mb_buffer_free(&batch->rows);
    mb_buffer_free(&batch->text);
}

#endif
