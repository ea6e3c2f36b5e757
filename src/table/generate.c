/* Generation: each shape is constructed, verified and checksummed on any thread, and stored in
 * order by the caller's. */
#include "table/generate.h"

#include <stdio.h>
#include <unistd.h>

#include "os/pipeline.h"
#include "solver/corner.h"
#include "table/audit.h"
#include "table/header.h"
#include "table/writer.h"
#include "verify/check.h"

typedef struct {
    const mb_generation *request;
    uint64_t first_shape;
    mb_writer writer;
} job;

static minebase_status produce(void *context, void *checker, uint64_t unit, mb_buffer *result,
                               mb_error *error)
{
    const job *const j = context;
    const mb_shape shape = mb_shape_at(j->request->largest, j->first_shape + unit);
    mb_block *const block = (void *)mb_buffer_extend(result, sizeof *block + mb_block_bytes(shape));
    if (!block)
        return MB_FAIL_MEMORY(error);
    (j->request->construct ? j->request->construct : mb_construct_shape)(shape.rows, shape.cols,
                                                                         block->records);
    MB_TRY(mb_check_shape(checker, shape.rows, shape.cols, block->records, error));
    block->checksum = mb_block_checksum(shape, block->records);
    block->impossible = mb_block_impossible(shape, block->records);
    return MINEBASE_OK;
}

static minebase_status tell_progress(const job *j, mb_error *error)
{
    const mb_generation *const request = j->request;
    if (request->progress && !request->progress(request->context, j->writer.stored.cases,
                                                mb_case_count(request->largest)))
        return MB_FAIL(error, MINEBASE_CANCELLED, "stopped before %s was finished", request->path);
    return MINEBASE_OK;
}

static minebase_status consume(void *context, uint64_t unit, const mb_buffer *result,
                               mb_error *error)
{
    (void)unit;
    job *const j = context;
    MB_TRY(mb_writer_add(&j->writer, (const void *)result->data, error));
    return tell_progress(j, error);
}

static void free_checker(void *checker)
{
    mb_checker_free(checker);
}

static minebase_status fill(job *j, const mb_staging *staging, mb_error *error)
{
    const mb_shape largest = j->request->largest;
    MB_TRY(mb_writer_open(&j->writer, staging, largest, error));
    MB_TRY(tell_progress(j, error));
    j->first_shape = j->writer.stored.shapes;
    const mb_pipeline shapes = {
        .units = (uint64_t)mb_shape_count(largest) - j->first_shape,
        .produce = produce,
        .producer = j,
        .consume = consume,
        .consumer = j,
        .scratch_size = sizeof(mb_checker),
        .free_scratch = free_checker,
        .threads = j->request->threads,
        .bytes_per_thread = mb_checker_bytes(largest.rows, largest.cols),
        .bytes_per_result = mb_block_bytes(largest) * 3 / 2, /* buffers grow by halves */
    };
    MB_TRY(mb_pipeline_run(&shapes, error));
    return mb_writer_finish(&j->writer, error);
}

static minebase_status build(const mb_generation *request, const mb_staging *staging,
                             mb_generated *result, mb_error *error)
{
    MB_TRY(mb_staging_check_space(staging, mb_expected_bytes(request->largest), error));
    job j = {.request = request};
    const minebase_status status = fill(&j, staging, error);
    *result = (mb_generated){true, j.writer.stored.impossible, j.writer.file_bytes};
    mb_writer_close(&j.writer);
    if (status != MINEBASE_OK && (!j.writer.worth_keeping || status == MINEBASE_DAMAGED)) {
        mb_error ignored;
        mb_staging_discard(staging, &ignored);
    }
    return status;
}

static minebase_status check_is_wanted_table(const mb_generation *request, mb_error *error)
{
    mb_reader reader;
    MB_TRY(mb_reader_open(&reader, request->path, error));
    const mb_shape has = reader.largest;
    const mb_shape wanted = request->largest;
    const minebase_status status =
        has.rows == wanted.rows && has.cols == wanted.cols
            ? mb_audit(&reader, request->threads, NULL, error)
            : MB_FAIL(error, MINEBASE_FILE_EXISTS, "%s is a table up to %dx%d, not %dx%d",
                      request->path, has.rows, has.cols, wanted.rows, wanted.cols);
    mb_reader_close(&reader);
    return status;
}

/* Succeeds if the path may be written, or if it needs no writing: then *is_done is set. */
static minebase_status inspect_target(const mb_generation *request, bool *is_done, mb_error *error)
{
    if (access(request->path, F_OK) != 0)
        return MINEBASE_OK;
    if (mb_check_is_file(request->path, error) != MINEBASE_OK)
        return MINEBASE_INVALID_INPUT;
    if (request->force)
        return MINEBASE_OK;
    const minebase_status status = check_is_wanted_table(request, error);
    *is_done = status == MINEBASE_OK;
    return mb_blames_contents(status) ? MINEBASE_FILE_EXISTS : status;
}

/* Someone may have put a file at the path while we built, so it is inspected again. */
static minebase_status build_and_publish(const mb_generation *request, const mb_staging *staging,
                                         mb_generated *result, mb_error *error)
{
    bool is_done = false;
    MB_TRY(build(request, staging, result, error));
    MB_TRY(inspect_target(request, &is_done, error));
    return mb_staging_publish(staging, error);
}

minebase_status mb_generate(const mb_generation *request, mb_generated *result, mb_error *error)
{
    *result = (mb_generated){0};
    if (!mb_side_is_valid(request->largest.rows) || !mb_side_is_valid(request->largest.cols))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "a table's sides must be from 1 to %d",
                       MINEBASE_MAX_SIDE);
    if (request->threads < 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the number of threads cannot be negative");

    bool is_done = false;
    MB_TRY(inspect_target(request, &is_done, error));
    if (is_done)
        return MINEBASE_OK;

    mb_staging staging;
    MB_TRY(mb_staging_begin(&staging, request->path, error));
    const minebase_status status = build_and_publish(request, &staging, result, error);
    mb_staging_end(&staging);
    return status;
}

minebase_status minebase_generate(const char *path, int max_rows, int max_cols, int threads,
                                  unsigned flags, minebase_progress *progress, void *context,
                                  char *message, size_t size)
{
    const mb_generation request = {
        .path = path,
        .largest = {max_rows, max_cols},
        .threads = threads,
        .force = flags == MINEBASE_FORCE,
        .progress = progress,
        .context = context,
    };
    mb_error error;
    mb_generated generated;
    const minebase_status status =
        flags == 0 || request.force
            ? mb_generate(&request, &generated, &error)
            : MB_FAIL(&error, MINEBASE_INVALID_INPUT, "unknown flags %#x", flags);
    snprintf(message, size, "%s", status == MINEBASE_OK ? "" : error.message);
    return status;
}
