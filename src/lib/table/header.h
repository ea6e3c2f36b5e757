/* Tells a table from other files by its first hundred bytes. */
#ifndef MB_TABLE_HEADER_H
#define MB_TABLE_HEADER_H

#include "table/format.h"

typedef struct {
    uint64_t actual;
    uint64_t stated; /* by the header; more than `actual` if the file was cut short */
} mb_file_size;

/* Whether the status means that a file's contents are wrong, not that reading them failed. */
static inline bool mb_blames_contents(minebase_status status)
{
    return status >= MINEBASE_EMPTY_FILE && status <= MINEBASE_DAMAGED;
}

/* Succeeds for a regular file. */
minebase_status mb_check_is_file(const char *path, mb_error *error);

/* Succeeds for a finished table in a format that this release reads, and gives both that and the
 * file's size.
 * It runs no query, so it works where SQLite would only say "malformed". */
minebase_status mb_header_check(const mb_database *db, const mb_table_format **format,
                                mb_file_size *size, mb_error *error);

#endif
