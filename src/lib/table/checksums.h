/* Whether all of a table can be read. It is far quicker than an audit, which also plays each board.
 */
#ifndef MB_TABLE_CHECKSUMS_H
#define MB_TABLE_CHECKSUMS_H

#include "table/reader.h"

/* Reads every section and every shape's counts as a lookup would, and keeps none. It stops at the
 * first fault. `should_go_on` is called between them, with the reader free for other threads. */
minebase_status mb_check_checksums(mb_reader *reader, bool (*should_go_on)(void), mb_error *error);

#endif
