/* The quick check that every section gets when it is read. It plays no board. */
#ifndef MB_TABLE_VALIDATE_H
#define MB_TABLE_VALIDATE_H

#include "table/section.h"

/* Whether every case has an entry that fits its shape, and is Impossible or has the right number of
 * safe cells. If not, *bad is a case that has none. The slices must lie within the pool. */
bool mb_section_is_valid(const mb_section *section, mb_case *bad);

#endif
