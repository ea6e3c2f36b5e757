/* What the benchmark, the server and the tests need of a handle, beyond the public calls. */
#ifndef MB_LOOKUP_LOOKUP_H
#define MB_LOOKUP_LOOKUP_H

#include "table/reader.h"

/* The limit on a handle's cache, as minebase.h states. Only a table of format 1 can exceed it. */
enum { MB_CACHE_BYTES = 240 * 1000 * 1000 };

/* Sets another limit, before the first lookup. */
void mb_table_limit_cache(minebase *table, size_t bytes);

mb_reader *mb_table_file(minebase *table);

#endif
