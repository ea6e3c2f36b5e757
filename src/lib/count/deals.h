/* The first-click rules. A deal is a layout that a game may start from. */
#ifndef MB_COUNT_DEALS_H
#define MB_COUNT_DEALS_H

#include "count/question.h"

/* In both calls, the givens may be NULL. */
minebase_status mb_first_click_check(minebase_first_click rule, const mb_question *question,
                                     const mb_givens *givens, mb_error *error);

/* The number of deals that fit the givens, winning or not. The result lies in the cache. */
const mb_big *mb_deals(minebase_first_click rule, const mb_question *question,
                       const mb_givens *givens, mb_binomial *cache);

#endif
