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
    minebase *table;  /* or NULL */
    size_t published; /* how many counts came from the published file */
    mb_decimals wins;
} count_command;

/* A table holds no counts for a click or for givens. It need not exist, unless --db names it. */
static minebase_status open_table(count_command *cmd, mb_error *error)
{
    const count_report *const report = &cmd->asked.report;
    if (cmd->args->given[OPTION_COMPUTE] || report->click || report->all_clicks || report->givens)
        return MINEBASE_OK;
    const minebase_status status = minebase_open_explained(value_table_path(cmd->args), &cmd->table,
                                                           error->message, sizeof error->message);
    return status == MINEBASE_FILE_MISSING && !cmd->args->given[OPTION_DB] ? MINEBASE_OK : status;
}

static minebase_status look_up(void *context, mb_case c, char wins[MINEBASE_MAX_COUNT_TEXT],
                               mb_error *error)
{
    count_command *const cmd = context;
    minebase_status status = MINEBASE_NOT_IN_TABLE;
    if (cmd->table)
        status = minebase_lookup_count_explained(cmd->table, c.rows, c.cols, c.mines, wins,
                                                 error->message, sizeof error->message);
    if (status != MINEBASE_NOT_IN_TABLE)
        return status;
    status = mb_look_up_published(NULL, c, wins, error);
    cmd->published += status == MINEBASE_OK;
    return status;
}

static minebase_status count_range(count_command *cmd, size_t first, size_t count,
                                   progress_bar *bar, mb_decimals *wins, mb_error *error)
{
    const count_report *const report = &cmd->asked.report;
    mb_givens scratch;
    const mb_counting request = {
        .questions = count > 0 ? &report->questions[first] : NULL,
        .count = count,
        .givens = count_givens_at(report, first, &scratch),
        .rule = report->rule,
        .effort = {cmd->effort.threads, cmd->effort.memory, progress_of_counting, bar},
        .reserved = cmd->asked.report_bytes,
    };
    return cmd->args->given[OPTION_COMPUTE]
               ? mb_count_checked(&request, wins, error)
               : mb_look_up_or_count(&request, look_up, cmd, wins, error);
}

/* Only questions with the same givens can be counted together. */
static minebase_status count_puzzles(count_command *cmd, progress_bar *bar, mb_error *error)
{
    const count_report *const report = &cmd->asked.report;
    minebase_status status = mb_decimals_init(&cmd->wins, report->count, error);
    for (size_t first = 0, end = 0; status == MINEBASE_OK && first < report->count; first = end) {
        while (end < report->count && report->puzzle_of[end] == report->puzzle_of[first])
            end++;
        mb_decimals part = {0};
        status = count_range(cmd, first, end - first, bar, &part, error);
        for (size_t i = first; status == MINEBASE_OK && i < end; i++)
            status = mb_decimals_set(&cmd->wins, i, mb_decimal_at(&part, i - first), error);
        mb_decimals_free(&part);
    }
    return status;
}

static minebase_status find_wins(count_command *cmd, mb_error *error)
{
    const count_report *const report = &cmd->asked.report;
    progress_bar bar = progress_new(cmd->args, NULL);
    const minebase_status status =
        report->puzzles ? count_puzzles(cmd, &bar, error)
                        : count_range(cmd, 0, report->count, &bar, &cmd->wins, error);
    progress_erase(&bar);
    if (status == MINEBASE_OK && cmd->published > 0)
        report_note(cmd->args,
                    "%s came from the published classic-counts.csv; --compute takes minutes.",
                    mb_counted(cmd->published, "count").text);
    return status;
}

static minebase_status answer(count_command *cmd, count_format as, mb_buffer *out, mb_error *error)
{
    count_report *const report = &cmd->asked.report;
    MB_TRY(find_wins(cmd, error));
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

/* Everything is validated, and the output opened, before the counting, which may take hours. */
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
    count_questions_free(&cmd.asked);
    mb_decimals_free(&cmd.wins);
    return status;
}

const command command_count = {
    .name = "count",
    .summary = "count the layouts that one click wins, exactly",
    .usage = "[OPTIONS] (R C [M] | FILE | -)",
    .details = "Gives the winning layouts, all layouts and the chance, for a shorter side of up\n"
               "to 16. Without M it covers every mine count, and '--click all' shows every cell.\n"
               "It computes only what it cannot look up: in the table, or for 16x16 and 16x30 in\n"
               "a built-in copy of classic-counts.csv, in share/doc/minebase/data. Anything else\n"
               "that is 16 wide takes minutes or hours, and it first says how long.",
    .examples = "minebase count 16 30 99\n"
                "minebase count 9 9 10 --click all --first-click zero\n"
                "minebase count 8 8 --format svg -o chances.svg",
    .options = WITH(DB) | WITH(COMPUTE) | WITH(CLICK) | WITH(FIRST_CLICK) | WITH(GIVEN) |
               WITH(FORMAT) | WITH(OUTPUT) | WITH(THREADS) | WITH(MEMORY),
    .takes_operands = true,
    .report_formats = formats,
    .run = run,
};
