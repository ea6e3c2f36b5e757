/* Writes the row that a reader has just read, and the fields that are added to it. */
#ifndef MB_APPEND_ROW_WRITER_H
#define MB_APPEND_ROW_WRITER_H

#include "dataset/item.h"
#include "queries/query_reader.h"

/* The fields that can be added. The field `error` is always added after them. */
typedef enum { APPEND_SOLVABLE = 1 << 0, APPEND_BOARD = 1 << 1 } append_field;

typedef struct {
    unsigned fields;       /* of append_field */
    const mb_item *answer; /* or NULL, which leaves them empty */
    const char *error;     /* or "" */
} append_result;

/* Whether the rows are copied as they are, which needs named fields: JSONL, or a header. */
static inline bool append_keeps_rows(const query_reader *reader)
{
    return reader->syntax == QUERIES_JSONL || reader->columns.header_fields > 0;
}

/* Copies the row and adds nothing. */
void append_copy(mb_buffer *out, const query_reader *reader);

/* The file's own header, with the names of the fields. */
void append_header(mb_buffer *out, const query_reader *reader, unsigned fields);

/* For a contest file or bare lines, which become CSV. */
void append_csv_header(mb_buffer *out, unsigned fields);

/* A field to be added that the header or the row already has, or else MB_COLUMN_OTHER. */
mb_column_kind append_find_clash(const query_reader *reader, unsigned fields);

/* A row that has not been answered yet. Its new fields belong at the offset `gap` in its text. */
typedef struct {
    mb_question question;
    char delimiter; /* or 0 for JSON */
    uint32_t gap;
    uint32_t length;
    uint64_t line;
} pending_row;

/* A zeroed one is empty. */
typedef struct {
    mb_buffer rows; /* of pending_row */
    mb_buffer text; /* the text of those rows, concatenated */
} row_batch;

/* Adds the reader's last row to the batch. The caller checks whether its buffers have failed. */
void append_add_pending(row_batch *batch, const query_reader *reader);

void append_write_row(mb_buffer *out, const pending_row *row, const char *text,
                      const append_result *result);

static inline size_t row_batch_count(const row_batch *batch)
{
    return batch->rows.size / sizeof(pending_row);
}

static inline void row_batch_free(row_batch *batch)
{
    mb_buffer_free(&batch->rows);
    mb_buffer_free(&batch->text);
}

#endif
