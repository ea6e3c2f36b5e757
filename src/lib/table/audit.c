/* The audit: the file's structure first, then a replay of every shape, then the counts. */
#include "table/audit.h"

#include <inttypes.h>

#include "table/recount.h"
#include "table/replay.h"
#include "table/schema.h"

typedef struct {
    const mb_reader *reader;
    const minebase_effort *effort;
    const mb_audit_listener *listener;
    mb_tally tally;
    bool damaged;
    mb_error first_fault;
    mb_error last_fault;
} audit;

/* Takes the status of one check. With a listener, damage is reported and the audit goes on. */
static minebase_status report(void *context, minebase_status status, mb_error *error)
{
    audit *const a = context;
    if (status != MINEBASE_DAMAGED || !a->listener)
        return status;
    if (!a->damaged)
        a->first_fault = *error;
    a->damaged = true;
    /* Every shape of a bad section meets the same fault. */
    if (strcmp(error->message, a->last_fault.message) != 0)
        a->listener->fault(a->listener->context, error->message);
    a->last_fault = *error;
    return MINEBASE_OK;
}

static minebase_status on_shape_replayed(void *context, minebase_status status, mb_error *error)
{
    audit *const a = context;
    const minebase_effort *const effort = a->effort;
    if (effort->progress &&
        !effort->progress(effort->context, a->tally.cases, mb_case_count(a->reader->largest)))
        return MB_FAIL(error, MINEBASE_CANCELLED, "stopped before %s was checked",
                       a->reader->db.path);
    if (status == MINEBASE_CHECK_FAILED)
        status = mb_database_damaged(&a->reader->db, error, "%s", error->message);
    return report(a, status, error);
}

static minebase_status check_impossible_count(const mb_reader *reader, uint32_t counted,
                                              mb_error *error)
{
    if (counted == reader->impossible)
        return MINEBASE_OK;
    return mb_database_damaged(&reader->db, error,
                               "table extent counts %" PRIu32 " impossible cases, not %" PRIu32,
                               reader->impossible, counted);
}

static minebase_status audit_counts(audit *a, mb_reader *reader, int recount_width, mb_error *error)
{
    int width = 0;
    const minebase_status status = mb_counts_width(reader, &width, error);
    if (status != MINEBASE_OK)
        return report(a, status, error);
    MB_TRY(report(a, mb_counts_check_rows(reader, width, error), error));

    bool all_readable = true;
    for (int i = 0; i < mb_shape_count(reader->largest); i++) {
        const mb_shape shape = mb_shape_at(reader->largest, (uint64_t)i);
        if (!mb_shape_has_counts(shape, width))
            continue;
        const minebase_status checked = mb_counts_check(reader, shape, error);
        all_readable &= checked == MINEBASE_OK;
        MB_TRY(report(a, checked, error));
    }
    if (!all_readable)
        return MINEBASE_OK;
    return mb_counts_compare(reader, MB_MIN(width, recount_width), a->effort, report, a, error);
}

minebase_status mb_audit(mb_reader *reader, int recount_width, const minebase_effort *effort,
                         const mb_audit_listener *listener, mb_error *error)
{
    minebase_effort counting = *effort;
    audit a = {.reader = reader, .effort = &counting, .listener = listener};
    mb_replay replay = {reader, effort->threads, .on_checked = on_shape_replayed, .context = &a};
    int width = 0;
    const minebase_status status = mb_counts_width(reader, &width, error);
    MB_TRY(status == MINEBASE_DAMAGED ? MINEBASE_OK : status); /* audit_counts reports damage */
    MB_TRY(mb_counts_divide_memory(reader->largest, MB_MIN(width, recount_width), &counting,
                                   &replay.memory, error));
    int64_t sections = 0;
    MB_TRY(report(&a, mb_reader_check_size(reader, error), error));
    MB_TRY(report(&a, mb_database_check(&reader->db, error), error));
    MB_TRY(report(&a, mb_schema_check(&reader->db, reader->format, reader->largest, error), error));
    MB_TRY(report(&a, mb_reader_count_sections(reader, &sections, error), error));
    MB_TRY(mb_replay_run(&replay, &a.tally, (uint64_t)mb_shape_count(reader->largest), error));
    if (!a.damaged)
        MB_TRY(report(&a, check_impossible_count(reader, a.tally.impossible, error), error));
    MB_TRY(audit_counts(&a, reader, recount_width, error));
    if (!a.damaged)
        return MINEBASE_OK;
    *error = a.first_fault;
    return MINEBASE_DAMAGED;
}

minebase_status minebase_verify(const char *path, const minebase_effort *effort, char *message,
                                size_t size)
{
    const minebase_effort given = effort ? *effort : (minebase_effort){0};
    mb_error error;
    mb_reader reader;
    minebase_status status = mb_reader_open(&reader, path, &error);
    if (status == MINEBASE_OK) {
        status = mb_audit(&reader, MINEBASE_MAX_COUNT_WIDTH, &given, NULL, &error);
        mb_reader_close(&reader);
    }
    return mb_copy_message(status, &error, message, size);
}
