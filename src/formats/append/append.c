/* The loop of --append. Nothing is written until the header or the first case shows what kind of
 * file it is. Until then, a row that is no case may be a title, which is copied, or a typo, which
 * gets an error. */
#include "append/append.h"

#include "base/humanize.h"
#include "queries/read_ahead.h"

enum { MAX_PREAMBLE_BYTES = 4 * INPUT_MAX_LINE };

typedef struct {
    query_reader *reader;
    unsigned fields;
    const char *format;
    answer_callback *answer;
    void *context;
    output *out;
    append_tally *tally;

    bool has_begun;
    mb_buffer mistyped; /* the titles so far as error rows, in case no header follows */

    row_batch pending; /* lookups are several times as fast in batches */
    read_ahead ahead;
    struct {
        _Alignas(CACHE_LINE_BYTES) row_batch rows;
    } slices[READ_AHEAD_SLICES];
} appender;

static void count_errors(append_tally *tally, uint64_t count, minebase_status status,
                         const mb_error *located)
{
    if (tally->errors == 0 && count > 0) {
        tally->first_status = status;
        tally->first_error = *located;
    }
    tally->errors += count;
}

/* Writes up to ANSWER_BATCH rows with their answers, and moves *text past them. */
static minebase_status answer_rows(appender *a, const pending_row *rows, size_t count,
                                   const char **text, mb_error *error)
{
    mb_question questions[ANSWER_BATCH];
    mb_item items[ANSWER_BATCH];
    for (size_t i = 0; i < count; i++)
        questions[i] = rows[i].question;
    for (size_t at = 0; at < count;) {
        size_t done = 0;
        const minebase_status status =
            a->answer(a->context, questions + at, count - at, items, &done, error);
        for (size_t i = 0; i < done; i++, at++) {
            append_write_row(&a->out->pending, &rows[at], *text,
                             &(append_result){a->fields, &items[i], ""});
            *text += rows[at].length;
            MB_TRY(output_flush_if_full(a->out, error));
        }
        if (status == MINEBASE_OK)
            continue;
        const pending_row *const row = &rows[at++];
        if (status != MINEBASE_NOT_IN_TABLE)
            return input_locate(&a->reader->in, row->line, status, error);
        append_write_row(&a->out->pending, row, *text,
                         &(append_result){a->fields, NULL, error->message});
        *text += row->length;
        count_errors(a->tally, 1, input_locate(&a->reader->in, row->line, status, error), error);
    }
    return output_flush_if_full(a->out, error);
}

/* Writes the batch's rows with their answers, and empties it. */
static minebase_status answer_batch(appender *a, row_batch *batch, mb_error *error)
{
    const pending_row *const rows = (const void *)batch->rows.data;
    const char *text = batch->text.data;
    const size_t count = row_batch_count(batch);
    batch->rows.size = batch->text.size = 0;
    if (batch->rows.failed || batch->text.failed)
        return MB_FAIL_MEMORY(error);
    for (size_t at = 0; at < count; at += ANSWER_BATCH)
        MB_TRY(answer_rows(a, rows + at, MB_MIN(count - at, ANSWER_BATCH), &text, error));
    return MINEBASE_OK;
}

static minebase_status flush(void *context, mb_error *error)
{
    appender *const a = context;
    MB_TRY(answer_batch(a, &a->pending, error));
    return a->has_begun ? output_flush(a->out, error) : MINEBASE_OK;
}

/* Writes the reader's last row without an answer. The pending batch must be empty, since it is used
 * for that row. If the bad line is not copied, its error quotes it. */
static minebase_status write_unanswered(appender *a, mb_buffer *out, const char *cause,
                                        mb_error *error)
{
    const query_reader *const reader = a->reader;
    mb_error quoting;
    if (!append_keeps_rows(reader) && reader->kind != ROW_REFUSED) {
        mb_error_set(&quoting, "in the line %s: %s", mb_quoted(reader->text).text, cause);
        cause = quoting.message;
    }
    row_batch *const one = &a->pending;
    append_add_pending(one, reader);
    one->rows.size = one->text.size = 0;
    if (one->rows.failed || one->text.failed)
        return MB_FAIL_MEMORY(error);
    append_write_row(out, (const void *)one->rows.data, one->text.data,
                     &(append_result){a->fields, NULL, cause});
    return out->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status buffer_preamble(appender *a, mb_error *error)
{
    const query_reader *const reader = a->reader;
    append_copy(&a->out->pending, reader);
    if (a->out->pending.size > MAX_PREAMBLE_BYTES)
        return ROW_FAIL(reader, error,
                        "over 4 MB of comments come before the header or the first case");
    return reader->kind == ROW_TITLE ? write_unanswered(a, &a->mistyped, error->message, error)
                                     : MINEBASE_OK;
}

/* Checks the input's format against the output's extension. A .csv file may have any delimiter. */
static minebase_status check_format(const appender *a, mb_error *error)
{
    const query_reader *const reader = a->reader;
    const bool has_tabs = reader->columns.header_fields > 0 && reader->columns.delimiter == '\t';
    const char *const own = reader->syntax == QUERIES_JSONL ? "jsonl" : has_tabs ? "tsv" : "csv";
    if (!a->format || reader->kind == ROW_END || strcmp(a->format, own) == 0 ||
        (has_tabs && strcmp(a->format, "csv") == 0))
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                   "cannot write %s: --append gives %s for this input, not %s", a->out->name, own,
                   a->format);
}

