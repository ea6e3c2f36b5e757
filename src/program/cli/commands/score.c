/* minebase score */
#include "attempt/score.h"

#include "cli/command.h"
#include "cli/destination.h"
#include "judge/report.h"
#include "queries/reply_reader.h"

typedef struct {
    reply_reader records;
    const mb_cell *click;
    minebase_scorer scorer;
    verdict_tally totals;
    output out;
} score_command;

/* A client on a pipe may wait for each score, so all are sent before a read that could block. */
static minebase_status flush(void *out, mb_error *error)
{
    return output_flush(out, error);
}

static minebase_status score_record(score_command *cmd, reply_record *record, mb_error *error)
{
    minebase_status status = mb_query_add_click(&record->query.question, cmd->click, error);
    if (status == MINEBASE_OK)
        status = mb_score(&cmd->scorer, &record->query, record->reply, error);
    MB_TRY(input_locate(&cmd->records.in, cmd->records.in.line, status, error));
    const mb_verdict *const verdict = &cmd->scorer.attempt.verdict;
    tally_add(&cmd->totals, verdict->fault);
    judge_report_score(&cmd->out.pending, record->id, verdict);
    return cmd->out.pending.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status score_each(score_command *cmd, mb_error *error)
{
    cmd->records.in.before_read = flush;
    cmd->records.in.context = &cmd->out;
    for (;;) {
        reply_record record;
        bool found = false;
        MB_TRY(reply_reader_next(&cmd->records, &record, &found, error));
        if (!found)
            return MINEBASE_OK;
        MB_TRY(score_record(cmd, &record, error));
    }
}

static minebase_status run(const arguments *args, mb_error *error)
{
    if (args->count > 1)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "score takes one file of JSON lines, not %d",
                       args->count);
    const char *const path = args->count > 0 ? args->operands[0] : "-";
    const char *const field = args->given[OPTION_FIELD] ? args->given[OPTION_FIELD] : "reply";
    score_command cmd = {.scorer.reading = args->given[OPTION_STRICT] ? MINEBASE_READ_STRICTLY
                                                                      : MINEBASE_READ_FREELY};
    mb_cell cell;
    MB_TRY(value_click(args, &cell, &cmd.click, error));
    MB_TRY(value_threads(args, &cmd.scorer.effort.threads, error));
    minebase_status status = reply_reader_open(&cmd.records, path, field, error);
    if (status == MINEBASE_OK)
        status = destination_open(args, args->given[OPTION_OUTPUT], false, path, &cmd.out, error);
    if (status == MINEBASE_OK)
        status = output_close(&cmd.out, score_each(&cmd, error), error);
    if (status == MINEBASE_OK)
        report_note(args, "%s", judge_totals(&cmd.totals, "record").text);
    reply_reader_close(&cmd.records);
    mb_scorer_free(&cmd.scorer);
    return status;
}

const command command_score = {
    .name = "score",
    .summary = "find the answer in a language model's free text, and mark it",
    .usage = "[OPTIONS] (FILE | -)",
    .details = "Reads JSON lines with rows, cols, mines, reply, and perhaps id and puzzle. It\n"
               "finds the answer in each reply, judges it, and writes a line with its score,\n"
               "1 or 0. It exits 0 once every record is scored, right or wrong.",
    .examples = "minebase puzzles --count 3 | minebase score --field answer -",
    .options = WITH(CLICK) | WITH(FIELD) | WITH(STRICT) | WITH(OUTPUT) | WITH(THREADS),
    .takes_operands = true,
    .report_formats = (const char *const[]){"jsonl", NULL},
    .run = run,
};
