/* Decides whether the target needs building and may be replaced, and publishes the new table. */
#include "generate/generate.h"

#include "generate/build.h"
#include "os/work.h"
#include "solver/corner.h"
#include "table/audit.h"
#include "table/recount.h"

enum { ROUND_CASES = 2 * 1000 * 1000 };

/* The counts that were asked for are counted again, unless the table is about to be replaced. */
static minebase_status audit_target(const mb_generation *request, mb_reader *reader, int *width,
                                    mb_error *error)
{
    const mb_shape has = reader->largest;
    const mb_shape wanted = request->largest;
    if (has.rows != wanted.rows || has.cols != wanted.cols)
        return MB_FAIL(error, MINEBASE_FILE_EXISTS, "%s is a table up to %dx%d, not %dx%d",
                       request->path, has.rows, has.cols, wanted.rows, wanted.cols);
    MB_TRY(mb_reader_check_size(reader, error));
    MB_TRY(mb_counts_width(reader, width, error));
    const minebase_effort effort = mb_counting_effort(request);
    const int recount_width = *width >= request->count_width ? request->count_width : 0;
    return mb_audit(reader, recount_width, &effort, NULL, error);
}

static minebase_status check_is_wanted_table(const mb_generation *request, mb_generated *found,
                                             mb_error *error)
{
    mb_reader reader;
    MB_TRY(mb_reader_open(&reader, request->path, error));
    *found = (mb_generated){
        .format = reader.format, .impossible = reader.impossible, .bytes = reader.size.actual};
    const minebase_status status = audit_target(request, &reader, &found->count_width, error);
    mb_reader_close(&reader);
    return status;
}

/* What was at the path when it was last inspected. It is zeroed until then. */
typedef struct {
    struct stat file;
    mb_generated table; /* its format is set if that is an intact table of this size */
} target;

/* Succeeds if the path may be written. An audit can take minutes, so an unchanged file is not
 * audited again. */
static minebase_status inspect_target(const mb_generation *request, target *seen, mb_error *error)
{
    if (seen->table.format && mb_is_unchanged(request->path, &seen->file))
        return MINEBASE_OK;
    *seen = (target){0};
    if (stat(request->path, &seen->file) != 0)
        return MINEBASE_OK;
    if (mb_check_is_file(request->path, error) != MINEBASE_OK)
        return MINEBASE_INVALID_INPUT;
    if (request->force)
        return MINEBASE_OK;
    const minebase_status status = check_is_wanted_table(request, &seen->table, error);
    return mb_blames_contents(status) ? MINEBASE_FILE_EXISTS : status;
}

static bool suffices(const target *seen, const mb_generation *request)
{
    return seen->table.format && seen->table.count_width >= request->count_width;
}

/* Another generator may have published a table before we had the lock, and anyone may put a file at
 * the path while we build. So the target is inspected again before each step. */
static minebase_status build_and_publish(const mb_generation *request, const mb_staging *staging,
                                         target *seen, mb_generated *built, mb_error *error)
{
    MB_TRY(inspect_target(request, seen, error));
    if (suffices(seen, request))
        return MINEBASE_OK;
    MB_TRY(mb_build(request, staging, built, error));
    MB_TRY(inspect_target(request, seen, error));
    return suffices(seen, request) ? mb_staging_discard(staging, error)
                                   : mb_staging_publish(staging, error);
}

minebase_status mb_stored_count_width(const char *path, int *width, mb_error *error)
{
    mb_reader reader;
    *width = 0;
    minebase_status status = mb_reader_open(&reader, path, error);
    if (status == MINEBASE_OK) {
        status = mb_counts_width(&reader, width, error);
        mb_reader_close(&reader);
    }
    const bool is_no_table = status == MINEBASE_FILE_MISSING || status == MINEBASE_NOT_A_FILE ||
                             mb_blames_contents(status);
    return is_no_table ? MINEBASE_OK : status;
}

static mb_generation with_defaults(mb_generation request)
{
    request.count_width = mb_count_width_within(request.largest, request.count_width);
    request.construct = request.construct ? request.construct : mb_construct_shape;
    request.format = request.format ? request.format : MB_NEWEST_FORMAT;
    request.round_cases = request.round_cases ? request.round_cases : ROUND_CASES;
    return request;
}

minebase_status mb_generate(const mb_generation *request, mb_generated *result, mb_error *error)
{
    if (!mb_side_is_valid(request->largest.rows) || !mb_side_is_valid(request->largest.cols))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "a table's sides must be from 1 to %d",
                       MINEBASE_MAX_SIDE);
    MB_TRY(mb_check_threads(request->threads, error));
    if (request->count_width < 0 || request->count_width > MINEBASE_MAX_COUNT_WIDTH)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the width of the counts must be from 0 to %d", MINEBASE_MAX_COUNT_WIDTH);

    mb_generation settled = with_defaults(*request);
    minebase_effort counting = mb_counting_effort(&settled);
    MB_TRY(mb_counts_divide_memory(settled.largest, settled.count_width, &counting,
                                   &settled.memory_for_boards, error));
    settled.memory_for_counts = counting.memory;
    target seen = {0};
    MB_TRY(inspect_target(&settled, &seen, error));
    minebase_status status = MINEBASE_OK;
    if (!suffices(&seen, &settled)) {
        mb_staging staging;
        MB_TRY(mb_staging_begin(&staging, request->path, error));
        status = build_and_publish(&settled, &staging, &seen, result, error);
        mb_staging_end(&staging);
    }
    if (suffices(&seen, &settled))
        *result = seen.table;
    return status;
}

static minebase_status generate_with_flags(mb_generation request, unsigned flags, mb_error *error)
{
    if (flags & ~(unsigned)(MINEBASE_FORCE | MINEBASE_KEEP_COUNTS))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "unknown flags %#x", flags);
    request.force = flags & MINEBASE_FORCE;
    int stored = 0;
    if (request.force && flags & MINEBASE_KEEP_COUNTS)
        MB_TRY(mb_stored_count_width(request.path, &stored, error));
    if (request.count_width >= 0) /* mb_generate refuses any other */
        request.count_width = MB_MAX(request.count_width, stored);
    mb_generated generated;
    return mb_generate(&request, &generated, error);
}

minebase_status minebase_generate(const char *path, int max_rows, int max_cols, int threads,
                                  unsigned flags, minebase_progress *progress, void *context,
                                  char *message, size_t size)
{
    const mb_generation request = {
        .path = path,
        .largest = {max_rows, max_cols},
        .threads = threads,
        .progress = progress,
        .context = context,
    };
    mb_error error;
    return mb_copy_message(generate_with_flags(request, flags | MINEBASE_KEEP_COUNTS, &error),
                           &error, message, size);
}

minebase_status minebase_generate_counts(const char *path, int max_rows, int max_cols, int width,
                                         unsigned flags, const minebase_effort *effort,
                                         char *message, size_t size)
{
    const minebase_effort given = effort ? *effort : (minebase_effort){0};
    const mb_generation request = {
        .path = path,
        .largest = {max_rows, max_cols},
        .threads = given.threads,
        .progress = given.progress,
        .context = given.context,
        .count_width = width,
        .memory = given.memory,
        .count_or_audit_progress = given.progress,
    };
    mb_error error;
    return mb_copy_message(generate_with_flags(request, flags, &error), &error, message, size);
}
