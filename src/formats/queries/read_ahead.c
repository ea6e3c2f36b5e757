/* Splits the buffer into slices. A slice starts after a line end, which may lie within a quoted
 * field, so it is valid only if the slice before it was accepted to its end. */
#include "queries/read_ahead.h"

#include "os/pipeline.h"

enum { MIN_SLICE_BYTES = 1 << 16 };

static void start_slice(read_slice *slice, const query_reader *reader, span lines)
{
    query_reader *const own = &slice->reader;
    own->in = (input){.name = reader->in.name,
                      .data = reader->in.data + (lines.text - reader->in.data),
                      .end = lines.length,
                      .has_nul = reader->in.has_nul,
                      .ended = true};
    own->click = reader->click;
    own->is_for_table = reader->is_for_table;
    own->syntax = reader->syntax;
    own->columns = reader->columns;
    own->takes_puzzles = reader->takes_puzzles;
    own->totals = (totals){0};
    slice->cases = 0;
}

/* A thread's scratch starts as 0, and from its first slice on holds the thread's number plus 1. */
static minebase_status read_one_slice(void *context, void *scratch, uint64_t number,
                                      MB_UNUSED mb_buffer *result, mb_error *error)
{
    read_ahead *const ahead = context;
    size_t *const thread = scratch;
    if (*thread == 0)
        *thread = ++ahead->threads_started;
    read_slice *const slice = &ahead->slices[number];
    slice->number = (size_t)number;
    slice->thread = *thread - 1;
    query_reader *const reader = &slice->reader;
    for (;; slice->cases++) {
        slice->bytes = reader->in.end - input_unread_lines(&reader->in).length;
        slice->lines = reader->in.line;
        slice->sums = reader->totals.all;
        if (query_reader_next_row(reader, error) != MINEBASE_OK || reader->kind != ROW_CASE ||
            !ahead->accept(ahead->context, slice))
            return MINEBASE_OK;
    }
}

/* Cuts the unread lines into slices of about equal size, and returns how many. */
static size_t cut_slices(read_ahead *ahead, span rest)
{
    const size_t count = MB_MIN(READ_AHEAD_SLICES, rest.length / MIN_SLICE_BYTES);
    for (size_t i = 0; i < count; i++) {
        span lines = {rest.text, rest.length / (count - i)};
        while (lines.length > 0 && lines.text[lines.length - 1] != '\n')
            lines.length--;
        start_slice(&ahead->slices[i], ahead->reader, lines);
        rest = span_from(rest, lines.length);
    }
    return count;
}

/* After a slice that was not accepted to its end, MINEBASE_CANCELLED stops the pipeline. */
static minebase_status take_slice(void *context, uint64_t number, MB_UNUSED const mb_buffer *result,
                                  mb_error *error)
{
    read_ahead *const ahead = context;
    query_reader *const reader = ahead->reader;
    const read_slice *const slice = &ahead->slices[number];
    if (ahead->take && slice->cases > 0)
        MB_TRY(ahead->take(ahead->context, slice, error));
    reader->cases += slice->cases;
    totals_add_sums(&reader->totals, slice->sums);
    input_skip_lines(&reader->in, slice->bytes, slice->lines);
    return slice->bytes < slice->reader.in.end ? MINEBASE_CANCELLED : MINEBASE_OK;
}

/* A slice's reader cannot check a contest file's count or recognize a row of totals. So nothing is
 * read ahead in a file with a count, or while a row could still be a total. */
minebase_status read_ahead_run(read_ahead *ahead, mb_error *error)
{
    query_reader *const reader = ahead->reader;
    if (ahead->bytes_read == reader->in.bytes_read || reader->count_line != 0 ||
        !totals_exceed_any_case(&reader->totals))
        return MINEBASE_OK;
    ahead->bytes_read = reader->in.bytes_read;
    const size_t slices = cut_slices(ahead, input_unread_lines(&reader->in));
    if (slices < 2)
        return MINEBASE_OK;
    if (ahead->threads == 0)
        ahead->threads = mb_processors();
    ahead->threads_started = 0;
    const mb_pipeline pipeline = {.units = slices,
                                  .produce = read_one_slice,
                                  .producer = ahead,
                                  .scratch_size = sizeof(size_t),
                                  .consume = take_slice,
                                  .consumer = ahead,
                                  .threads = ahead->threads,
                                  .memory = ahead->memory,
                                  .bytes_per_result = 2 * (size_t)MIN_SLICE_BYTES};
    const minebase_status status = mb_pipeline_run(&pipeline, error);
    return status == MINEBASE_CANCELLED ? MINEBASE_OK : status;
}

void read_ahead_free(read_ahead *ahead)
{
    for (read_slice *slice = ahead->slices; slice < ahead->slices + READ_AHEAD_SLICES; slice++) {
        slice->reader.in = (input){0};
        query_reader_close(&slice->reader);
    }
}
