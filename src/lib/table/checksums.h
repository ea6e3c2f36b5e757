/* Checks that all of a table can be read. An audit also plays each board, and is far slower. */
#ifndef MB_TABLE_CHECKSUMS_H
#define MB_TABLE_CHECKSUMS_H

#include "table/reader.h"

/* Reads every section and every shape's counts as a lookup would, and caches none. It stops at the
 * first fault. `should_go_on` is called between reads, while the reader's lock is not held. */
minebase_status mb_check_checksums(mb_reader *reader, bool (*should_go_on)(void), mb_error *error);

#endif
