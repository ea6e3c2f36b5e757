/* Where the counter meets the solver's rule. */
#ifndef MB_ANSWER_COUNTING_H
#define MB_ANSWER_COUNTING_H

#include "count/count.h"

/* mb_count, and without givens each count must be zero exactly where the rule says Impossible. */
minebase_status mb_count_checked(const mb_counting *request, mb_decimals *wins, mb_error *error);

/* That check, for one count. */
minebase_status mb_check_has_wins(mb_case c, const mb_cell *click, bool has_wins, mb_error *error);

#endif
