/* Each protocol is a row of a table: where its files are, and how it wants to hear the verdict.
 * The answer file that they all pass is never opened. */
#include "judge/protocol.h"

#include <limits.h>
#include <stdio.h>

#include "base/words.h"
#include "judge/report.h"
#include "os/output.h"

typedef enum { RIGHT, WRONG, MALFORMED, RULINGS } ruling;

enum { FEWEST_ARGUMENTS = 3 };
enum { STANDARD = -1 }; /* in place of an argument: standard input, or standard error */

typedef struct {
    const char *name;
    const char *usage;
    int most;                  /* arguments; the first is always the input */
    int output;                /* the argument that names the contestant's output */
    int report;                /* the argument that names where the message goes, if given */
    const char *report_suffix; /* added to that name */
    int exit_code[RULINGS];
    bool prints_score;
} protocol;

static const protocol protocols[] = {
    {
        .name = "testlib",
        .usage = "INPUT OUTPUT ANSWER [REPORT]",
        .most = 4,
        .output = 1,
        .report = 3,
        .report_suffix = "",
        .exit_code = {[RIGHT] = 0, [WRONG] = 1, [MALFORMED] = 2},
    },
    {
        .name = "kattis",
        .usage = "INPUT ANSWER FEEDBACK_FOLDER [FLAGS...] < OUTPUT",
        .most = INT_MAX,
        .output = STANDARD,
        .report = 2,
        .report_suffix = "/judgemessage.txt",
        .exit_code = {[RIGHT] = 42, [WRONG] = 43, [MALFORMED] = 43},
    },
    {
        .name = "cms",
        .usage = "INPUT ANSWER OUTPUT",
        .most = 3,
        .output = 2,
        .report = STANDARD,
        .prints_score = true,
    },
};

static minebase_status keep_fault(void *message, const judged_case *judged, mb_error *error)
{
    (void)error;
    if (judged->attempt->verdict.fault != MINEBASE_FAULT_NONE)
        judge_report_fault(message, judged);
    return MINEBASE_OK;
}

/* Written in place: a sandbox may allow the one file and nothing beside it. */
static minebase_status tell(const protocol *p, int count, char *const *arguments,
                            const mb_buffer *message, mb_error *error)
{
    if (message->failed)
        return MB_FAIL_MEMORY(error);
    if (p->report == STANDARD || p->report >= count) {
        fwrite(message->data, 1, message->size, stderr);
        return MINEBASE_OK;
    }
    mb_path path;
    MB_TRY(mb_path_join(&path, arguments[p->report], p->report_suffix, error));
    FILE *const file = fopen(path.text, "w");
    const bool written = file && fwrite(message->data, 1, message->size, file) == message->size;
    if (!file || fclose(file) != 0 || !written)
        return MB_FAIL_ERRNO(error, "cannot write %s", path.text);
    return MINEBASE_OK;
}

static minebase_status run(const protocol *p, int count, char *const *arguments, int *exit_code,
                           mb_error *error)
{
    const bool has_stray_option =
        p->report != STANDARD && p->report < count && arguments[p->report][0] == '-';
    if (count < FEWEST_ARGUMENTS || count > p->most || has_stray_option)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s protocol takes %s", p->name,
                       p->usage);

    mb_buffer message = {0};
    judging j = {.listen = keep_fault, .context = &message, .stop_at_fault = true};
    minebase_status status =
        judge_output(&j, arguments[0], p->output == STANDARD ? "-" : arguments[p->output], error);
    const ruling result = judge_all_right(&j)                     ? RIGHT
                          : j.by_fault[MINEBASE_FAULT_FORMAT] > 0 ? MALFORMED
                                                                  : WRONG;
    if (result == RIGHT)
        judge_report_totals(&message, &j);
    if (status == MINEBASE_OK)
        status = tell(p, count, arguments, &message, error);
    mb_buffer_free(&message);

    if (status == MINEBASE_OK && p->prints_score) {
        mb_buffer_text(&message, result == RIGHT ? "1.0\n" : "0.0\n");
        status = output_print(&message, error);
    }
    *exit_code = p->exit_code[result];
    return status;
}

int protocol_run(const char *name, int count, char *const *arguments)
{
    mb_error error;
    int exit_code = PROTOCOL_FAILURE;
    minebase_status status = MB_FAIL(&error, MINEBASE_INVALID_INPUT,
                                     "%s is not a protocol; the protocols are testlib, kattis, cms",
                                     mb_quoted(span_of(name)).text);
    for (size_t i = 0; i < MB_COUNT(protocols); i++)
        if (strcmp(protocols[i].name, name) == 0)
            status = run(&protocols[i], count, arguments, &exit_code, &error);
    if (status == MINEBASE_OK)
        return exit_code;
    /* Printed here, because the static checkers have none of cli/. */
    fprintf(stderr, "minebase: the judge failed: %s\n", error.message);
    return PROTOCOL_FAILURE;
}
