/* minebase bench */
#include <stdio.h>
#include <unistd.h>

#include "bench/report.h"
#include "cli/command.h"
#include "cli/destination.h"
#include "cli/extension.h"

enum { AS_TEXT, AS_JSON };
static const char *const formats[] = {"text", "json", NULL};

typedef void report_function(mb_buffer *out, const bench_results *results);

static minebase_status parse_plan(const arguments *args, bool wants_rows, bench_plan *plan,
                                  mb_error *error)
{
    const char *const queries = args->given[OPTION_QUERIES];
    const unsigned file = 1U << WORKLOAD_FILE;
    const unsigned built_in =
        1U << WORKLOAD_UNIFORM | 1U << WORKLOAD_HOT | 1U << WORKLOAD_SEQUENTIAL;
    *plan = (bench_plan){.table = value_table_path(args),
                         .queries = queries,
                         .seed = 1,
                         .workloads = queries ? file : built_in,
                         .paths = ALL_PATHS,
                         .has_chosen_paths = args->given[OPTION_PATH] != NULL,
                         .wants_rows = wants_rows};
    uint64_t count = queries ? BENCH_MAX_QUERIES : BENCH_DEFAULT_QUERIES;
    MB_TRY(value_number(args, OPTION_COUNT, args->given[OPTION_SOLVER] ? 2 : 1, BENCH_MAX_QUERIES,
                        &count, error));
    plan->count = (size_t)count;
    MB_TRY(value_number(args, OPTION_SEED, 0, UINT64_MAX, &plan->seed, error));
    MB_TRY(value_choices(args, OPTION_WORKLOAD, bench_workload_names, &plan->workloads, error));
    if (queries ? plan->workloads != file : plan->workloads & file)
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "--queries FILE and the workload 'file' need each other, and take no other workload");
    MB_TRY(value_choices(args, OPTION_PATH, bench_path_names, &plan->paths, error));
    if (!wants_rows) {
        plan->workloads = queries ? file : 1U << WORKLOAD_UNIFORM;
        plan->paths = VERDICT_PATHS;
    }
    return value_threads(args, &plan->threads, error);
}

static minebase_status parse_solver(const arguments *args, mb_path *program, bench_plan *plan,
                                    mb_error *error)
{
    MB_TRY(options_exclude(args, OPTION_SOLVER,
                           WITH(ALL) | WITH(WORKLOAD) | WITH(PATH) | WITH(THREADS),
                           "times only that program and 'minebase lookup'", error));
    plan->solver = args->given[OPTION_SOLVER];
    if (plan->solver[0] == '\0')
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "--solver needs a command");
    plan->solver_count = args->given[OPTION_COUNT] ? plan->count : 0;
    if (plan->queries) /* a run draws from all of the file */
        plan->count = BENCH_MAX_QUERIES;
    plan->paths = 1 << PATH_TABLE | 1 << PATH_CONSTRUCT; /* so that generating is timed */
    plan->program = program->text;
    return value_program(args, program, error);
}

/* `chart` may be NULL. */
static minebase_status measure(const bench_plan *plan, report_function *report, mb_buffer *chart,
                               bench_results *results, mb_error *error)
{
    MB_TRY(bench_run(plan, results, error));
    if (chart)
        (plan->solver ? bench_plot_solver : bench_report_plot)(chart, results);
    mb_buffer text = {0};
    report(&text, results);
    return output_print(&text, error);
}

static minebase_status check_chart(const char *path, const output *chart, mb_error *error)
{
    if (chart->fd == STDOUT_FILENO)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the report goes to standard output, so --plot needs a file of its own");
    const char *named = NULL;
    return extension_format_among(path, (const char *const[]){"svg", NULL}, &named, error);
}

static minebase_status run_bench(const arguments *args, bench_results *results, mb_error *error)
{
    const char *const plot = args->given[OPTION_PLOT];
    const bool has_solver = args->given[OPTION_SOLVER];
    unsigned as = AS_TEXT;
    MB_TRY(value_choice(args, OPTION_FORMAT, formats, &as, error));
    const bool is_detailed =
        args->given[OPTION_ALL] || args->given[OPTION_PATH] || args->given[OPTION_WORKLOAD];
    report_function *const report = as == AS_JSON ? bench_report_json
                                    : has_solver  ? bench_conclude_solver
                                    : is_detailed ? bench_report_text
                                                  : bench_conclude;
    bench_plan plan;
    mb_path program;
    MB_TRY(parse_plan(args, !has_solver && (plot || report != bench_conclude), &plan, error));
    if (has_solver)
        MB_TRY(parse_solver(args, &program, &plan, error));
    if (!plot)
        return measure(&plan, report, NULL, results, error);
    output chart;
    MB_TRY(destination_open(args, plot, false, plan.queries, &chart, error));
    minebase_status status = check_chart(plot, &chart, error);
    if (status == MINEBASE_OK)
        status = measure(&plan, report, &chart.pending, results, error);
    return output_close(&chart, status, error);
}

static minebase_status run(const arguments *args, mb_error *error)
{
    bench_results results = {0};
    mb_buffer *const faults = &results.solver.faults;
    minebase_status status = run_bench(args, &results, error);
    if (status == MINEBASE_CHECK_FAILED && faults->size > 0) {
        fwrite(faults->data, 1, faults->size, stderr);
        *args->exit_code = EXIT_CHECK_SAID_NO;
        status = MINEBASE_OK;
    }
    mb_buffer_free(faults);
    return status;
}

const command command_bench = {
    .name = "bench",
    .summary = "time the table against our solver, or yours",
    .usage = "[OPTIONS]",
    .details = "Times the table and its rivals on the same queries (1,000,000 by default), and\n"
               "gives the verdict. --all, --workload and --path add the tables of timings.\n"
               "Workloads: uniform, hot, sequential, file. Paths: construct, construct_verify,\n"
               "construct_batch, table, table_batch, table_cold, sql_view, sqlite_row_per_case,\n"
               "flat_array.\n"
               "--solver first judges your program, and sizes its runs unless --count does.\n"
               "It stops a run after 10 s, plus four times what the shorter runs predict.",
    .examples = "minebase bench --plot bench.svg\n"
                "minebase bench --solver 'python3 mine.py' --plot mine.svg\n"
                "minebase bench --workload hot --path construct,table --format json",
    .options = WITH(DB) | WITH(COUNT) | WITH(SEED) | WITH(SOLVER) | WITH(QUERIES) | WITH(ALL) |
               WITH(WORKLOAD) | WITH(PATH) | WITH(THREADS) | WITH(FORMAT) | WITH(PLOT),
    .report_formats = formats,
    .run = run,
};
