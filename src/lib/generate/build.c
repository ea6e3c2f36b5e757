/* The table is built in rounds. A round constructs and stores some sections, then reads them back
 * as any reader would and replays them, and only then commits. So what is played is what the stored
 * bytes decode to. Any counts follow, in the last commit. */
#include "generate/build.h"

#include "generate/writer.h"
#include "os/pipeline.h"
#include "table/recount.h"

enum { LATER_ROUNDS = 10 }; /* times as long as the first */

typedef struct {
    const mb_generation *request;
    uint64_t shapes_each; /* in a section */
    mb_writer writer;
} job;

static minebase_status construct(void *context, void *block, uint64_t unit, mb_buffer *result,
                                 mb_error *error)
{
    const job *const j = context;
    const mb_generation *const request = j->request;
    mb_section *const section = (void *)mb_buffer_extend(result, sizeof *section);
    if (!section)
        return MB_FAIL_MEMORY(error);
    const uint64_t first_shape = j->writer.verified.shapes + unit * j->shapes_each;
    mb_format_place(request->format, request->largest, mb_shape_at(request->largest, first_shape),
                    section);
    return mb_slice_section(section, request->construct, block, error);
}

static minebase_status store(void *writer, uint64_t unit, const mb_buffer *result, mb_error *error)
{
    (void)unit;
    return mb_writer_add(writer, (const void *)result->data, error);
}

static minebase_status tell_progress(const job *j, mb_error *error)
{
    const mb_generation *const request = j->request;
    if (request->progress && !request->progress(request->context, j->writer.verified.cases,
                                                mb_case_count(request->largest)))
        return MB_FAIL(error, MINEBASE_CANCELLED, "stopped before %s was finished", request->path);
    return MINEBASE_OK;
}

static minebase_status hear(void *context, minebase_status status, mb_error *error)
{
    MB_TRY(status == MINEBASE_DAMAGED ? MINEBASE_CHECK_FAILED : status);
    return tell_progress(context, error);
}

/* The number of commits shows in the file's bytes, so a round goes by cases, never by the clock.
 * The first is short, so that there is soon something to resume from. Later ones are longer,
 * because threads start cold in each and wait for each other at its end. */
static uint64_t end_of_round(const job *j)
{
    const mb_shape largest = j->request->largest;
    const uint64_t first = j->request->round_cases;
    const uint64_t cases = j->writer.verified.cases > 0 ? first * LATER_ROUNDS : first;
    mb_tally round = {.shapes = j->writer.verified.shapes};
    while (round.shapes < (uint64_t)mb_shape_count(largest) &&
           (round.cases < cases || round.shapes % j->shapes_each != 0))
        mb_tally_add(&round, mb_shape_at(largest, round.shapes), 0);
    return round.shapes;
}

static minebase_status run_round(job *j, mb_error *error)
{
    mb_writer *const writer = &j->writer;
    const uint64_t end = end_of_round(j);
    const mb_pipeline sections = {
        .units = (end - writer->verified.shapes) / j->shapes_each,
        .produce = construct,
        .producer = j,
        .consume = store,
        .consumer = writer,
        .scratch_size = (size_t)mb_shape_count(j->request->largest) * sizeof(mb_record),
        .threads = j->request->threads,
        .bytes_per_result = sizeof(mb_section),
    };
    MB_TRY(mb_pipeline_run(&sections, error));
    const mb_replay replay = {&writer->file, j->request->threads, hear, j};
    return mb_replay_run(&replay, &writer->verified, end, error);
}

static minebase_status fill(job *j, const mb_staging *staging, mb_error *error)
{
    const mb_generation *const request = j->request;
    MB_TRY(mb_writer_open(&j->writer, staging, request->format, request->largest, error));
    MB_TRY(tell_progress(j, error));
    while (j->writer.verified.shapes < (uint64_t)mb_shape_count(request->largest)) {
        MB_TRY(run_round(j, error));
        MB_TRY(mb_writer_commit(&j->writer, error));
    }
    const minebase_effort effort = mb_counting_effort(request);
    MB_TRY(mb_counts_generate(&j->writer.file, request->count_width, &effort, error));
    return mb_writer_finish(&j->writer, error);
}

minebase_status mb_build(const mb_generation *request, const mb_staging *staging,
                         mb_generated *result, mb_error *error)
{
    const mb_table_format *const format = request->format;
    const uint64_t bytes = mb_file_expected_bytes(format, request->largest, request->count_width);
    MB_TRY(mb_staging_check_space(staging, bytes, error));
    job j = {request, (uint64_t)mb_format_shapes_each(format, request->largest), {.fd = -1}};
    const minebase_status status = fill(&j, staging, error);
    *result = (mb_generated){true, format, j.writer.file.impossible, j.writer.file.size.actual,
                             request->count_width};
    mb_writer_close(&j.writer);
    if (status != MINEBASE_OK && (!j.writer.worth_keeping || status == MINEBASE_DAMAGED)) {
        mb_error ignored;
        mb_staging_discard(staging, &ignored);
    }
    return status;
}
