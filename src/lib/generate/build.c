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
    uint64_t section_shapes;
    mb_writer writer;
} builder;

static minebase_status construct(void *context, void *block, uint64_t unit, mb_buffer *result,
                                 mb_error *error)
{
    const builder *const b = context;
    const mb_generation *const request = b->request;
    mb_section *const section = (void *)mb_buffer_extend(result, sizeof *section);
    if (!section)
        return MB_FAIL_MEMORY(error);
    const uint64_t first_shape = b->writer.verified.shapes + unit * b->section_shapes;
    mb_format_place(request->format, request->largest, mb_shape_at(request->largest, first_shape),
                    section);
    return mb_slice_section(section, request->construct, block, error);
}

static minebase_status store(void *context, MB_UNUSED uint64_t unit, const mb_buffer *result,
                             mb_error *error)
{
    const mb_writer *const writer = context;
    const mb_section *const section = (const void *)result->data;
    return writer->file.format->store(&writer->file.db, writer->inserts, section, error);
}

static minebase_status report_progress(const builder *b, mb_error *error)
{
    const mb_generation *const request = b->request;
    if (request->progress && !request->progress(request->context, b->writer.verified.cases,
                                                mb_case_count(request->largest)))
        return MB_FAIL(error, MINEBASE_CANCELLED, "stopped before %s was finished", request->path);
    return MINEBASE_OK;
}

/* We have only just written these bytes, so damage in them is a failed check of our own work. */
static minebase_status on_shape_replayed(void *context, minebase_status status, mb_error *error)
{
    MB_TRY(status == MINEBASE_DAMAGED ? MINEBASE_CHECK_FAILED : status);
    return report_progress(context, error);
}

/* A round ends after a number of cases and never after a time, because the number of commits shows
 * in the file's bytes. The first is short, so that there is soon a checkpoint to resume from. Later
 * ones are longer, because threads start cold in each and wait for each other at its end. */
static uint64_t end_of_round(const builder *b)
{
    const mb_shape largest = b->request->largest;
    const uint64_t first = b->request->round_cases;
    const uint64_t cases = b->writer.verified.cases > 0 ? first * LATER_ROUNDS : first;
    mb_tally round = {.shapes = b->writer.verified.shapes};
    while (round.shapes < (uint64_t)mb_shape_count(largest) &&
           (round.cases < cases || round.shapes % b->section_shapes != 0))
        mb_tally_add(&round, mb_shape_at(largest, round.shapes), 0);
    return round.shapes;
}

static minebase_status run_round(builder *b, mb_error *error)
{
    mb_writer *const writer = &b->writer;
    const uint64_t end = end_of_round(b);
    const mb_pipeline sections = {
        .units = (end - writer->verified.shapes) / b->section_shapes,
        .produce = construct,
        .producer = b,
        .consume = store,
        .consumer = writer,
        .scratch_size = (size_t)mb_cell_count(b->request->largest) * sizeof(mb_entry),
        .threads = b->request->threads,
        .memory = b->request->memory_for_boards,
        .bytes_per_result = sizeof(mb_section),
    };
    MB_TRY(mb_pipeline_run(&sections, error));
    const mb_replay replay = {&writer->file, sections.threads, sections.memory, on_shape_replayed,
                              b};
    return mb_replay_run(&replay, &writer->verified, end, error);
}

static minebase_status fill(builder *b, const mb_staging *staging, mb_error *error)
{
    const mb_generation *const request = b->request;
    MB_TRY(mb_writer_open(&b->writer, staging, request->format, request->largest, error));
    MB_TRY(report_progress(b, error));
    while (b->writer.verified.shapes < (uint64_t)mb_shape_count(request->largest)) {
        MB_TRY(run_round(b, error));
        MB_TRY(mb_writer_commit(&b->writer, error));
    }
    minebase_effort effort = mb_counting_effort(request);
    effort.memory = request->memory_for_counts;
    MB_TRY(mb_counts_generate(&b->writer.file, request->count_width, &effort, error));
    return mb_writer_finish(&b->writer, error);
}

minebase_status mb_build(const mb_generation *request, const mb_staging *staging,
                         mb_generated *result, mb_error *error)
{
    const mb_table_format *const format = request->format;
    const uint64_t bytes = mb_file_expected_bytes(format, request->largest, request->count_width);
    MB_TRY(mb_staging_check_space(staging, bytes, error));
    builder b = {.request = request,
                 .section_shapes = (uint64_t)mb_shapes_per_section(format, request->largest)};
    const minebase_status status = fill(&b, staging, error);
    *result = (mb_generated){.built = true,
                             .format = format,
                             .impossible = b.writer.file.impossible,
                             .bytes = b.writer.file.size.actual,
                             .count_width = request->count_width};
    mb_writer_close(&b.writer);
    if (status != MINEBASE_OK && (!b.writer.worth_keeping || status == MINEBASE_DAMAGED)) {
        mb_error ignored;
        mb_staging_discard(staging, &ignored);
    }
    return status;
}
