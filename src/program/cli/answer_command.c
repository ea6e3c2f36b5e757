/* Answers one case from the command line, or every case of a query file. */
#include "cli/answer_command.h"

#include "cli/destination.h"
#include "cli/extension.h"

typedef struct {
    const answer_source *source;
    unsigned appended;        /* of append_field, or 0 to write in the format */
    const char *named_format; /* with --append, the format of the output's extension, or NULL */
    const format *format;
    document doc;
    output out;
    uint64_t answered;

    query_reader *queries;
    mb_buffer questions; /* that are pending: read, but not yet answered */
    mb_buffer lines;     /* the line number of each */
} answerer;

static minebase_status begin(answerer *a, const arguments *args, const char *input_path,
                             mb_error *error)
{
    if (a->source->open)
        MB_TRY(a->source->open(a->source->context, args, error));
    MB_TRY(destination_open(args, args->given[OPTION_OUTPUT], a->format->traits & FORMAT_BINARY,
                            input_path, &a->out, error));
    a->doc.colour = output_wants_colour(&a->out);
    return MINEBASE_OK;
}

static void add_to_document(document *doc, mb_case c)
{
    doc->count++;
    doc->largest.rows = MB_MAX(doc->largest.rows, c.rows);
    doc->largest.cols = MB_MAX(doc->largest.cols, c.cols);
}

static minebase_status write_answer(answerer *a, const mb_item *it, mb_error *error)
{
    if (it->click && !a->doc.has_clicks)
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "the first cases had no click, so the CSV has no columns for this one; "
            "use --format jsonl, or give the first line click_row and click_col as null");
    if (a->answered == 0)
        format_begin(a->format, &a->out.pending, &a->doc);
    a->answered++;
    return format_write(a->format, &a->out.pending, &a->doc, a->answered, it, error);
}

static minebase_status answer_operands(answerer *a, const arguments *args, mb_error *error)
{
    mb_case c;
    MB_TRY(value_case(args, &c, error));
    MB_TRY(mb_click_validate(c, a->source->click, error));
    add_to_document(&a->doc, c);
    MB_TRY(begin(a, args, NULL, error));
    const mb_question question = mb_question_of(c, a->source->click);
    mb_item answer;
    size_t done = 0;
    minebase_status status =
        a->source->answer(a->source->context, &question, 1, &answer, &done, error);
    if (status == MINEBASE_OK)
        status = write_answer(a, &answer, error);
    return output_close(&a->out, status, error);
}

static minebase_status answer_pending(answerer *a, mb_error *error)
{
    const mb_question *const questions = (const void *)a->questions.data;
    const uint64_t *const lines = (const void *)a->lines.data;
    const size_t count = a->questions.size / sizeof *questions;
    a->questions.size = a->lines.size = 0;
    for (size_t at = 0; at < count;) {
        mb_item items[ANSWER_BATCH];
        size_t done = 0;
        const minebase_status status =
            a->source->answer(a->source->context, questions + at, MB_MIN(count - at, ANSWER_BATCH),
                              items, &done, error);
        for (size_t i = 0; i < done; i++, at++) {
            MB_TRY(
                input_locate(&a->queries->in, lines[at], write_answer(a, &items[i], error), error));
            MB_TRY(output_flush_if_full(&a->out, error));
        }
        if (status != MINEBASE_OK)
            return input_locate(&a->queries->in, lines[at], status, error);
    }
    return MINEBASE_OK;
}

/* A client on a pipe may wait for each answer, so all are sent before a read that could block. */
static minebase_status answer_before_reading(void *context, mb_error *error)
{
    answerer *const a = context;
    MB_TRY(answer_pending(a, error));
    return output_flush(&a->out, error);
}

/* A format that starts with its count waits for all the cases. Any other is answered in batches. */
static minebase_status read_cases(answerer *a, bool waits_for_all, mb_error *error)
{
    for (;;) {
        MB_TRY(query_reader_next(a->queries, error));
        if (a->queries->kind == ROW_END)
            return MINEBASE_OK;
        /* Once a CSV header has been written, its columns are fixed. */
        if (!a->source->is_table && (a->answered == 0 || a->format != &format_csv))
            a->doc.has_clicks |= query_reader_has(a->queries, MB_COLUMN_CLICK_ROW);
        const mb_question *const question = &a->queries->values.query.question;
        mb_buffer_add(&a->lines, &a->queries->line, sizeof a->queries->line);
        if (!a->lines.failed) /* every question must have its line */
            mb_buffer_add(&a->questions, question, sizeof *question);
        if (a->lines.failed || a->questions.failed)
            return MB_FAIL_MEMORY(error);
        if (waits_for_all)
            add_to_document(&a->doc, question->asked);
        else if (a->questions.size == ANSWER_BATCH * sizeof *question)
            MB_TRY(answer_pending(a, error));
    }
}

