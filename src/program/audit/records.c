/* Audits one file of records. Threads read ahead past the right records. A wrong one is left to the
 * main reader, which knows its line number. */
#include <unistd.h>

#include "audit/audit.h"
#include "os/work.h"
#include "queries/read_ahead.h"

typedef struct {
    dataset_audit *audit;
    const record_rules *rules;
    query_reader reader;
    bool is_dataset; /* it is in a folder, or some row has had a label */
    read_ahead ahead;
} file_audit;

static bool is_right(void *context, read_slice *slice)
{
    const file_audit *const f = context;
    mb_error ignored;
    return labels_check(&f->audit->checkers[slice->thread], &slice->reader, f->rules, &ignored) ==
           MINEBASE_OK;
}

static minebase_status report_progress(void *context, MB_UNUSED mb_error *error)
{
    const file_audit *const f = context;
    const dataset_audit *const audit = f->audit;
    const off_t offset = lseek(f->reader.in.fd, 0, SEEK_CUR);
    if (offset > 0 && audit->bytes_done + (uint64_t)offset <= audit->bytes)
        audit->effort.progress(audit->effort.context, audit->bytes_done + (uint64_t)offset,
                               audit->bytes);
    return MINEBASE_OK;
}

static bool is_in_folder(const file_audit *f)
{
    return f->rules->kind != RECORDS_OF_ANY_KIND;
}

/* A lone file may be CSV or JSONL in any encoding. A file in a folder must be JSONL in UTF-8, since
 * loaders expect that. */
static minebase_status check_row(file_audit *f, mb_error *error)
{
    query_reader *const reader = &f->reader;
    const bool is_bad = reader->kind == ROW_BAD || reader->kind == ROW_REFUSED;
    const bool is_json = reader->syntax == QUERIES_JSONL && !reader->in.encoding;
    if (is_in_folder(f) && !is_bad && (reader->kind != ROW_CASE || !is_json))
        return MB_FAIL(error, MINEBASE_DAMAGED, "the line is no JSON record in UTF-8");
    if (!is_bad && reader->kind != ROW_CASE)
        return MINEBASE_OK;
    f->is_dataset |= labels_are_present(reader);
    if (!f->is_dataset)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s; verify takes the JSONL or CSV of a dataset",
                       is_bad ? error->message : "there is no label to check");
    return is_bad ? MINEBASE_DAMAGED : labels_check(f->audit->checkers, reader, f->rules, error);
}

static minebase_status check_rows(file_audit *f, mb_error *error)
{
    query_reader *const reader = &f->reader;
    for (;;) {
        MB_TRY(query_reader_next_row(reader, error));
        if (reader->kind == ROW_END)
            return MINEBASE_OK;
        const minebase_status status =
            input_locate(&reader->in, reader->line, check_row(f, error), error);
        MB_TRY(audit_report(f->audit, status, error));
        if (reader->kind == ROW_CASE && status == MINEBASE_OK)
            MB_TRY(read_ahead_run(&f->ahead, error));
    }
}

/* Turns the way that reading ended into a result. A file that cannot be read on is a fault only if
 * it is known to be a dataset; otherwise it is bad input. */
static minebase_status conclude(const file_audit *f, minebase_status status, mb_error *error)
{
    if (f->is_dataset)
        return status == MINEBASE_INVALID_INPUT ? audit_report(f->audit, MINEBASE_DAMAGED, error)
                                                : status;
    MB_TRY(status);
    if (f->reader.title_lines > 0)
        return row_fail_for_title(&f->reader, error);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s holds no records", f->reader.in.name);
}

minebase_status audit_records(dataset_audit *audit, const char *path, const record_rules *rules,
                              file_summary *summary, mb_error *error)
{
    file_audit f = {.audit = audit,
                    .rules = rules,
                    .ahead = {.reader = &f.reader,
                              .threads = audit->effort.threads,
                              .memory = mb_pipeline_bytes(audit->effort.memory),
                              .accept = is_right,
                              .context = &f}};
    input *const in = &f.reader.in;
    f.is_dataset = is_in_folder(&f);
    *summary = (file_summary){0};
    minebase_status status = query_reader_open(&f.reader, path, error);
    if (status == MINEBASE_OK) {
        f.reader.takes_puzzles = true;
        in->uses_large_reads = true;
        in->before_read = report_progress;
        in->context = &f;
        status = check_rows(&f, error);
        *summary = (file_summary){status == MINEBASE_OK, f.reader.cases, in->gzip != NULL,
                                  in->gzip ? gunzip_crc(in->gzip) : 0};
        status = conclude(&f, status, error);
    }
    audit->records += summary->records;
    audit->files++;
    read_ahead_free(&f.ahead);
    query_reader_close(&f.reader);
    return status;
}
