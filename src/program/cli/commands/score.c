/* minebase score */
#include "attempt/score.h"

#include "cli/command.h"
#include "cli/destination.h"
#include "judge/report.h"
#include "queries/reply_reader.h"

typedef struct {
    reply_reader records;
    const mb_cell *click;
    mb_scorer scorer;
    judging totals;
    output out;
} job;

/* Whoever waits for a score has it before we wait for the next reply. */
static minebase_status flush(void *out, mb_error *error)
{
    return output_flush(out, error);
}

static minebase_status score_record(job *j, const reply_record *record, mb_error *error)
{
    const mb_task task = {record->asked, j->click, record->puzzle.text ? &record->puzzle : NULL};
    const minebase_status status = mb_score(&j->scorer, &task, record->reply, error);
    if (status != MINEBASE_OK) {
        input_locate(&j->records.in, j->records.in.line, error);
        return status;
    }
    const mb_verdict *const verdict = &j->scorer.attempt.verdict;
    j->totals.cases++;
    j->totals.by_fault[verdict->fault]++;
    judge_report_score(&j->out.pending, record->id, verdict);
    return j->out.pending.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status score_each(job *j, mb_error *error)
{
    j->records.in.before_read = flush;
    j->records.in.context = &j->out;
    for (;;) {
        reply_record record;
        bool found = false;
        MB_TRY(reply_reader_next(&j->records, &record, &found, error));
        if (!found)
            return MINEBASE_OK;
        MB_TRY(score_record(j, &record, error));
    }
}

static minebase_status run(const arguments *args, int *exit_code, mb_error *error)
{
    (void)exit_code;
    if (args->count > 1)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "score takes one file of JSON lines, not %d",
                       args->count);
    const char *const path = args->count > 0 ? args->operands[0] : "-";
    const char *const field = args->given[OPTION_FIELD] ? args->given[OPTION_FIELD] : "reply";
    job j = {0};
    mb_cell cell;
    MB_TRY(value_click(args, &cell, &j.click, error));
    MB_TRY(value_threads(args, &j.scorer.threads, error));
    minebase_status status = reply_reader_open(&j.records, path, field, error);
    if (status == MINEBASE_OK)
        status = destination_open(args, args->given[OPTION_OUTPUT], false, path, &j.out, error);
    if (status == MINEBASE_OK)
        status = output_close(&j.out, score_each(&j, error), error);
    if (status == MINEBASE_OK)
        report_note(args, "%s", judge_totals(&j.totals, "record").text);
    reply_reader_close(&j.records);
    mb_scorer_free(&j.scorer);
    return status;
}

const command command_score = {
    .name = "score",
    .summary = "score a language model's replies to puzzles or cases",
    .usage = "[OPTIONS] (FILE | -)",
    .details = "Reads JSON lines with rows, cols, mines, reply, and perhaps id and puzzle. It\n"
               "finds the answer in each reply, judges it, and writes a line with its score,\n"
               "1 or 0. It exits 0 once every record is scored, right or wrong.",
    .examples = "minebase puzzles --count 3 | minebase score --field answer -",
    .options = WITH(CLICK) | WITH(FIELD) | WITH(OUTPUT) | WITH(THREADS),
    .takes_operands = true,
    .run = run,
};
