/* minebase count */
#include "answer/counting.h"
#include "cli/command.h"
#include "cli/count_questions.h"
#include "cli/destination.h"
#include "cli/progress.h"

typedef enum { AS_TEXT, AS_JSONL, AS_CSV, AS_SVG } count_format;
static const char *const formats[] = {"text", "jsonl", "csv", "svg", NULL};

typedef struct {
    const arguments *args;
    count_questions asked;
    minebase_effort effort;
    minebase *table; /* or NULL */
    mb_decimals wins;

    /* The questions that the table cannot answer, and where each stands among all. */
    mb_buffer unanswered;
    mb_buffer places;
    mb_decimals computed;
} count_command;

/* A table holds no counts for a click or for givens. It may be missing, unless --db names it. */
static minebase_status open_table(count_command *cmd, mb_error *error)
{
    const count_report *const report = &cmd->asked.report;
    if (cmd->args->given[OPTION_COMPUTE] || report->click || report->all_clicks || report->givens)
        return MINEBASE_OK;
    const minebase_status status = minebase_open_explained(value_table_path(cmd->args), &cmd->table,
                                                           error->message, sizeof error->message);
    return status == MINEBASE_FILE_MISSING && !cmd->args->given[OPTION_DB] ? MINEBASE_OK : status;
}

static minebase_status look_up(count_command *cmd, size_t place, mb_error *error)
{
    const mb_question *const question = &cmd->asked.report.questions[place];
    const mb_case c = question->asked;
    char wins[MINEBASE_MAX_COUNT_TEXT];
    const minebase_status status =
        cmd->table && !mb_question_click(question)
            ? minebase_lookup_count_explained(cmd->table, c.rows, c.cols, c.mines, wins,
                                              error->message, sizeof error->message)
            : MINEBASE_NOT_IN_TABLE;
    if (status != MINEBASE_NOT_IN_TABLE)
        return status == MINEBASE_OK ? mb_decimals_set(&cmd->wins, place, wins, error) : status;
    mb_buffer_add(&cmd->unanswered, question, sizeof *question);
    mb_buffer_add(&cmd->places, &place, sizeof place);
    return cmd->unanswered.failed || cmd->places.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static minebase_status compute_the_rest(count_command *cmd, mb_error *error)
{
    progress_bar bar = progress_new(cmd->args, NULL);
    const size_t *const places = (const void *)cmd->places.data;
    const mb_counting request = {
        .questions = (const void *)cmd->unanswered.data,
        .count = cmd->places.size / sizeof *places,
        .givens = cmd->asked.report.givens,
        .rule = cmd->asked.report.rule,
        .effort = {cmd->effort.threads, cmd->effort.memory, progress_update, &bar},
        .reserved = cmd->asked.report_bytes,
    };
    const minebase_status status = mb_count_checked(&request, &cmd->computed, error);
    progress_erase(&bar);
    MB_TRY(status);
    for (size_t i = 0; i < request.count; i++)
        MB_TRY(mb_decimals_set(&cmd->wins, places[i], mb_decimal_at(&cmd->computed, i), error));
    return MINEBASE_OK;
}

static minebase_status answer(count_command *cmd, count_format as, mb_buffer *out, mb_error *error)
{
    count_report *const report = &cmd->asked.report;
    MB_TRY(mb_decimals_init(&cmd->wins, report->count, error));
    for (size_t place = 0; place < report->count; place++)
        MB_TRY(look_up(cmd, place, error));
    MB_TRY(compute_the_rest(cmd, error));

    void (*const writers[])(mb_buffer *, const count_report *) = {
        [AS_TEXT] = count_write_text,
        [AS_JSONL] = count_write_jsonl,
        [AS_CSV] = count_write_csv,
        [AS_SVG] = report->all_clicks ? count_write_heat_map : count_write_plot,
    };
    report->wins = &cmd->wins;
    writers[as](out, report);
    return MINEBASE_OK;
}

/* Whatever can be refused is refused before the long part. */
static minebase_status run_count(count_command *cmd, mb_error *error)
{
    const arguments *const args = cmd->args;
    unsigned as = AS_TEXT;
    MB_TRY(value_choice(args, OPTION_FORMAT, formats, &as, error));
    MB_TRY(value_threads(args, &cmd->effort.threads, error));
    MB_TRY(value_memory(args, &cmd->effort.memory, error));
    MB_TRY(count_questions_read(&cmd->asked, args, cmd->effort, error));
    if (as == AS_SVG)
        MB_TRY(count_check_svg(&cmd->asked.report, error));
    MB_TRY(open_table(cmd, error));
    output out;
    MB_TRY(
        destination_open(args, args->given[OPTION_OUTPUT], false, cmd->asked.input, &out, error));
    return output_close(&out, answer(cmd, (count_format)as, &out.pending, error), error);
}

static minebase_status run(const arguments *args, mb_error *error)
{
    count_command cmd = {.args = args};
    const minebase_status status = run_count(&cmd, error);
    minebase_close(cmd.table);
    mb_buffer_free(&cmd.asked.questions);
    mb_buffer_free(&cmd.unanswered);
    mb_buffer_free(&cmd.places);
    mb_decimals_free(&cmd.wins);
    mb_decimals_free(&cmd.computed);
    return status;
}

const command command_count = {
    .name = "count",
    .summary = "count the layouts that one click wins, exactly",
    .usage = "[OPTIONS] (R C [M] | FILE | -)",
    .details = "Gives the winning layouts, all layouts and the chance, for a shorter side of up\n"
               "to 16. Without M it covers every mine count, and '--click all' shows every cell.\n"
               "It answers from the table if that has the count, and otherwise computes.\n"
               "Intermediate and Expert take minutes, so their counts are installed as\n"
               "classic-counts.csv, in share/doc/minebase/data.",
    .examples = "minebase count 9 9 10\n"
                "minebase count 9 9 10 --click all --first-click zero\n"
                "minebase count 8 8 --format svg -o chances.svg",
    .options = WITH(DB) | WITH(COMPUTE) | WITH(CLICK) | WITH(FIRST_CLICK) | WITH(GIVEN) |
               WITH(FORMAT) | WITH(OUTPUT) | WITH(THREADS) | WITH(MEMORY),
    .takes_operands = true,
    .report_formats = formats,
    .run = run,
};
