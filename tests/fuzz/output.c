/* A contestant's output to fixed cases. Whatever it is, each case gets one verdict. */
#include "fuzz/fuzz.h"
#include "judge/report.h"

static minebase_status on_verdict(void *report, const judged_case *judged, mb_error *error)
{
    (void)error;
    require_printable(judged->attempt->verdict.message);
    REQUIRE(judged->line > 0);
    judge_report_json(report, judged);
    judge_report_drawing(report, judged);
    return MINEBASE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char cases[] = "1 1 0\n2 2 1\n3 3 1\n1 70 2\n2 17 4\n";
    const memory_file input = memory_file_of(cases, strlen(cases));
    const memory_file output = memory_file_of(data, size);
    mb_buffer report = {0};
    judging j = {.is_raw_output = true, .on_verdict = on_verdict, .context = &report};
    mb_error error;
    REQUIRE(judge_output(&j, input.path, output.path, &error) == MINEBASE_OK && j.tally.cases == 5);
    mb_buffer_free(&report);
    close(input.fd);
    close(output.fd);
    return 0;
}
