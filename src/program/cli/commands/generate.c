/* minebase generate */
#include "generate/generate.h"

#include <inttypes.h>

#include "base/humanize.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "cli/progress.h"
#include "os/clock.h"
#include "table/counts.h"

enum { MANY_CASES = 8 * 1000 * 1000 };

typedef struct {
    const arguments *args;
    const mb_generation *request;
    progress_bar bar;
    bool started;
} reporter;

static bool report_generation(void *context, uint64_t done, uint64_t total)
{
    reporter *const r = context;
    if (!r->started) {
        r->started = true;
        const uint64_t bytes =
            mb_file_expected_bytes(MB_NEWEST_FORMAT, r->request->largest, r->request->count_width);
        if (total >= MANY_CASES)
            report_note(r->args, "Generating %s cases; expect a file of about %s.",
                        mb_grouped(total).text, mb_bytes(bytes).text);
        if (done > 0)
            report_note(r->args, "Resuming: %s of %s cases are already stored.",
                        mb_grouped(done).text, mb_grouped(total).text);
    }
    progress_update(&r->bar, done, total);
    return !interrupt_is_pending();
}

static bool report_count_or_audit(void *context, uint64_t done, uint64_t total)
{
    reporter *const r = context;
    progress_of_counting(&r->bar, done, total);
    return !interrupt_is_pending();
}

/* The bytes that the boards of all the cases would take as text. */
static uint64_t text_bytes(mb_shape largest)
{
    uint64_t bytes = 0;
    for (uint64_t rows = 1; rows <= (uint64_t)largest.rows; rows++)
        for (uint64_t cols = 1; cols <= (uint64_t)largest.cols; cols++)
            bytes += rows * cols * rows * (cols + 1);
    return bytes;
}

static void note_already_there(const arguments *args, const mb_generation *request,
                               const mb_generated *table)
{
    report_note(args, "%s is already an intact table up to %dx%d; --force rebuilds it.",
                request->path, request->largest.rows, request->largest.cols);
    if (table->format == MB_NEWEST_FORMAT)
        return;
    const uint64_t bytes = MB_NEWEST_FORMAT->expected_bytes(request->largest);
    if (bytes < table->bytes)
        report_note(args,
                    "It is in format %" PRIu32 ". --force would make it smaller: under %s, not %s.",
                    table->format->version, mb_bytes(bytes).text, mb_bytes(table->bytes).text);
    else
        report_note(args,
                    "It is in format %" PRIu32 ". --force would use format %" PRIu32
                    ", which makes larger tables smaller.",
                    table->format->version, MB_NEWEST_FORMAT->version);
}

static void summarise(const arguments *args, const mb_generation *request,
                      const mb_generated *table, double seconds)
{
    const uint64_t cases = mb_case_count(request->largest);
    const uint64_t text = text_bytes(request->largest);
    const double ratio = (double)text / (double)table->bytes;
    report_note(args, "Generated %s up to %dx%d in %.3f seconds, every answer verified.",
                request->path, request->largest.rows, request->largest.cols, seconds);
    report_note(args, "%s: %s solvable, %s impossible.", mb_counted(cases, "case").text,
                mb_grouped(cases - table->impossible).text, mb_grouped(table->impossible).text);
    if (table->count_width > 0)
        report_note(args, "Size %s, with the counts of %s whose shorter side is at most %d.",
                    mb_bytes(table->bytes).text,
                    mb_counted(mb_counted_cases(request->largest, table->count_width), "case").text,
                    table->count_width);
    else
        report_note(args, "Size %s, against %s as text: compression ratio %.*f.",
                    mb_bytes(table->bytes).text, mb_bytes(text).text, ratio < 10 ? 3 : 0, ratio);
}

static minebase_status choose_count_width(const arguments *args, mb_generation *request,
                                          mb_error *error)
{
    uint64_t width = 0;
    MB_TRY(value_number(args, OPTION_COUNTS, 0, MINEBASE_MAX_COUNT_WIDTH, &width, error));
    request->count_width = (int)width;
    if (!request->force || args->given[OPTION_COUNTS])
        return MINEBASE_OK;
    MB_TRY(mb_stored_count_width(request->path, &request->count_width, error));
    request->count_width = mb_count_width_within(request->largest, request->count_width);
    if (request->count_width > 0)
        report_note(args,
                    "The table has counts, so this is --counts %d; --counts 0 would drop them.",
                    request->count_width);
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    mb_generation request = {
        .path = value_table_path(args),
        .largest = {MB_CONTEST_SIDE, MB_CONTEST_SIDE},
        .force = args->given[OPTION_FORCE] != NULL,
        .progress = report_generation,
        .count_or_audit_progress = report_count_or_audit,
    };
    reporter r = {args, &request, progress_new(args, "cases"), false};
    request.context = &r;
    MB_TRY(value_shape(args, OPTION_MAX, &request.largest, error));
    MB_TRY(value_threads(args, &request.threads, error));
    MB_TRY(value_memory(args, &request.memory, error));
    MB_TRY(choose_count_width(args, &request, error));

    interrupt_defer();
    const double start = mb_now();
    mb_generated generated;
    const minebase_status status = mb_generate(&request, &generated, error);
    progress_erase(&r.bar);
    MB_TRY(status);
    if (generated.built)
        summarise(args, &request, &generated, mb_now() - start);
    else
        note_already_there(args, &request, &generated);
    return MINEBASE_OK;
}

const command command_generate = {
    .name = "generate",
    .heading = "Keep a table",
    .summary = "build the table, verifying every answer",
    .usage = "[OPTIONS]",
    .details = "Solves every case up to a size, plays each board, proves each Impossible, and\n"
               "stores the answers. If it is interrupted, the same command resumes.",
    .examples = "minebase generate\n"
                "minebase generate --max 16x30 --db expert.db\n"
                "minebase generate --max 30 --counts 9 --db counted.db",
    .options = WITH(DB) | WITH(MAX) | WITH(COUNTS) | WITH(MEMORY) | WITH(THREADS) | WITH(FORCE),
    .run = run,
};
