/* Computing a table's counts, to store them or to check them. */
#ifndef MB_TABLE_RECOUNT_H
#define MB_TABLE_RECOUNT_H

#include "table/counts.h"
#include "table/replay.h"

/* Divides the effort's memory between the boards and the counts: it sets *for_boards, and leaves
 * the rest in the effort. They do not run at once, but the allocator may keep what the boards'
 * threads free. MINEBASE_TOO_LARGE if computing the counts needs more than the effort allows. */
minebase_status mb_counts_divide_memory(mb_shape largest, int width, minebase_effort *effort,
                                        uint64_t *for_boards, mb_error *error);

/* Stores every count up to the width in a file that has none, and reads them back. */
minebase_status mb_counts_generate(mb_reader *file, int width, const minebase_effort *effort,
                                   mb_error *error);

/* Computes the counts up to the width again, modulo a number chosen for this call, and compares the
 * stored ones with them. The callback gets the result for each shape. */
minebase_status mb_counts_compare(mb_reader *reader, int width, const minebase_effort *effort,
                                  mb_check_callback *on_checked, void *context, mb_error *error);

#endif
