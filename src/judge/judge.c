/* Pairs each case with its answer, and counts the verdicts. */
#include "judge/judge.h"

#include "formats/contest_reader.h"
#include "formats/query_reader.h"

typedef struct {
    judging *judging;
    query_reader queries;
    mb_prover prover;
    mb_attempt attempt;
} court;

static minebase_status pronounce(court *c, uint64_t line, mb_error *error)
{
    judging *const j = c->judging;
    MB_TRY(mb_attempt_judge(&c->attempt, &c->prover, error));
    j->by_fault[c->attempt.verdict.fault]++;
    const judged_case judged = {++j->cases, line, &c->attempt};
    return j->listen(j->context, &judged, error);
}

/* Nothing to judge must not pass for all right. */
static minebase_status first_case(court *c, const char *path, mb_case *asked, mb_error *error)
{
    bool found = false;
    MB_TRY(query_reader_open(&c->queries, path, error));
    MB_TRY(query_reader_next(&c->queries, asked, &found, error));
    if (!found)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s holds no cases", c->queries.in.name);
    return MINEBASE_OK;
}

static minebase_status adjourn(court *c, minebase_status status)
{
    mb_prover_free(&c->prover);
    query_reader_close(&c->queries);
    return status;
}

static minebase_status hear_output(court *c, mb_case asked, contest_reader *answers,
                                   mb_error *error)
{
    for (bool more = true; more;) {
        mb_attempt_begin(&c->attempt, asked);
        MB_TRY(query_reader_next(&c->queries, &asked, &more, error));
        if (c->judging->stop_at_fault && !judge_all_right(c->judging))
            continue;
        uint64_t line = 0;
        MB_TRY(contest_reader_next(answers, &c->attempt, !more, &line, error));
        MB_TRY(pronounce(c, line, error));
    }
    return MINEBASE_OK;
}

minebase_status judge_output(judging *j, const char *input_path, const char *output_path,
                             mb_error *error)
{
    if (strcmp(input_path, "-") == 0 && strcmp(output_path, "-") == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the input and the output cannot both be standard input");
    court c = {.judging = j};
    mb_case asked;
    minebase_status status = first_case(&c, input_path, &asked, error);
    if (status == MINEBASE_OK) {
        contest_reader answers;
        status = contest_reader_open(&answers, output_path, error);
        if (status == MINEBASE_OK)
            status = hear_output(&c, asked, &answers, error);
        contest_reader_close(&answers);
    }
    return adjourn(&c, status);
}

static minebase_status hear_records(court *c, mb_case asked, mb_error *error)
{
    query_reader *const records = &c->queries;
    if (records->syntax != QUERIES_JSONL)
        return INPUT_FAIL(
            &records->in, records->line, error,
            "--records reads JSONL: one object a line, with rows, cols, mines and board");
    for (bool more = true; more;) {
        mb_attempt_begin(&c->attempt, asked);
        span board;
        if (!json_record_board(&records->json, &board))
            mb_verdict_add(&c->attempt.verdict, MINEBASE_FAULT_FORMAT,
                           "the record's board is missing or is not a string");
        else if (board.length == 0)
            c->attempt.impossible = true;
        else
            mb_attempt_add_text(&c->attempt, board.text, board.length);
        MB_TRY(pronounce(c, records->line, error));
        MB_TRY(query_reader_next(records, &asked, &more, error));
    }
    return MINEBASE_OK;
}

minebase_status judge_records(judging *j, const char *path, mb_error *error)
{
    court c = {.judging = j};
    mb_case asked;
    minebase_status status = first_case(&c, path, &asked, error);
    if (status == MINEBASE_OK)
        status = hear_records(&c, asked, error);
    return adjourn(&c, status);
}
