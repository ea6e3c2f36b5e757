/* minebase verify */
#include "audit/audit.h"
#include "base/humanize.h"
#include "cli/command.h"
#include "cli/progress.h"
#include "io/output.h"
#include "table/audit.h"
#include "table/counts.h"

typedef struct {
    output out;
    minebase_status write_status; /* the first failure to write, if any */
    mb_error write_error;
    progress_bar bar;
    uint64_t faults;
} findings;

static void show_fault(void *context, const char *message)
{
    findings *const found = context;
    found->faults++;
    progress_erase(&found->bar);
    if (found->write_status == MINEBASE_OK) {
        mb_buffer_printf(&found->out.pending, "%s\n", message);
        found->write_status = output_flush(&found->out, &found->write_error);
    }
}

static minebase_status describe_intact(mb_buffer *out, mb_reader *table, mb_error *error)
{
    int width = 0;
    MB_TRY(mb_counts_width(table, &width, error));
    mb_buffer_printf(out, "%s is intact: %s played, %s Impossible proved",
                     mb_printable_of(table->db.path).text,
                     mb_counted(mb_case_count(table->largest) - table->impossible, "board").text,
                     mb_grouped(table->impossible).text);
    if (width > 0)
        mb_buffer_printf(out, ", %s recounted",
                         mb_counted(mb_counted_cases(table->largest, width), "case").text);
    mb_buffer_text(out, "\n");
    return MINEBASE_OK;
}

static minebase_status audit_table(findings *found, const char *path, const minebase_effort *effort,
                                   mb_error *error)
{
    mb_reader table;
    minebase_status status = mb_reader_open(&table, path, error);
    if (status == MINEBASE_DAMAGED)
        show_fault(found, error->message);
    MB_TRY(status);

    const mb_audit_listener listener = {show_fault, found};
    status = mb_audit(&table, MINEBASE_MAX_COUNT_WIDTH, effort, &listener, error);
    progress_erase(&found->bar);
    if (status == MINEBASE_OK)
        status = describe_intact(&found->out.pending, &table, error);
    mb_reader_close(&table);
    return status;
}

static minebase_status audit_items(findings *found, const char *path, const minebase_effort *effort,
                                   mb_error *error)
{
    dataset_audit audit = {.effort = *effort, .listener = {show_fault, found}};
    audit.effort.progress = progress_update;
    const minebase_status status = audit_dataset(&audit, path, error);
    progress_erase(&found->bar);
    MB_TRY(status);
    mb_buffer_printf(&found->out.pending, "%s is intact: %s in %s, every label checked\n",
                     mb_printable_of(input_name(path)).text, mb_counted(audit.records, "item").text,
                     mb_counted(audit.files, "file").text);
    return MINEBASE_OK;
}

static void note_faults(const arguments *args, uint64_t faults)
{
    const mb_string counted = mb_counted(faults, "fault");
    if (args->count > 0) {
        report_note(args, "The dataset is damaged: %s found%s.", counted.text,
                    faults < AUDIT_MAX_FAULTS ? "" : ", and there the audit stopped");
    } else if (!args->given[OPTION_QUIET]) {
        report_note(args, "The table is damaged: %s found.", counted.text);
        report_advice(args, MINEBASE_DAMAGED);
    }
}

static minebase_status run(const arguments *args, mb_error *error)
{
    if (args->count > (args->given[OPTION_DB] ? 0 : 1))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "verify takes one thing at a time: a dataset, or a table with --db");
    findings found = {.bar = progress_new(args, args->count > 0 ? NULL : "cases")};
    minebase_effort effort = {.progress = progress_of_counting, .context = &found.bar};
    MB_TRY(value_threads(args, &effort.threads, error));
    MB_TRY(value_memory(args, &effort.memory, error));
    MB_TRY(output_open(&found.out, NULL, error));
    minebase_status status = args->count > 0
                                 ? audit_items(&found, args->operands[0], &effort, error)
                                 : audit_table(&found, value_table_path(args), &effort, error);
    if (status == MINEBASE_DAMAGED) {
        note_faults(args, found.faults);
        *args->exit_code = EXIT_CHECK_SAID_NO;
        status = found.write_status;
        *error = found.write_error;
    }
    return output_close(&found.out, status, error);
}

const command command_verify = {
    .name = "verify",
    .summary = "audit a table or a dataset: every checksum, board and label",
    .usage = "[OPTIONS] [FOLDER | FILE | -]",
    .details = "Without an operand, it checks the table's schema and checksums, plays every\n"
               "board, proves every Impossible, and recounts any counts. Given a dataset, it\n"
               "works out every label again, and in a folder checks the files and the splits.\n"
               "It lists what is wrong, and then exits 1.",
    .examples = "minebase verify --db minebase.db --threads 1\n"
                "minebase sample --count 99 --wrong 0.5 | minebase verify -",
    .takes_operands = true,
    .options = WITH(DB) | WITH(THREADS) | WITH(MEMORY),
    .run = run,
};
