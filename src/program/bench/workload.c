/* The three workloads that are made here, and the user's own. */
#include "bench/workload.h"

#include "base/random.h"
#include "queries/query_reader.h"

enum { HOT_SHAPES = 4, SHUFFLED_BLOCK = 256 };

static bench_query query_of(mb_case c)
{
    return (bench_query){(uint8_t)c.rows, (uint8_t)c.cols, (uint16_t)c.mines};
}

/* Every case of the table is equally likely, so large shapes come up more often. */
static mb_case any_case(mb_shape largest, mb_random *random)
{
    mb_case c;
    do {
        c.rows = 1 + mb_random_below(random, largest.rows);
        c.cols = 1 + mb_random_below(random, largest.cols);
        c.mines = mb_random_below(random, largest.rows * largest.cols);
    } while (!mb_case_is_valid(c));
    return c;
}

mb_case bench_next_case(mb_case c, mb_shape largest)
{
    if (c.mines + 1 < c.rows * c.cols)
        return (mb_case){c.rows, c.cols, c.mines + 1};
    if (c.cols < largest.cols)
        return (mb_case){c.rows, c.cols + 1, 0};
    return (mb_case){c.rows % largest.rows + 1, 1, 0};
}

void bench_make_queries(bench_workload workload, mb_shape largest, uint64_t seed,
                        bench_query *queries, size_t count)
{
    mb_random random = mb_random_stream(seed, workload);
    mb_case hot[HOT_SHAPES];
    for (int i = 0; i < HOT_SHAPES; i++)
        hot[i] = any_case(largest, &random);

    mb_case c = hot[0]; /* a run in order starts at a random case, not among the tiny boards */
    for (size_t i = 0; i < count; i++) {
        if (workload == WORKLOAD_UNIFORM) {
            c = any_case(largest, &random);
        } else if (workload == WORKLOAD_HOT) {
            c = hot[mb_random_below(&random, HOT_SHAPES)];
            c.mines = mb_random_below(&random, c.rows * c.cols);
        } else {
            c = bench_next_case(c, largest);
        }
        queries[i] = query_of(c);
    }
}

static void shuffle(bench_query *queries, size_t count, size_t block, mb_random *random)
{
    for (int left = (int)(count / block); left > 1; left--) {
        bench_query *const last = queries + (size_t)(left - 1) * block;
        bench_query *const other = queries + (size_t)mb_random_below(random, left) * block;
        for (size_t i = 0; i < block; i++) {
            const bench_query moved = last[i];
            last[i] = other[i];
            other[i] = moved;
        }
    }
}

void bench_draw_queries(uint64_t seed, bench_query *queries, size_t count, size_t capacity)
{
    mb_random random = mb_random_stream(seed, WORKLOADS);
    shuffle(queries, count, 1, &random);
    for (size_t i = count; i < capacity; i++)
        queries[i] = queries[mb_random_below(&random, (int)count)];
}

/* Shuffling whole blocks keeps the order within them, and gives a short piece the same mix of cases
 * as the whole. */
void bench_mix_queries(bench_workload workload, uint64_t seed, bench_query *queries, size_t count)
{
    const size_t capacity = bench_mixed_count(count);
    if (count < capacity && workload != WORKLOAD_SEQUENTIAL) {
        bench_draw_queries(seed, queries, count, capacity);
        return;
    }
    for (size_t i = count; i < capacity; i++)
        queries[i] = queries[i - count];
    mb_random random = mb_random_stream(seed, WORKLOADS);
    shuffle(queries, capacity, SHUFFLED_BLOCK, &random);
}

static minebase_status read_each(query_reader *file, const mb_reader *table, size_t most,
                                 mb_buffer *queries, mb_error *error)
{
    while (file->cases < most && !queries->failed) {
        MB_TRY(query_reader_next(file, error));
        if (file->kind == ROW_END)
            break;
        const mb_case c = file->values.query.question.asked;
        const minebase_status status = mb_reader_covers(table, (mb_shape){c.rows, c.cols}, error);
        MB_TRY(input_locate(&file->in, file->line, status, error));
        const bench_query query = query_of(c);
        mb_buffer_add(queries, &query, sizeof query);
    }
    if (file->cases == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s holds no cases", file->in.name);
    return queries->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

minebase_status bench_read_queries(const char *path, const mb_reader *table, size_t most,
                                   mb_buffer *queries, mb_error *error)
{
    query_reader file;
    minebase_status status = query_reader_open(&file, path, error);
    file.is_for_table = true;
    if (status == MINEBASE_OK)
        status = read_each(&file, table, most, queries, error);
    query_reader_close(&file);
    return status;
}
