/* Turns the blocks of some shapes into a pool and slices. */
#ifndef MB_GENERATE_SLICER_H
#define MB_GENERATE_SLICER_H

#include "table/section.h"

/* Fills block[mines] for every case of a shape. */
typedef void mb_block_source(int rows, int cols, mb_entry *block);

/* Fills in a section whose rows and columns are set. Any entries will do; it fails only if they
 * share so little that the pool overflows. `scratch` has room for the widest block. */
minebase_status mb_slice_section(mb_section *section, mb_block_source *source, mb_entry *scratch,
                                 mb_error *error);

#endif
