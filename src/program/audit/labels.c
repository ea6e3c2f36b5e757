/* Each check fails with the first field that is wrong. */
#include "audit/labels.h"

#include "answer/solve.h"
#include "base/humanize.h"
#include "base/numbers.h"
#include "dataset/puzzle_text.h"
#include "dataset/split.h"
#include "judge/judge.h"
#include "verify/grader.h"

#define FAULT(error, field, format, ...) \
    MB_FAIL(error, MINEBASE_DAMAGED, "%s: " format, mb_column_name(field), __VA_ARGS__)

void label_checker_free(label_checker *checker)
{
    mb_scorer_free(&checker->scorer);
    mb_buffer_free(&checker->expected);
}

static bool is_puzzle(const query_reader *row)
{
    return row->values.query.puzzle.text || query_reader_has(row, MB_COLUMN_SOLUTIONS);
}

bool labels_are_present(const query_reader *row)
{
    return is_puzzle(row) || query_reader_has(row, MB_COLUMN_SOLVABLE) ||
           query_reader_has(row, MB_COLUMN_BOARD);
}

/* The type matters in JSON, where a loader would take the string "false" for true. */
static minebase_status read_field(query_reader *row, mb_column_kind field, jsmntype_t type,
                                  span *text, mb_error *error)
{
    const uint32_t times = query_reader_places(row)[field].count;
    if (times != 1)
        return FAULT(error, field, "%s", times == 0 ? "it is missing" : "it is given twice");
    if (row->syntax != QUERIES_JSONL) {
        if (!columns_read_field(&row->columns, row->row, field, text))
            *text = span_of("");
        return MINEBASE_OK;
    }
    json_tokens *const json = &row->json.json;
    const json_token *const value = json_line_value(&row->json, field);
    if (value->type != type)
        return FAULT(error, field, "%s has the wrong type",
                     mb_quoted(json_source(json, value)).text);
    *text = json_text(json, value);
    return json->decoded.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status check_number(query_reader *row, mb_column_kind field, int64_t expected,
                                    mb_error *error)
{
    span text;
    mb_whole_number number;
    MB_TRY(read_field(row, field, JSMN_PRIMITIVE, &text, error));
    if (mb_number_parse(text, &number) || number.value != expected)
        return FAULT(error, field, "%s should be %" PRId64, mb_quoted(text).text, expected);
    return MINEBASE_OK;
}

/* Spreadsheets and databases have their own spellings. */
static minebase_status check_solvable(query_reader *row, bool expected, mb_error *error)
{
    span text;
    const char *const word = expected ? "true" : "false";
    MB_TRY(read_field(row, MB_COLUMN_SOLVABLE, JSMN_PRIMITIVE, &text, error));
    if (!span_is_word(text, word) && !span_is_word(text, expected ? "1" : "0"))
        return FAULT(error, MB_COLUMN_SOLVABLE, "%s should be %s", mb_quoted(text).text, word);
    return MINEBASE_OK;
}

/* Without a `fault` field, the answer must be right. */
static minebase_status check_fault(query_reader *row, const record_rules *rules,
                                   const mb_verdict *verdict, mb_error *error)
{
    const bool is_right = verdict->fault == MINEBASE_FAULT_NONE;
    if (rules->kind != RECORDS_OF_SAMPLES && !query_reader_has(row, MB_COLUMN_FAULT))
        return is_right ? MINEBASE_OK : FAULT(error, MB_COLUMN_BOARD, "%s", verdict->message);
    span text;
    const char *const name = minebase_fault_name(verdict->fault);
    MB_TRY(read_field(row, MB_COLUMN_FAULT, JSMN_STRING, &text, error));
    if (!span_equals(text, span_of(name)))
        return FAULT(error, MB_COLUMN_FAULT, "%s should be %s: %s", mb_quoted(text).text, name,
                     is_right ? "the board field has a right answer" : verdict->message);
    return MINEBASE_OK;
}

static minebase_status check_split(const record_rules *rules, const char *what,
                                   minebase_split expected, mb_error *error)
{
    if (expected == rules->split)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_DAMAGED, "split: its %s belongs to %s, not to %s", what,
                   mb_split_names[expected], mb_split_names[rules->split]);
}

