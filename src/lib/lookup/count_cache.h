/* A handle's cache of counts. It has no lock of its own. */
#ifndef MB_LOOKUP_COUNT_CACHE_H
#define MB_LOOKUP_COUNT_CACHE_H

#include "table/counts.h"

/* A zeroed one is empty. */
typedef struct {
    int width;           /* of the table's counts; set when `shapes` is allocated */
    mb_decimals *shapes; /* by shorter side, then longer */
    size_t bytes;
} mb_count_cache;

void mb_count_cache_free(mb_count_cache *cache);

/* The case is valid. *wins lasts until the next call. */
minebase_status mb_count_cache_lookup(mb_count_cache *cache, mb_reader *reader, mb_case c,
                                      const char **wins, mb_error *error);

#endif
