/* From rows to cases: totals, clicks, puzzles and a contest file's count. */
#include "queries/query_reader.h"

#include "base/humanize.h"
#include "queries/fields.h"
#include "queries/text_file.h"

minebase_status query_reader_open(query_reader *reader, const char *path, mb_error *error)
{
    *reader = (query_reader){0};
    return input_open(&reader->in, path, error);
}

void query_reader_close(query_reader *reader)
{
    json_free(&reader->json.json);
    mb_buffer_free(&reader->joined);
    mb_buffer_free(&reader->respaced);
    input_close(&reader->in);
}

/* The fast path for a line as programs write it: three short numbers between single spaces. */
static bool read_plain_line(span line, mb_query *query)
{
    int numbers[MB_CASE_COLUMNS] = {0};
    size_t at = 0;
    for (int i = 0; i < MB_CASE_COLUMNS; i++, at++) {
        const size_t first = at;
        for (; is_digit(line.text[at]) && at < first + 5; at++)
            numbers[i] = numbers[i] * 10 + line.text[at] - '0';
        if (at == first || (i == MB_COLUMN_MINES ? at != line.length : line.text[at] != ' '))
            return false;
    }
    const mb_case c = {numbers[MB_COLUMN_ROWS], numbers[MB_COLUMN_COLS], numbers[MB_COLUMN_MINES]};
    *query = (mb_query){.question = mb_question_of(c, NULL)};
    return true;
}

/* Such as "Sum:" or "Grand total": what spreadsheets write, in the most common languages. */
static bool is_total_label(span field)
{
    static const char *const labels[] = {"total",  "totals", "subtotal", "sum",    "sums",
                                         "totale", "totaal", "summe",    "gesamt", "somme"};
    span_take_end(&field, ":");
    while (field.length > 0) {
        const span word = span_take_until(&field, ' ');
        for (size_t i = 0; i < MB_COUNT(labels); i++)
            if (span_is_word(word, labels[i]))
                return true;
    }
    return false;
}

static bool has_total_label(query_reader *reader)
{
    if (reader->syntax == QUERIES_JSONL) {
        json_tokens *const json = &reader->json.json;
        JSON_FOR_EACH (key, json, json->tokens)
            if (json_is(json_child(json, key), JSMN_STRING) &&
                is_total_label(json_text(json, json_child(json, key))))
                return true;
        return false;
    }
    field_reader fields = fields_of(reader->row, reader->columns.delimiter);
    for (span field; reader->columns.header_fields > 0 && fields_next(&fields, &field);)
        if (is_total_label(field))
            return true;
    return false;
}

static minebase_status check_query(const query_reader *reader, mb_query *query, mb_error *error)
{
    if (reader->count_line != 0 && query_reader_cases(reader) > (uint64_t)reader->count)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the count on line %" PRIu64 " says %s, but here is one more",
                       reader->count_line, mb_counted((uint64_t)reader->count, "case").text);
    if (query->puzzle.text && !reader->takes_puzzles)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "puzzle holds a grid, but this command answers only bare cases; "
                       "count, judge and score take puzzles");
    if (reader->click)
        MB_TRY(mb_query_add_click(&query->question, reader->click, error));
    const mb_cell *const click = mb_question_click(&query->question);
    MB_TRY(mb_click_validate(query->question.asked, click, error));
    if (click && reader->is_for_table && !mb_cells_equal(*click, (mb_cell){0, 0}))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the table has corner clicks, not row %d, column %d; use 'minebase solve'",
                       click->row + 1, click->col + 1);
    return MINEBASE_OK;
}

/* A row that holds a query can still turn out to be a total, or be refused. */
static void classify_case(query_reader *reader, mb_error *error)
{
    mb_query *const query = &reader->values.query;
    const mb_case c = query->question.asked;
    if (totals_match(&reader->totals, c) && has_total_label(reader)) {
        totals_add_total(&reader->totals, reader->line);
        reader->kind = ROW_TOTAL;
        return;
    }
    totals_add_sums(&reader->totals, (case_sums){c.rows, c.cols, c.mines});
    reader->cases++;
    if (check_query(reader, query, error) != MINEBASE_OK)
        reader->kind = ROW_REFUSED;
}

minebase_status query_reader_next_row(query_reader *reader, mb_error *error)
{
    if (reader->in.bytes_read == 0 && !reader->in.ended)
        MB_TRY(text_file_start(&reader->in, error));
    MB_TRY(text_file_next_line(&reader->in, &reader->text, error));
    reader->line = reader->in.line;
    reader->values.fields = 0;
    reader->values.has_comment = false;
    reader->kind = ROW_TEXT;
    if (!reader->text.text)
        reader->kind = ROW_END;
    else if (reader->syntax == QUERIES_ROWS && reader->columns.header_fields == 0 &&
             read_plain_line(reader->text, &reader->values.query))
        reader->kind = ROW_CASE;
    else
        MB_TRY(row_read(reader, reader->text, error));

    const bool is_past_title = reader->syntax != QUERIES_UNKNOWN || reader->kind == ROW_END;
    if (reader->title_lines > 0 && is_past_title &&
        (reader->needs_header || reader->syntax == QUERIES_JSONL))
        return row_fail_for_title(reader, error);
    if (reader->kind == ROW_CASE)
        classify_case(reader, error);
    else if (reader->kind == ROW_BAD)
        reader->cases++;
    return MINEBASE_OK;
}

minebase_status query_reader_check_end(const query_reader *reader, mb_error *error)
{
    const uint64_t count = (uint64_t)reader->count;
    if (reader->count_line == 0 || query_reader_cases(reader) >= count)
        return MINEBASE_OK;
    return INPUT_FAIL(&reader->in, reader->count_line, error,
                      "the count says %s, but the file has %s", mb_counted(count, "case").text,
                      mb_grouped(query_reader_cases(reader)).text);
}

minebase_status query_reader_next(query_reader *reader, mb_error *error)
{
    do
        MB_TRY(query_reader_next_row(reader, error));
    while (reader->kind >= ROW_TITLE);
    if (reader->title_lines > 0)
        return row_fail_for_title(reader, error);
    if (reader->kind == ROW_END)
        return query_reader_check_end(reader, error);
    return reader->kind == ROW_CASE ? MINEBASE_OK : ROW_FAIL(reader, error, "%s", error->message);
}
