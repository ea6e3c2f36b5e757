/* The files around a table that is being generated: TARGET.partial, which becomes the target only
 * when it is whole and synced, and TARGET.partial-lock, which keeps a second generator out. */
#ifndef MB_GENERATE_STAGING_H
#define MB_GENERATE_STAGING_H

#include "os/files.h"

#define MB_PARTIAL ".partial"

typedef struct {
    mb_path target; /* symbolic links followed */
    mb_path partial;
    mb_path lock;
    int lock_fd;
} mb_staging;

/* Takes the lock, or fails with MINEBASE_BUSY. After a failure there is nothing to end. */
minebase_status mb_staging_begin(mb_staging *staging, const char *target, mb_error *error);
void mb_staging_end(mb_staging *staging);

/* MINEBASE_NO_SPACE unless the partial file can grow to this size. */
minebase_status mb_staging_check_space(const mb_staging *staging, uint64_t bytes, mb_error *error);

/* Replaces any partial file with an empty one, readable only by those who may read the target. */
minebase_status mb_staging_create(const mb_staging *staging, mb_error *error);

/* Removes the partial file, which must be closed. */
minebase_status mb_staging_discard(const mb_staging *staging, mb_error *error);

/* Renames the partial file, which must be closed and synced, over the target, whose owner and
 * permissions it takes. */
minebase_status mb_staging_publish(const mb_staging *staging, mb_error *error);

#endif
