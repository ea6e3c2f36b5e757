/* minebase verify */
#include "base/words.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "os/output.h"
#include "table/audit.h"

typedef struct {
    output out;
    minebase_status written; /* the first failure to write, if any */
    mb_error write_error;
    progress_bar bar;
    uint64_t cases;
    uint64_t faults;
} findings;

static void show_fault(void *context, const char *message)
{
    findings *const found = context;
    found->faults++;
    progress_erase(&found->bar);
    if (found->written == MINEBASE_OK) {
        mb_buffer_printf(&found->out.pending, "%s\n", message);
        found->written = output_flush(&found->out, &found->write_error);
    }
}

static void show_progress(void *context, uint64_t done)
{
    findings *const found = context;
    progress_update(&found->bar, done, found->cases);
}

static minebase_status audit(findings *found, const char *path, int threads, mb_error *error)
{
    mb_reader table;
    minebase_status status = mb_reader_open(&table, path, error);
    if (status == MINEBASE_DAMAGED)
        show_fault(found, error->message);
    MB_TRY(status);

    found->cases = mb_case_count(table.largest);
    const mb_audit_listener listener = {show_fault, show_progress, found};
    status = mb_audit(&table, threads, &listener, error);
    progress_erase(&found->bar);
    if (status == MINEBASE_OK)
        mb_buffer_printf(&found->out.pending, "%s is intact: %s played, %s Impossible proved\n",
                         mb_printable_of(path).text,
                         mb_counted(found->cases - table.impossible, "board").text,
                         mb_grouped(table.impossible).text);
    mb_reader_close(&table);
    return status;
}

static minebase_status run(const arguments *args, int *exit_code, mb_error *error)
{
    int threads = 0;
    findings found = {.bar = progress_new(args, "cases")};
    MB_TRY(value_threads(args, &threads, error));
    MB_TRY(output_open(&found.out, NULL, error));
    minebase_status status = audit(&found, value_table_path(args), threads, error);
    if (status == MINEBASE_DAMAGED) {
        report_note(args, "The table is damaged: %s found.",
                    mb_counted(found.faults, "fault").text);
        if (!args->given[OPTION_QUIET])
            report_advice(args, status);
        *exit_code = EXIT_CHECK_SAID_NO;
        status = found.written;
        *error = found.write_error;
    }
    return output_close(&found.out, status, error);
}

const command command_verify = {
    .name = "verify",
    .summary = "audit a table: every checksum, board and Impossible",
    .usage = "[OPTIONS]",
    .details = "Checks the file, its schema and its checksums, plays every board and proves\n"
               "every Impossible, without the solver. It lists what is wrong, and then exits 1.",
    .examples = "minebase verify\n"
                "minebase verify --db minebase.db --threads 1",
    .options = WITH(DB) | WITH(THREADS),
    .run = run,
};
