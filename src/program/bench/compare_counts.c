/* A stored count against computing it. Computing soon takes minutes, so only small boards are
 * timed, one count at a time. */
#include <stdlib.h>
#include <zlib.h>

#include "bench/compare.h"
#include "os/clock.h"

enum { BEGINNER_SIDE = 9, BEGINNER_MINES = 10, MAX_CELLS = 12 * 12 };
#define SECONDS 0.5 /* after which no further pairs are timed */

typedef struct {
    minebase *table;
    mb_case cases[BENCH_PAIRS];
    size_t count;
    mb_error *error;
} counting;

static minebase_status answer(void *context, bench_piece piece, uint64_t *sum)
{
    const counting *const all = context;
    char *const message = all->error->message;
    const size_t size = sizeof all->error->message;
    const mb_case *const first = all->cases + piece.first;
    for (const mb_case *c = first; c < first + piece.count; c++) {
        char wins[MINEBASE_MAX_COUNT_TEXT];
        MB_TRY(piece.side == SIDE_OURS
                   ? minebase_lookup_count_explained(all->table, c->rows, c->cols, c->mines, wins,
                                                     message, size)
                   : minebase_count(c->rows, c->cols, c->mines, NULL, NULL,
                                    &(minebase_effort){.threads = 1}, wins, message, size));
        *sum += crc32(0, (const Bytef *)wins, (uInt)strlen(wins));
    }
    return MINEBASE_OK;
}

static void add_file_cases(counting *all, const mb_buffer *file, int width)
{
    const bench_query *const queries = (const bench_query *)file->data;
    for (size_t i = 0; i < file->size / sizeof *queries && all->count < BENCH_PAIRS; i++) {
        const mb_case c = bench_case_of(queries[i]);
        if (mb_width_of(c) <= width && c.rows * c.cols <= MAX_CELLS)
            all->cases[all->count++] = c;
    }
}

/* Every mine count of a square board, starting with Beginner's. */
static void add_square_cases(counting *all, int side)
{
    for (int i = 0; i < side * side; i++)
        all->cases[all->count++] = (mb_case){side, side, (BEGINNER_MINES + i) % (side * side)};
}

minebase_status bench_compare_counts(const bench_sources *sources, bench_results *results,
                                     mb_error *error)
{
    minebase_info *info = NULL;
    MB_TRY(minebase_describe(sources->table, &info, error->message, sizeof error->message));
    const int width = info->counts_width;
    free(info);
    if (width == 0)
        return MINEBASE_OK;

    counting all = {.table = sources->table, .error = error};
    add_file_cases(&all, &sources->file_queries, width);
    if (all.count == 0) {
        results->counted_side = MB_MIN(width, BEGINNER_SIDE);
        add_square_cases(&all, results->counted_side);
    }
    /* One untimed pass loads the stored counts into the table's cache. */
    MB_TRY(answer(&all, (bench_piece){SIDE_OURS, 0, 0, all.count}, &(uint64_t){0}));

    bench_pairs pairs = {.answer = answer, .context = &all, .queries = all.count, .max_piece = 1};
    const double deadline = mb_now() + SECONDS;
    while (bench_wants_pair(&pairs, deadline)) {
        const minebase_status status = bench_add_pair(&pairs);
        if (pairs.differ)
            return MB_FAIL(error, MINEBASE_DAMAGED, "%s has a count that is not the computed one",
                           sources->path);
        MB_TRY(status);
    }
    results->counts = bench_outcome_of(&pairs);
    return MINEBASE_OK;
}