/* A file that names its fields keeps its encoding and all its lines. Any other becomes CSV. */
static minebase_status begin(appender *a, mb_error *error)
{
    const query_reader *const reader = a->reader;
    MB_TRY(check_format(a, error));
    a->has_begun = true;
    if (append_keeps_rows(reader)) {
        const bool converts = reader->in.encoding && !output_is_terminal(a->out);
        return converts ? output_encode(a->out, reader->in.encoding, error) : MINEBASE_OK;
    }
    mb_buffer *const text = &a->out->pending;
    text->size = 0;
    if (reader->syntax != QUERIES_UNKNOWN || reader->count_line != 0 || reader->title_lines > 0)
        append_csv_header(text, a->fields);
    if (reader->title_lines > 0)
        mb_buffer_add(text, a->mistyped.data, a->mistyped.size);
    count_errors(a->tally, reader->title_lines, MINEBASE_INVALID_INPUT, &reader->title_error);
    return MINEBASE_OK;
}

static minebase_status check_names_are_free(const appender *a, mb_error *error)
{
    const query_reader *const reader = a->reader;
    const mb_column_kind clash = append_find_clash(reader, a->fields);
    if (clash == MB_COLUMN_OTHER)
        return MINEBASE_OK;
    return ROW_FAIL(reader, error,
                    "the file already has a field '%s', which --append would add; rename it",
                    mb_column_name(clash));
}

static bool add_to_slice(void *context, read_slice *slice)
{
    appender *const a = context;
    row_batch *const batch = &a->slices[slice->number].rows;
    if (append_find_clash(&slice->reader, a->fields) != MB_COLUMN_OTHER)
        return false;
    if (slice->cases == 0)
        batch->rows.size = batch->text.size = 0;
    append_add_pending(batch, &slice->reader);
    return true;
}

static minebase_status answer_slice(void *context, const read_slice *slice, mb_error *error)
{
    appender *const a = context;
    row_batch *const batch = &a->slices[slice->number].rows;
    pending_row *const rows = (void *)batch->rows.data;
    for (size_t i = 0; i < row_batch_count(batch); i++)
        rows[i].line += a->reader->in.line;
    MB_TRY(answer_batch(a, &a->pending, error));
    return answer_batch(a, batch, error);
}

static minebase_status add_case(appender *a, mb_error *error)
{
    append_add_pending(&a->pending, a->reader);
    if (row_batch_count(&a->pending) == ANSWER_BATCH)
        MB_TRY(answer_batch(a, &a->pending, error));
    return read_ahead_run(&a->ahead, error);
}

/* `cause` is that of a bad or refused row. */
static minebase_status write_other_row(appender *a, mb_error *cause, mb_error *error)
{
    const query_reader *const reader = a->reader;
    mb_buffer *const out = &a->out->pending;
    if (reader->kind == ROW_BAD || reader->kind == ROW_REFUSED) {
        MB_TRY(write_unanswered(a, out, cause->message, error));
        count_errors(a->tally, 1,
                     input_locate(&reader->in, reader->line, MINEBASE_INVALID_INPUT, cause), cause);
    } else if (reader->kind == ROW_TOTAL || reader->kind == ROW_EMPTY) {
        MB_TRY(write_unanswered(a, out, "", error));
    } else if (reader->kind == ROW_HEADER) {
        append_header(out, reader, a->fields);
    } else if (reader->kind == ROW_TEXT && append_keeps_rows(reader)) {
        append_copy(out, reader);
    }
    return output_flush_if_full(a->out, error);
}

static minebase_status write_row(appender *a, mb_error *error)
{
    const row_kind kind = a->reader->kind;
    if (!a->has_begun && (kind == ROW_TITLE || kind == ROW_TEXT))
        return buffer_preamble(a, error);
    MB_TRY(check_names_are_free(a, error));
    if (!a->has_begun)
        MB_TRY(begin(a, error));
    if (kind == ROW_CASE)
        return add_case(a, error);
    mb_error cause = *error;
    MB_TRY(answer_batch(a, &a->pending, error));
    return write_other_row(a, &cause, error);
}

static minebase_status write_rows(appender *a, mb_error *error)
{
    do {
        MB_TRY(query_reader_next_row(a->reader, error));
        MB_TRY(write_row(a, error));
    } while (a->reader->kind != ROW_END);
    const minebase_status counted = query_reader_check_end(a->reader, error);
    if (counted != MINEBASE_OK)
        count_errors(a->tally, 1, counted, error);
    return MINEBASE_OK;
}

minebase_status append_answers(query_reader *reader, unsigned fields, const char *format,
                               answer_callback *answer, void *context, output *out,
                               append_tally *tally, mb_error *error)
{
    appender a = {
        .reader = reader,
        .fields = fields,
        .format = format,
        .answer = answer,
        .context = context,
        .out = out,
        .tally = tally,
        .ahead = {.reader = reader, .accept = add_to_slice, .take = answer_slice, .context = &a}};
    *tally = (append_tally){0};
    reader->in.uses_large_reads = true;
    reader->in.before_read = flush;
    reader->in.context = &a;
    const minebase_status status = write_rows(&a, error);
    reader->in.before_read = NULL;
    reader->in.context = NULL;
    mb_error ignored;
    answer_batch(&a, &a.pending, &ignored); /* the rows before a failure */
    if (!a.has_begun)
        out->pending.size = 0;
    tally->rows = query_reader_cases(reader);
    mb_buffer_free(&a.mistyped);
    row_batch_free(&a.pending);
    for (size_t i = 0; i < READ_AHEAD_SLICES; i++)
        row_batch_free(&a.slices[i].rows);
    read_ahead_free(&a.ahead);
    return status;
}
