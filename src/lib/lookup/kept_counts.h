/* The counts that a handle has read. Its owner keeps other threads out. */
#ifndef MB_LOOKUP_KEPT_COUNTS_H
#define MB_LOOKUP_KEPT_COUNTS_H

#include "table/counts.h"

/* A zeroed one is empty. */
typedef struct {
    int width;           /* of the table's counts; known once there are shapes */
    mb_decimals *shapes; /* by shorter side, then longer */
    size_t bytes;
} mb_kept_counts;

void mb_kept_counts_free(mb_kept_counts *kept);

/* The case is valid. *wins lasts until the next call. */
minebase_status mb_kept_counts_lookup(mb_kept_counts *kept, mb_reader *reader, mb_case c,
                                      const char **wins, mb_error *error);

#endif
