/* minebase judge */
#include "cli/command.h"
#include "io/output.h"
#include "judge/protocol.h"
#include "judge/report.h"

enum { AS_TEXT, AS_JSONL };
static const char *const formats[] = {"text", "jsonl", NULL};

enum { MAX_DRAWINGS = 5 };

typedef struct {
    output out;
    unsigned as;
    int drawn;
    fault_run run;
} reporter;

static minebase_status show(void *context, const judged_case *judged, mb_error *error)
{
    reporter *const r = context;
    if (r->as == AS_JSONL) {
        judge_report_json(&r->out.pending, judged);
    } else if (judged->attempt->verdict.fault == MINEBASE_FAULT_FORMAT) {
        judge_report_add(&r->out.pending, &r->run, judged);
    } else if (judged->attempt->verdict.fault != MINEBASE_FAULT_NONE) {
        judge_report_run(&r->out.pending, &r->run);
        judge_report_fault(&r->out.pending, judged);
        if (r->drawn < MAX_DRAWINGS)
            r->drawn += judge_report_drawing(&r->out.pending, judged);
    }
    return output_flush_if_full(&r->out, error);
}

static minebase_status judge_files(const arguments *args, const mb_cell *click, reporter *r,
                                   mb_error *error)
{
    judging j = {.on_verdict = show, .context = r, .click = click};
    const char *const cases = args->count > 0 ? args->operands[0] : "-";
    const char *const answers = args->count > 1 ? args->operands[1] : "-";
    const minebase_status status = args->given[OPTION_RECORDS]
                                       ? judge_dataset(&j, cases, error)
                                       : judge_output(&j, cases, answers, error);
    judge_report_run(&r->out.pending, &r->run);
    report_totals(args, &j.left_out, cases);
    MB_TRY(status);
    *args->exit_code = tally_all_right(&j.tally) ? EXIT_DONE : EXIT_CHECK_SAID_NO;

    /* The totals end the text report, but would spoil a JSONL file. */
    if (r->as == AS_JSONL) {
        MB_TRY(output_flush(&r->out, error));
        report_note(args, "%s", judge_totals(&j.tally, "case").text);
    } else {
        mb_buffer_printf(&r->out.pending, "%s\n", judge_totals(&j.tally, "case").text);
    }
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    mb_cell cell;
    const mb_cell *click = NULL;
    const minebase_status parsed = value_click(args, &cell, &click, error);
    if (args->given[OPTION_PROTOCOL]) {
        *args->exit_code = parsed != MINEBASE_OK ? protocol_fail(error)
                                                 : protocol_run(args->given[OPTION_PROTOCOL], click,
                                                                args->count, args->operands);
        return MINEBASE_OK;
    }
    MB_TRY(parsed);
    if (args->given[OPTION_RECORDS] ? args->count > 1 : args->count < 1 || args->count > 2)
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "judge takes INPUT [OUTPUT], or --records FILE; see 'minebase judge --help'");
    reporter r = {.as = AS_TEXT};
    MB_TRY(value_choice(args, OPTION_FORMAT, formats, &r.as, error));
    MB_TRY(output_open(&r.out, NULL, error));
    return output_close(&r.out, judge_files(args, click, &r, error), error);
}

const command command_judge = {
    .name = "judge",
    .heading = "Check other people's answers",
    .summary = "check a program's exact output, by playing its boards",
    .usage = "[OPTIONS] INPUT [OUTPUT | -]\n"
             "[OPTIONS] --records (FILE | -)\n"
             "--protocol P ARGUMENTS...",
    .details = "Plays each board from its own click, and accepts Impossible only if it can be\n"
               "proved. It reports every wrong case, and then exits 1. It needs no table.",
    .examples = "minebase sample --count 99 --format queries -o cases.in\n"
                "minebase solve cases.in | minebase judge cases.in\n"
                "minebase sample --count 9 --rows 5 --wrong 0.5 | minebase judge --records -",
    .options = WITH(CLICK) | WITH(FORMAT) | WITH(RECORDS) | WITH(PROTOCOL),
    .takes_operands = true,
    .report_formats = formats,
    .run = run,
};
