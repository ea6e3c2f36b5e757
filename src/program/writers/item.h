/* The parts of an item that several formats write. */
#ifndef MB_WRITERS_ITEM_H
#define MB_WRITERS_ITEM_H

#include "base/buffer.h"
#include "dataset/item.h"

/* Appends rows, cols and mines. */
void item_add_case(mb_buffer *out, const mb_item *it, char separator);

/* Appends the board's rows with `separator` (one or two characters) between them. For Impossible
 * it appends `impossible` instead. */
void item_add_rows(mb_buffer *out, const mb_item *it, const char *separator,
                   const char *impossible);

/* The cells of an item that has a board, expanded into `scratch` if need be. */
const mb_board *item_cells(const mb_item *it, mb_board *scratch);

#endif
