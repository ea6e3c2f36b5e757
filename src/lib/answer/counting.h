/* Counts that are checked against the solver's rule, or looked up where they are known. */
#ifndef MB_ANSWER_COUNTING_H
#define MB_ANSWER_COUNTING_H

#include "count/count.h"

/* mb_count, and without givens each count must be zero exactly where the rule says Impossible. */
minebase_status mb_count_checked(const mb_counting *request, mb_decimals *wins, mb_error *error);

/* That check, for one count. */
minebase_status mb_check_has_wins(mb_case c, const mb_cell *click, bool has_wins, mb_error *error);

/* Gives a case's count without computing it, or returns MINEBASE_NOT_IN_TABLE. */
typedef minebase_status mb_count_source(void *context, mb_case c,
                                        char wins[MINEBASE_MAX_COUNT_TEXT], mb_error *error);

/* The source of the published counts of 16x16 and 16x30. It uses no context. */
mb_count_source mb_look_up_published;

/* mb_count_checked, but it first asks the source for each question without a click or givens. */
minebase_status mb_look_up_or_count(const mb_counting *request, mb_count_source *look_up,
                                    void *context, mb_decimals *wins, mb_error *error);

#endif
