/* Tells a table from other files by its first hundred bytes. */
#ifndef MB_TABLE_HEADER_H
#define MB_TABLE_HEADER_H

#include "table/database.h"

/* Succeeds for a finished table in a format that this release reads, and gives the file's size.
 * It runs no query, so it works where SQLite would only say "malformed". */
minebase_status mb_header_check(const mb_database *db, uint64_t *bytes, mb_error *error);

#endif
