/* Computing a table's counts, to store them or to check them. */
#ifndef MB_TABLE_RECOUNT_H
#define MB_TABLE_RECOUNT_H

#include "table/counts.h"

/* MINEBASE_TOO_LARGE if storing the counts would be. Otherwise takes out of the effort's memory a
 * share for the threads that work on the boards, since the allocator may keep what they free. */
minebase_status mb_counts_share_memory(mb_shape largest, int width, minebase_effort *effort,
                                       uint64_t *for_boards, mb_error *error);

/* Stores every count up to the width in a file that has none, and reads them back. */
minebase_status mb_counts_generate(mb_reader *file, int width, const minebase_effort *effort,
                                   mb_error *error);

typedef struct {
    int width; /* of the stored counts */
    int recount_width;
    const minebase_effort *effort;

    /* Told how each check fared. The audit goes on for as long as this succeeds. */
    minebase_status (*hear)(void *context, minebase_status status, const mb_error *error);
    void *context;
} mb_counts_auditor;

/* Checks the checksums. If those hold, it counts again, modulo a number of its own,
 * and compares. */
minebase_status mb_counts_audit(mb_reader *reader, const mb_counts_auditor *auditor,
                                mb_error *error);

#endif
