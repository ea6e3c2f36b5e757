/* One run of a contest program. The judge reads straight from its pipe, so no output is stored. */
#include "bench/trial.h"

#include <stdio.h>
#include <sys/wait.h>

#include "bench/child.h"
#include "judge/report.h"
#include "os/clock.h"

enum { MAX_FAULTS = 5, MAX_ERROR_LINES = 5, CONTEST_CASES = 100 };
enum { SHELL_CANNOT_RUN = 126, SHELL_NOT_FOUND = 127, SHELL_SIGNALLED = 128 };

#define GRACE_SECONDS 1.0 /* for a wrong program to exit, so that a crash can be reported */

typedef struct {
    child program;
    mb_buffer *faults;
    int lines; /* of faults, including the one for `run`, which is not yet written */
    fault_run run;
} trial_state;

static minebase_status await_output(void *context, mb_error *error)
{
    trial_state *const state = context;
    return child_await_output(&state->program) ? MINEBASE_OK
                                               : MB_FAIL(error, MINEBASE_CANCELLED, "time is up");
}

/* It cancels the judge once there are enough faults to show. */
static minebase_status note_fault(void *context, const judged_case *judged, mb_error *error)
{
    trial_state *const state = context;
    if (judged->attempt->verdict.fault == MINEBASE_FAULT_NONE)
        return MINEBASE_OK;
    const size_t before = state->faults->size;
    judge_report_add(state->faults, &state->run, judged);
    if (state->lines == 0 || state->faults->size > before) /* this fault starts a new line */
        state->lines++;
    return state->lines < MAX_FAULTS ? MINEBASE_OK : MB_FAIL(error, MINEBASE_CANCELLED, "enough");
}

static minebase_status judge(trial_state *state, const char *input, mb_error *error)
{
    char output[32];
    snprintf(output, sizeof output, "/dev/fd/%d", state->program.output);
    judging j = {.on_verdict = note_fault,
                 .before_read = await_output,
                 .context = state,
                 .is_raw_output = true};
    const minebase_status status = judge_output(&j, input, output, error);
    judge_report_run(state->faults, &state->run);
    return status == MINEBASE_CANCELLED ? MINEBASE_OK : status;
}

static void add_last_errors(mb_buffer *out, const child *program)
{
    span text = {program->last_errors, program->last_errors_size};
    span lines[MAX_ERROR_LINES];
    size_t count = 0;
    while (text.length > 0) {
        const span line = span_take_line(&text);
        if (line.length > 0)
            lines[count++ % MAX_ERROR_LINES] = line;
    }
    if (count > 0)
        mb_buffer_text(out, "Its standard error ends with:\n");
    for (size_t i = count - MB_MIN(count, MAX_ERROR_LINES); i < count; i++) {
        const span line = lines[i % MAX_ERROR_LINES];
        char copy[sizeof program->last_errors + 1];
        snprintf(copy, sizeof copy, "%.*s", (int)line.length, line.text);
        mb_buffer_printf(out, "  %s\n", mb_printable_of(copy).text);
    }
}

static void suggest_count(mb_buffer *out, const bench_trial *trial)
{
    mb_buffer_text(out, "Many contest programs have room for only a few hundred cases. ");
    if (trial->cases_passed > 1 && trial->cases_passed < trial->cases)
        mb_buffer_printf(out, "It passed %zu, so try --count %zu.\n", trial->cases_passed,
                         trial->cases_passed);
    else
        mb_buffer_text(out, "--count sets how many a run has.\n");
}

/* If the shell did not exec the program, it reports a signal as an exit code above 128. */
static void add_crash(mb_buffer *out, const bench_trial *trial, int status)
{
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : SHELL_SIGNALLED + WTERMSIG(status);
    const mb_string cases = mb_counted(trial->cases, "case");
    const bool lacks_answers = out->size > 0;
    if (lacks_answers && (code == SHELL_CANNOT_RUN || code == SHELL_NOT_FOUND)) {
        out->size = 0;
        mb_buffer_printf(out, "The solver could not be started: sh exited with %d.\n", code);
        return;
    }
    if (code > SHELL_SIGNALLED && code < SHELL_SIGNALLED + NSIG)
        mb_buffer_printf(out, "The solver crashed on a run of %s: %s.\n", cases.text,
                         strsignal(code - SHELL_SIGNALLED));
    else
        mb_buffer_printf(out, "The solver exited with %d on a run of %s.\n", code, cases.text);
    suggest_count(out, trial);
}

static void add_wrong(mb_buffer *out, const bench_trial *trial, const fault_run *last)
{
    mb_buffer_printf(out, "The solver is wrong on a run of %s.\n",
                     mb_counted(trial->cases, "case").text);
    if (last->verdict.fault == MINEBASE_FAULT_FORMAT && trial->cases > CONTEST_CASES &&
        trial->cases > trial->cases_passed)
        suggest_count(out, trial);
}

minebase_status bench_run_trial(const bench_trial *trial, bool is_judged, mb_buffer *faults,
                                mb_error *error)
{
    trial_state state = {.faults = faults};
    child *const program = &state.program;
    MB_TRY(child_start(program, trial->argv, trial->input, trial->seconds, error));
    const minebase_status status = is_judged ? judge(&state, trial->input, error) : MINEBASE_OK;
    const bool is_wrong = faults->size > 0;
    if (is_wrong || status != MINEBASE_OK)
        program->deadline = MB_MIN(program->deadline, mb_now() + GRACE_SECONDS);
    child_finish(program);
    MB_TRY(status);

    if (!program->timed_out && program->status != 0)
        add_crash(faults, trial, program->status);
    else if (is_wrong)
        add_wrong(faults, trial, &state.run);
    else if (program->timed_out)
        mb_buffer_printf(faults, "The solver was stopped at the limit of %.0f s for a run of %s.\n",
                         trial->seconds, mb_counted(trial->cases, "case").text);
    if (faults->size > 0)
        add_last_errors(faults, program);
    if (faults->failed)
        return MB_FAIL_MEMORY(error);
    return faults->size == 0 ? MINEBASE_OK
                             : MB_FAIL(error, MINEBASE_CHECK_FAILED, "a program's run failed");
}
