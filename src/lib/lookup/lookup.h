/* The public handle, with messages for the program and a memory cap for the tests. */
#ifndef MB_LOOKUP_LOOKUP_H
#define MB_LOOKUP_LOOKUP_H

#include "table/reader.h"

/* Leaves room within the stated 256 MB for SQLite's cache and the handle's own arrays. Only a table
 * of format 1 can be larger. */
enum { MB_KEPT_BYTES = 240 * 1000 * 1000 };

/* minebase_open for a handle that keeps at most `cap` bytes of pools. */
minebase_status mb_table_open(const char *path, size_t cap, minebase **table, mb_error *error);

const mb_reader *mb_table_file(const minebase *table);

/* minebase_lookup, minebase_lookup_many and minebase_lookup_count, with a message. */
minebase_status mb_table_lookup(minebase *table, mb_case c, minebase_answer *answer,
                                mb_error *error);
minebase_status mb_table_lookup_many(minebase *table, const mb_case *cases, size_t count,
                                     minebase_answer *answers, size_t *done, mb_error *error);
minebase_status mb_table_lookup_count(minebase *table, mb_case c,
                                      char wins[MINEBASE_MAX_COUNT_TEXT], mb_error *error);

#endif
