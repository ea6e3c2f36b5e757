/* Caches the counts of each shape that is read. When they exceed the limit, the whole cache is
 * dropped; only a table with very long shapes has that many. */
#include "lookup/count_cache.h"

#include <stdlib.h>

enum { MAX_BYTES = 15 * 1000 * 1000, SHAPES = MINEBASE_MAX_COUNT_WIDTH * MINEBASE_MAX_SIDE };

void mb_count_cache_free(mb_count_cache *cache)
{
    for (size_t i = 0; cache->shapes && i < SHAPES; i++)
        mb_decimals_free(&cache->shapes[i]);
    free(cache->shapes);
    *cache = (mb_count_cache){0};
}

minebase_status mb_count_cache_lookup(mb_count_cache *cache, mb_reader *reader, mb_case c,
                                      const char **wins, mb_error *error)
{
    const mb_shape shape = {c.rows, c.cols};
    MB_TRY(mb_reader_covers(reader, shape, error));
    if (cache->bytes > MAX_BYTES)
        mb_count_cache_free(cache);
    if (!cache->shapes) {
        MB_TRY(mb_counts_width(reader, &cache->width, error));
        cache->shapes = calloc(SHAPES, sizeof *cache->shapes);
        if (!cache->shapes)
            return MB_FAIL_MEMORY(error);
    }
    if (mb_width_of(c) > cache->width)
        return MB_FAIL(error, MINEBASE_NOT_IN_TABLE, "%s has no counts for %dx%d", reader->db.path,
                       c.rows, c.cols);

    mb_decimals *const list =
        &cache->shapes[(mb_width_of(c) - 1) * MINEBASE_MAX_SIDE + MB_MAX(c.rows, c.cols) - 1];
    if (!list->starts) {
        const minebase_status status = mb_counts_read(reader, shape, list, NULL, error);
        if (status != MINEBASE_OK) {
            mb_decimals_free(list);
            return status;
        }
        cache->bytes += list->digits.capacity + (size_t)mb_cell_count(shape) * sizeof *list->starts;
    }
    *wins = mb_decimal_at(list, (size_t)c.mines);
    return MINEBASE_OK;
}
