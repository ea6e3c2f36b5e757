/* The audit: the file's structure first, then every shape on the pipeline. */
#include "table/audit.h"

#include <inttypes.h>

#include "os/pipeline.h"
#include "table/schema.h"
#include "verify/check.h"

typedef struct {
    mb_reader *reader;
    const mb_audit_listener *listener;
    mb_tally seen;
    bool damaged;
    mb_error first_fault;
} audit;

typedef struct {
    mb_checker checker;
    mb_record records[MB_MAX_CELLS];
} workspace;

typedef struct {
    minebase_status status;
    uint32_t impossible;
    mb_error error;
} finding;

/* Takes the status of one check. Damage ends the audit only if nobody listens for more. */
static minebase_status note(audit *a, minebase_status status, const mb_error *error)
{
    if (status != MINEBASE_DAMAGED || !a->listener)
        return status;
    if (!a->damaged)
        a->first_fault = *error;
    a->damaged = true;
    a->listener->fault(a->listener->context, error->message);
    return MINEBASE_OK;
}

static minebase_status audit_shape(mb_reader *reader, workspace *work, mb_shape shape,
                                   finding *found)
{
    mb_error *const error = &found->error;
    MB_TRY(mb_reader_read(reader, shape, work->records, error));
    found->impossible = mb_block_impossible(shape, work->records);
    const minebase_status status =
        mb_check_shape(&work->checker, shape.rows, shape.cols, work->records, error);
    if (status == MINEBASE_CHECK_FAILED)
        return mb_database_damaged(&reader->db, error, "%s", error->message);
    return status;
}

static minebase_status produce(void *context, void *scratch, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const audit *const a = context;
    finding *const found = (void *)mb_buffer_extend(result, sizeof *found);
    if (!found)
        return MB_FAIL_MEMORY(error);
    found->impossible = 0;
    found->status = audit_shape(a->reader, scratch, mb_shape_at(a->reader->largest, unit), found);
    return MINEBASE_OK;
}

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    audit *const a = context;
    const finding *const found = (const void *)result->data;
    mb_tally_add(&a->seen, mb_shape_at(a->reader->largest, unit), found->impossible);
    if (a->listener)
        a->listener->progress(a->listener->context, a->seen.cases);
    if (found->status != MINEBASE_OK)
        *error = found->error;
    return note(a, found->status, error);
}

static void free_workspace(void *scratch)
{
    mb_checker_free(&((workspace *)scratch)->checker);
}

static minebase_status check_no_extra_shapes(const mb_reader *reader, mb_error *error)
{
    int64_t count = 0;
    MB_TRY(mb_database_integers(&reader->db, "SELECT count(*) FROM shapes", &count, 1, error));
    if (count > mb_shape_count(reader->largest))
        return mb_database_damaged(&reader->db, error, "table shapes has %" PRId64 " rows, not %d",
                                   count, mb_shape_count(reader->largest));
    return MINEBASE_OK;
}

static minebase_status check_impossible_count(const mb_reader *reader, uint32_t seen,
                                              mb_error *error)
{
    if (seen == reader->impossible)
        return MINEBASE_OK;
    return mb_database_damaged(&reader->db, error,
                               "table extent counts %" PRIu32 " impossible cases, not %" PRIu32,
                               reader->impossible, seen);
}

minebase_status mb_audit(mb_reader *reader, int threads, const mb_audit_listener *listener,
                         mb_error *error)
{
    audit a = {.reader = reader, .listener = listener};
    const mb_pipeline shapes = {
        .units = (uint64_t)mb_shape_count(reader->largest),
        .produce = produce,
        .producer = &a,
        .consume = consume,
        .consumer = &a,
        .scratch_size = sizeof(workspace),
        .free_scratch = free_workspace,
        .threads = threads,
        .bytes_per_thread = mb_checker_bytes(reader->largest.rows, reader->largest.cols),
        .bytes_per_result = sizeof(finding),
    };
    MB_TRY(note(&a, mb_reader_check_size(reader, error), error));
    MB_TRY(note(&a, mb_database_check(&reader->db, error), error));
    MB_TRY(note(&a, mb_schema_check(&reader->db, reader->largest, error), error));
    MB_TRY(note(&a, check_no_extra_shapes(reader, error), error));
    MB_TRY(mb_pipeline_run(&shapes, error));
    if (!a.damaged)
        MB_TRY(note(&a, check_impossible_count(reader, a.seen.impossible, error), error));
    if (!a.damaged)
        return MINEBASE_OK;
    *error = a.first_fault;
    return MINEBASE_DAMAGED;
}
