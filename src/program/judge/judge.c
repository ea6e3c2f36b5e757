/* Pairs each case with its answer, and counts the verdicts. */
#include "judge/judge.h"

#include "attempt/score.h"
#include "judge/contest_reader.h"
#include "queries/query_reader.h"

typedef struct {
    judging *judging;
    query_reader queries;
    minebase_scorer scorer;
} judge_state;

static minebase_status begin_case(judge_state *state, mb_error *error)
{
    return input_locate(&state->queries.in, state->queries.line,
                        mb_score_begin(&state->scorer, &state->queries.values.query, error), error);
}

static minebase_status give_verdict(judge_state *state, uint64_t line, mb_error *error)
{
    judging *const j = state->judging;
    MB_TRY(mb_score_finish(&state->scorer, error));
    tally_add(&j->tally, state->scorer.attempt.verdict.fault);
    const judged_case judged = {j->tally.cases, line, &state->scorer.attempt,
                                state->scorer.has_puzzle};
    return j->on_verdict(j->context, &judged, error);
}

/* Opens the query file and reads its first case. An empty file is an error, or it would count as
 * all right. */
static minebase_status first_case(judge_state *state, const char *path, bool wants_board,
                                  mb_error *error)
{
    MB_TRY(query_reader_open(&state->queries, path, error));
    state->queries.json.wants_board = wants_board;
    state->queries.click = state->judging->click;
    state->queries.takes_puzzles = true;
    MB_TRY(query_reader_next(&state->queries, error));
    if (state->queries.kind == ROW_END)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s holds no cases", state->queries.in.name);
    return MINEBASE_OK;
}

static minebase_status finish(judge_state *state, minebase_status status)
{
    state->judging->left_out = state->queries.totals;
    mb_scorer_free(&state->scorer);
    query_reader_close(&state->queries);
    return status;
}

/* Each answer is read after the next query, which shows whether it is the last. Any output after
 * the last answer is a fault of that case. */
static minebase_status judge_each_case(judge_state *state, contest_reader *answers, mb_error *error)
{
    mb_error input_error;
    minebase_status next = MINEBASE_OK;
    while (next == MINEBASE_OK && state->queries.kind != ROW_END) {
        MB_TRY(begin_case(state, error));
        next = query_reader_next(&state->queries, &input_error);
        if (state->judging->stop_at_fault && !tally_all_right(&state->judging->tally))
            continue;
        const bool is_last = next == MINEBASE_OK && state->queries.kind == ROW_END;
        uint64_t line = 0;
        MB_TRY(contest_reader_next(answers, &state->scorer.attempt, is_last, &line, error));
        MB_TRY(give_verdict(state, line, error));
    }
    if (next != MINEBASE_OK)
        *error = input_error;
    return next;
}

minebase_status judge_output(judging *j, const char *input_path, const char *output_path,
                             mb_error *error)
{
    if (strcmp(input_path, "-") == 0 && strcmp(output_path, "-") == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the input and the output cannot both be standard input");
    judge_state state = {.judging = j};
    minebase_status status = first_case(&state, input_path, false, error);
    if (status == MINEBASE_OK) {
        contest_reader answers;
        status = contest_reader_open(&answers, output_path, j->output_may_be_missing, error);
        answers.is_raw_output = j->is_raw_output;
        answers.in.before_read = j->before_read;
        answers.in.context = j->context;
        if (status == MINEBASE_OK)
            status = judge_each_case(&state, &answers, error);
        input_close(&answers.in);
    }
    return finish(&state, status);
}

void judge_add_board(mb_attempt *attempt, span board, bool is_json)
{
    const char separator = is_json ? '\n' : '/';
    attempt->impossible = board.length == 0;
    board = span_from(board, mb_attempt_add_plain_rows(attempt, board, separator));
    while (board.length > 0)
        mb_attempt_add_text(attempt, span_take_until(&board, separator));
}

static bool has_boards(const query_reader *lines)
{
    return lines->syntax == QUERIES_JSONL || lines->columns.places[MB_COLUMN_BOARD].count == 1;
}

static void read_board(const query_reader *lines, mb_attempt *attempt)
{
    const bool is_json = lines->syntax == QUERIES_JSONL;
    span board;
    const char *flaw = NULL;
    if (is_json)
        flaw = json_line_board(&lines->json, &board);
    else if (!has_boards(lines) ||
             !columns_read_field(&lines->columns, lines->row, MB_COLUMN_BOARD, &board))
        flaw = "the board is missing";
    if (flaw)
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_FORMAT, "%s", flaw);
    else
        judge_add_board(attempt, board, is_json);
}

static minebase_status judge_each_line(judge_state *state, mb_error *error)
{
    query_reader *const lines = &state->queries;
    if (!has_boards(lines))
        return ROW_FAIL(lines, error,
                        "--records reads JSONL, or CSV with a header, that has one each of "
                        "rows, cols, mines and board");
    while (lines->kind != ROW_END) {
        MB_TRY(begin_case(state, error));
        read_board(lines, &state->scorer.attempt);
        MB_TRY(give_verdict(state, lines->line, error));
        MB_TRY(query_reader_next(lines, error));
    }
    return MINEBASE_OK;
}

minebase_status judge_dataset(judging *j, const char *path, mb_error *error)
{
    judge_state state = {.judging = j};
    minebase_status status = first_case(&state, path, true, error);
    if (status == MINEBASE_OK)
        status = judge_each_line(&state, error);
    return finish(&state, status);
}
