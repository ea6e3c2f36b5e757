/* The quick check that every section gets when it is read. It plays no board. */
#ifndef MB_TABLE_SCREEN_H
#define MB_TABLE_SCREEN_H

#include "table/section.h"

/* Whether every case has a record that fits its shape, and is Impossible or has the right number of
 * safe cells. If not, *bad is a case that has none. The slices must lie within the pool. */
bool mb_screen_section(const mb_section *section, mb_case *bad);

#endif
