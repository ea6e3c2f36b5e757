/* Answers one case from the command line, or every case of a query file. */
#include "cli/answering.h"

#include "base/words.h"
#include "cli/destination.h"
#include "queries/query_reader.h"

typedef struct {
    const answer_source *source;
    const format *format;
    document doc;
    output out;
} answerer;

static minebase_status begin(answerer *a, const arguments *args, int input_fd, mb_error *error)
{
    if (a->source->open)
        MB_TRY(a->source->open(a->source->context, args, error));
    MB_TRY(destination_open(args, args->given[OPTION_OUTPUT], a->format->traits & FORMAT_BINARY,
                            input_fd, &a->out, error));
    a->doc.colour = output_wants_colour(&a->out);
    return MINEBASE_OK;
}

static minebase_status answer_case(answerer *a, mb_case c, uint64_t number, mb_error *error)
{
    minebase_answer answer;
    MB_TRY(a->source->answer(a->source->context, c, &answer, error));
    if (number == 1)
        format_begin(a->format, &a->out.pending, &a->doc);
    const item it = item_of_answer(&answer, number);
    return format_write(a->format, &a->out.pending, &a->doc, &it, error);
}

static minebase_status answer_operands(answerer *a, const arguments *args, mb_error *error)
{
    span fields[CASE_COLUMNS];
    for (int i = 0; i < CASE_COLUMNS; i++)
        fields[i] = span_of(args->operands[i]);
    mb_case c;
    if (query_to_case(fields, false, &c, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s; give rows, columns and mines as whole numbers, such as 6 7 14",
                       error->message);
    MB_TRY(mb_case_validate(c, error));
    MB_TRY(begin(a, args, -1, error));
    return output_close(&a->out, answer_case(a, c, 1, error), error);
}

/* Whoever waits for an answer has it before we wait for the next query. */
static minebase_status flush_before_reading(void *out, mb_error *error)
{
    return output_flush(out, error);
}

static minebase_status answer_each(answerer *a, query_reader *queries, mb_error *error)
{
    for (;;) {
        mb_case c;
        bool found = false;
        MB_TRY(query_reader_next(queries, &c, &found, error));
        if (!found)
            break;
        const minebase_status status = answer_case(a, c, queries->cases, error);
        if (status != MINEBASE_OK) {
            input_locate(&queries->in, queries->line, error);
            return status;
        }
        MB_TRY(output_flush_if_full(&a->out, error));
    }
    if (queries->cases == 0 && a->format->traits & FORMAT_SINGLE)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format %s holds one answer, and %s has no case", a->format->name,
                       queries->in.name);
    if (queries->cases == 0)
        format_begin(a->format, &a->out.pending, &a->doc);
    return MINEBASE_OK;
}

static minebase_status answer_file(answerer *a, const arguments *args, mb_error *error)
{
    query_reader queries;
    minebase_status status =
        query_reader_open(&queries, args->count ? args->operands[0] : "-", error);
    if (status == MINEBASE_OK)
        status = begin(a, args, queries.in.fd, error);
    if (status == MINEBASE_OK) {
        queries.in.before_read = flush_before_reading;
        queries.in.context = &a->out;
        status = output_close(&a->out, answer_each(a, &queries, error), error);
    }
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
    if (!is_file && args->count != CASE_COLUMNS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "give three numbers R C M, or one file of queries, not %d operands",
                       args->count);
    answerer a = {.source = source,
                  .format = is_file ? &format_codejam : &format_text,
                  .doc = {.several = is_file}};
    if (args->given[OPTION_FORMAT])
        MB_TRY(format_find(args->given[OPTION_FORMAT], FORMAT_COUNTED, &a.format, error));
    return is_file ? answer_file(&a, args, error) : answer_operands(&a, args, error);
}