/* A false Impossible shows no layout, so it may lie in any split. */
static minebase_status check_split_of_answer(const record_rules *rules, const mb_attempt *attempt,
                                             mb_error *error)
{
    const mb_case c = attempt->asked;
    const minebase_fault fault = attempt->verdict.fault;
    if (!rules->splits_by_layout)
        return check_split(rules, "shape", mb_split_of_shape((mb_shape){c.rows, c.cols}), error);
    if (fault == MINEBASE_FAULT_FORMAT || fault == MINEBASE_FAULT_SIZE ||
        fault == MINEBASE_FAULT_FALSE_IMPOSSIBLE)
        return MINEBASE_OK;
    return attempt->impossible
               ? check_split(rules, "case", mb_split_of_case(c), error)
               : check_split(rules, "layout", mb_split_of_layout(&attempt->board), error);
}

static minebase_status check_answer(label_checker *checker, query_reader *row,
                                    const record_rules *rules, mb_error *error)
{
    minebase_scorer *const scorer = &checker->scorer;
    mb_attempt *const attempt = &scorer->attempt;
    span board;
    MB_TRY(read_field(row, MB_COLUMN_BOARD, JSMN_STRING, &board, error));
    MB_TRY(mb_score_begin(scorer, &(mb_query){.question = row->values.query.question}, error));
    judge_add_board(attempt, board, row->syntax == QUERIES_JSONL);
    MB_TRY(mb_score_finish(scorer, error));
    MB_TRY(check_fault(row, rules, &attempt->verdict, error));

    return rules->split == MINEBASE_SPLIT_ALL ? MINEBASE_OK
                                              : check_split_of_answer(rules, attempt, error);
}

/* A row of --append has `error`, and may lack `board` or `solvable`. */
static minebase_status check_case(label_checker *checker, query_reader *row,
                                  const record_rules *rules, mb_error *error)
{
    const bool is_appended =
        rules->kind == RECORDS_OF_ANY_KIND && query_reader_has(row, MB_COLUMN_ERROR);
    span cause = span_of("");
    if (is_appended)
        MB_TRY(read_field(row, MB_COLUMN_ERROR, JSMN_STRING, &cause, error));
    if (cause.length > 0)
        return FAULT(error, MB_COLUMN_ERROR, "the row has no answer: %s", mb_quoted(cause).text);
    const bool has_board = !is_appended || query_reader_has(row, MB_COLUMN_BOARD);
    if (has_board)
        MB_TRY(check_answer(checker, row, rules, error));
    if (is_appended && has_board && !query_reader_has(row, MB_COLUMN_SOLVABLE))
        return MINEBASE_OK;

    /* A right answer has settled it already: its board was played, or its Impossible proved. */
    const mb_attempt *const attempt = &checker->scorer.attempt;
    const mb_question *const question = &row->values.query.question;
    bool solvable = !attempt->impossible;
    if (!has_board || attempt->verdict.fault != MINEBASE_FAULT_NONE)
        MB_TRY(mb_solve_board(&checker->scorer.prover, question->asked, mb_question_click(question),
                              &checker->witness, &solvable, error));
    return check_solvable(row, solvable, error);
}

static minebase_status read_puzzle(minebase_scorer *scorer, const query_reader *row,
                                   mb_error *error)
{
    if (!row->values.query.puzzle.text)
        return FAULT(error, MB_COLUMN_PUZZLE, "%s", "it holds no grid");
    const minebase_status status = mb_score_begin(scorer, &row->values.query, error);
    if (status == MINEBASE_INVALID_INPUT)
        return FAULT(error, MB_COLUMN_PUZZLE, "%s", error->message);
    MB_TRY(status);
    if (!scorer->puzzle.has_click)
        return FAULT(error, MB_COLUMN_PUZZLE, "%s", "it has no click 'c'");
    return MINEBASE_OK;
}

