/* Each protocol has a function that parses its arguments, and a row in `protocols` that says how to
 * report the outcome. The jury's answer file, which they all pass, is never opened. */
#include "judge/protocol.h"

#include <stdio.h>

#include "base/humanize.h"
#include "io/output.h"
#include "judge/report.h"

typedef enum { RIGHT, WRONG, MALFORMED, FAILED, OUTCOMES } outcome;

/* What the arguments ask for. */
typedef struct {
    const char *input;
    const char *output;
    bool output_may_be_missing; /* which is then the contestant's fault */
    const char *report;         /* where the message goes; NULL for standard error */
    const char *report_suffix;
    bool report_is_xml;
} request;

typedef struct {
    const char *name;
    const char *usage;
    bool (*parse)(int count, char *const *arguments, request *asked);
    int exit_code[FAILED];
    bool prints_score;
} protocol;

static bool parse_testlib(int count, char *const *arguments, request *asked)
{
    enum { INPUT, OUTPUT, ANSWER, REPORT, APPES, WORDS };
    const char *words[WORDS] = {NULL};
    int used = 0;
    for (int i = 0; i < count; i++) {
        const bool is_label =
            strcmp(arguments[i], "--testset") == 0 || strcmp(arguments[i], "--group") == 0;
        if (is_label && i + 1 < count)
            i++;
        else if (is_label || used == WORDS)
            return false;
        else
            words[used++] = arguments[i];
    }
    *asked = (request){.input = words[INPUT],
                       .output = words[OUTPUT],
                       .output_may_be_missing = true,
                       .report = words[REPORT],
                       .report_suffix = "",
                       .report_is_xml = words[APPES] != NULL};
    return words[ANSWER] && !(words[REPORT] && words[REPORT][0] == '-') &&
           (!words[APPES] || strcmp(words[APPES], "-appes") == 0 ||
            strcmp(words[APPES], "-APPES") == 0);
}

static bool parse_kattis(int count, char *const *arguments, request *asked)
{
    if (count < 3 || arguments[2][0] == '-')
        return false;
    *asked = (request){.input = arguments[0],
                       .output = "-",
                       .report = arguments[2],
                       .report_suffix = "/judgemessage.txt"};
    return true;
}

/* The task type BatchAndOutput adds "batch" or "outputonly", which are judged alike. */
static bool parse_cms(int count, char *const *arguments, request *asked)
{
    if (count != 3 && count != 4)
        return false;
    *asked = (request){.input = arguments[0], .output = arguments[2]};
    return true;
}

static const protocol protocols[] = {
    {
        .name = "testlib",
        .usage = "[--testset NAME] [--group NAME] INPUT OUTPUT ANSWER [REPORT [-appes]]",
        .parse = parse_testlib,
        .exit_code = {[RIGHT] = 0, [WRONG] = 1, [MALFORMED] = 2},
    },
    {
        .name = "kattis",
        .usage = "INPUT ANSWER FEEDBACK_FOLDER [FLAGS...] < OUTPUT",
        .parse = parse_kattis,
        .exit_code = {[RIGHT] = 42, [WRONG] = 43, [MALFORMED] = 43},
    },
    {
        .name = "cms",
        .usage = "INPUT ANSWER OUTPUT [KIND]",
        .parse = parse_cms,
        .prints_score = true,
    },
};

static void write_xml(FILE *file, outcome result, span message)
{
    static const char *const names[OUTCOMES] = {"accepted", "wrong-answer", "presentation-error",
                                                "fail"};
    fprintf(file, "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"%s\">",
            names[result]);
    for (size_t i = 0; i < message.length; i++) {
        const char c = message.text[i];
        if (strchr("<>&\"", c))
            fprintf(file, "&#%d;", c);
        else
            fputc(c & 0x80 ? '?' : c, file); /* only a file's name can be other than ASCII */
    }
    fputs("</result>\n", file);
}

/* Written in place: a sandbox may allow the one file and nothing beside it. */
static minebase_status write_report(const request *asked, outcome result, span message,
                                    mb_error *error)
{
    if (!asked->report) {
        fprintf(stderr, "%.*s\n", (int)message.length, message.text);
        return MINEBASE_OK;
    }
    mb_path path;
    MB_TRY(mb_path_join(&path, asked->report, asked->report_suffix, error));
    FILE *const file = fopen(path.text, "w");
    if (!file)
        return MB_FAIL_ERRNO(error, "cannot write %s", path.text);
    if (asked->report_is_xml)
        write_xml(file, result, message);
    else
        fprintf(file, "%.*s\n", (int)message.length, message.text);
    const bool failed = ferror(file);
    if (fclose(file) != 0 || failed)
        return MB_FAIL_ERRNO(error, "cannot write %s", path.text);
    return MINEBASE_OK;
}

static minebase_status describe_fault(void *message, const judged_case *judged,
                                      MB_UNUSED mb_error *error)
{
    if (judged->attempt->verdict.fault != MINEBASE_FAULT_NONE)
        judge_report_fault(message, judged);
    return MINEBASE_OK;
}

/* Judges up to the first fault, and leaves one line in `message`. */
static minebase_status judge_files(const request *asked, const mb_cell *click, outcome *result,
                                   mb_buffer *message, mb_error *error)
{
    judging j = {.on_verdict = describe_fault,
                 .context = message,
                 .click = click,
                 .stop_at_fault = true,
                 .is_raw_output = true,
                 .output_may_be_missing = asked->output_may_be_missing};
    MB_TRY(judge_output(&j, asked->input, asked->output, error));
    *result = tally_all_right(&j.tally)                     ? RIGHT
              : j.tally.by_fault[MINEBASE_FAULT_FORMAT] > 0 ? MALFORMED
                                                            : WRONG;
    if (*result == RIGHT)
        mb_buffer_printf(message, "%s\n", judge_totals(&j.tally, "case").text);
    return message->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status run(const protocol *p, const mb_cell *click, int count,
                           char *const *arguments, int *exit_code, mb_error *error)
{
    request asked;
    if (!p->parse(count, arguments, &asked))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the %s protocol takes %s", p->name,
                       p->usage);

    mb_buffer text = {0};
    mb_error ignored;
    outcome result = FAILED;
    minebase_status status = judge_files(&asked, click, &result, &text, error);
    if (status == MINEBASE_OK)
        status = write_report(&asked, result, (span){text.data, text.size - 1}, error);
    else if (asked.report_is_xml) /* such a judge reads only the report */
        write_report(&asked, FAILED, span_of(error->message), &ignored);
    mb_buffer_free(&text);
    MB_TRY(status);

    *exit_code = p->exit_code[result];
    if (!p->prints_score)
        return MINEBASE_OK;
    mb_buffer_text(&text, result == RIGHT ? "1.0\n" : "0.0\n");
    return output_print(&text, error);
}

/* Printed here, because the static checkers have none of cli/. */
int protocol_fail(const mb_error *error)
{
    fprintf(stderr, "minebase: the judge failed: %s\n", error->message);
    return PROTOCOL_FAILURE;
}

int protocol_run(const char *name, const mb_cell *click, int count, char *const *arguments)
{
    mb_error error;
    int exit_code = PROTOCOL_FAILURE;
    for (const protocol *p = protocols; p < protocols + MB_COUNT(protocols); p++)
        if (strcmp(p->name, name) == 0)
            return run(p, click, count, arguments, &exit_code, &error) == MINEBASE_OK
                       ? exit_code
                       : protocol_fail(&error);
    mb_error_set(&error, "%s is not a protocol; the protocols are testlib, kattis, cms",
                 mb_quoted(span_of(name)).text);
    return protocol_fail(&error);
}