static minebase_status answer_each(answerer *a, query_reader *queries, mb_error *error)
{
    const bool waits_for_all = a->format->traits & FORMAT_COUNTED;
    a->queries = queries;
    queries->in.before_read = waits_for_all ? NULL : answer_before_reading;
    queries->in.context = a;
    mb_error read_error;
    const minebase_status read = read_cases(a, waits_for_all, &read_error);
    if (read == MINEBASE_OK || !waits_for_all)
        MB_TRY(answer_pending(a, error)); /* the cases before a bad line are answered */
    if (read != MINEBASE_OK) {
        *error = read_error;
        return read;
    }
    if (queries->cases == 0 && a->format->traits & FORMAT_SINGLE)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format %s holds one answer, and %s has no case", a->format->name,
                       queries->in.name);
    if (queries->cases == 0)
        format_begin(a->format, &a->out.pending, &a->doc);
    return MINEBASE_OK;
}

/* Bad rows do not stop --append, but the first error among them decides the exit code. */
static minebase_status report_appended(const arguments *args, const append_tally *tally,
                                       mb_error *error)
{
    const mb_string rows = mb_counted(tally->rows, "row");
    const mb_string errors = mb_counted(tally->errors, "error");
    if (tally->errors > 0)
        return MB_FAIL(error, tally->first_status, "%s, %s; the first is %s", rows.text,
                       errors.text, tally->first_error.message);
    if (tally->rows > 0)
        report_note(args, "%s, %s.", rows.text, errors.text);
    return MINEBASE_OK;
}

static minebase_status answer_file(answerer *a, const arguments *args, mb_error *error)
{
    query_reader queries;
    const char *const path = args->count ? args->operands[0] : "-";
    minebase_status status = query_reader_open(&queries, path, error);
    queries.click = a->source->click;
    queries.is_for_table = a->source->is_table;
    append_tally tally = {0};
    if (status == MINEBASE_OK)
        status = begin(a, args, path, error);
    if (status == MINEBASE_OK) {
        status = a->appended
                     ? append_answers(&queries, a->appended, a->named_format, a->source->answer,
                                      a->source->context, &a->out, &tally, error)
                     : answer_each(a, &queries, error);
        status = output_close(&a->out, status, error);
    }
    report_totals(args, &queries.totals, path);
    mb_buffer_free(&a->questions);
    mb_buffer_free(&a->lines);
    if (status == MINEBASE_OK)
        status = report_appended(args, &tally, error);
    if (status == MINEBASE_OK && queries.cases == 0)
        report_note(args, "%s holds no cases.", queries.in.name);
    if (queries.in.fd < 0 && status == MINEBASE_INVALID_INPUT)
        mb_error_set(error, "%s; give a file of queries, or three numbers R C M", error->message);
    query_reader_close(&queries);
    return status;
}

minebase_status answer_queries(const arguments *args, const answer_source *source, mb_error *error)
{
    const bool is_file = args->count <= 1;
    if (!is_file && args->count != MB_CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "give three numbers R C M, or one file of queries, not %d operands",
                       args->count);
    answerer a = {.source = source,
                  .format = is_file ? &format_codejam : &format_text,
                  .doc = {.several = is_file, .has_clicks = source->click != NULL}};
    static const char *const fields[] = {"solvable", "board", NULL}; /* as in append_field */
    MB_TRY(value_choices(args, OPTION_APPEND, fields, &a.appended, error));
    if (a.appended && (!is_file || args->given[OPTION_FORMAT]))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "--append writes the rows of a file in that file's own format, so it cannot go with %s",
            is_file ? "--format" : "R C M");
    if (a.appended)
        MB_TRY(extension_format(args->given[OPTION_OUTPUT], &a.named_format, error));
    if (args->given[OPTION_FORMAT])
        MB_TRY(format_find(args->given[OPTION_FORMAT], &a.format, error));
    return is_file ? answer_file(&a, args, error) : answer_operands(&a, args, error);
}