/* Compares the field with checker->expected, and empties that. In CSV it may contain CRLF. */
static minebase_status check_text(label_checker *checker, query_reader *row, mb_column_kind field,
                                  mb_error *error)
{
    span expected = {checker->expected.data, checker->expected.size};
    checker->expected.size = 0;
    span text;
    MB_TRY(read_field(row, field, JSMN_STRING, &text, error));
    if (checker->expected.failed)
        return MB_FAIL_MEMORY(error);
    while (text.length > 0 || expected.length > 0) {
        span line = span_take_until(&text, '\n');
        span_take_end(&line, "\r");
        if (!span_equals(line, span_take_until(&expected, '\n')))
            return FAULT(error, field, "%s", "it is not that of this puzzle");
    }
    return MINEBASE_OK;
}

static minebase_status check_completion(minebase_scorer *scorer, query_reader *row,
                                        uint32_t solutions, mb_error *error)
{
    mb_attempt *const attempt = &scorer->attempt;
    span answer;
    MB_TRY(read_field(row, MB_COLUMN_ANSWER, JSMN_STRING, &answer, error));
    mb_attempt_add_text(attempt, answer);
    if (!attempt->impossible || solutions > 0) /* a right Impossible is already counted */
        MB_TRY(mb_score_finish(scorer, error));
    if (attempt->verdict.fault != MINEBASE_FAULT_NONE)
        return FAULT(error, MB_COLUMN_ANSWER, "%s", attempt->verdict.message);
    return MINEBASE_OK;
}

static minebase_status check_level(const minebase_scorer *scorer, query_reader *row,
                                   uint32_t solutions, mb_error *error)
{
    if (solutions > 1 || mb_cell_count(scorer->puzzle.shape) > MB_MAX_GRADED_CELLS)
        return FAULT(error, MB_COLUMN_LEVEL,
                     "a puzzle with several solutions or over %d cells has none",
                     MB_MAX_GRADED_CELLS);
    int level = 0;
    MB_TRY(mb_grade(scorer->attempt.asked, &scorer->puzzle,
                    solutions == 1 ? &scorer->attempt.board : NULL, MB_LEVELS, &level, error));
    return check_number(row, MB_COLUMN_LEVEL, level, error);
}

static minebase_status check_puzzle(label_checker *checker, query_reader *row,
                                    const record_rules *rules, mb_error *error)
{
    minebase_scorer *const scorer = &checker->scorer;
    const mb_case c = row->values.query.question.asked;
    uint32_t solutions = 0;
    MB_TRY(read_puzzle(scorer, row, error));
    mb_puzzle_add_id(&checker->expected, c, &scorer->puzzle);
    MB_TRY(check_text(checker, row, MB_COLUMN_ID, error));
    mb_puzzle_add_prompt(&checker->expected, c, &scorer->puzzle, "\n");
    MB_TRY(check_text(checker, row, MB_COLUMN_PROMPT, error));

    scorer->effort.threads = 1;
    MB_TRY(mb_score_count(scorer, MB_MAX_COMPLETIONS, &solutions, error));
    MB_TRY(check_number(row, MB_COLUMN_SOLUTIONS, solutions, error));
    MB_TRY(check_completion(scorer, row, solutions, error));
    if (rules->has_levels || query_reader_has(row, MB_COLUMN_LEVEL))
        MB_TRY(check_level(scorer, row, solutions, error));

    if (rules->split != MINEBASE_SPLIT_ALL && solutions > 0)
        MB_TRY(check_split(rules, "answer", mb_split_of_layout(&scorer->attempt.board), error));
    if (rules->split != MINEBASE_SPLIT_ALL && solutions != 1)
        MB_TRY(check_split(rules, "puzzle", mb_split_of_puzzle(&scorer->puzzle), error));
    return MINEBASE_OK;
}

minebase_status labels_check(label_checker *checker, query_reader *row, const record_rules *rules,
                             mb_error *error)
{
    const bool has_puzzle =
        rules->kind == RECORDS_OF_ANY_KIND ? is_puzzle(row) : rules->kind == RECORDS_OF_PUZZLES;
    return has_puzzle ? check_puzzle(checker, row, rules, error)
                      : check_case(checker, row, rules, error);
}
