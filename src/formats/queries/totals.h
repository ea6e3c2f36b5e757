/* The running sums that identify a spreadsheet's row of totals. Such a row has a label, and the
 * sums of all the rows above it or of those since the last total. */
#ifndef MB_QUERIES_TOTALS_H
#define MB_QUERIES_TOTALS_H

#include "game/case.h"

typedef struct {
    int64_t rows;
    int64_t cols;
    int64_t mines;
} case_sums;

/* A zeroed one is ready. */
typedef struct {
    case_sums all;
    case_sums at_last_total;
    uint64_t count; /* of the totals found */
    uint64_t first_line;
} totals;

static inline bool totals_match(const totals *t, mb_case c)
{
    const case_sums *const last = &t->at_last_total;
    return (c.rows == t->all.rows && c.cols == t->all.cols && c.mines == t->all.mines) ||
           (c.rows == t->all.rows - last->rows && c.cols == t->all.cols - last->cols &&
            c.mines == t->all.mines - last->mines);
}

/* Whether the sums have grown so that no valid case can match them. */
static inline bool totals_exceed_any_case(const totals *t)
{
    return MB_MIN(t->all.rows, t->all.rows - t->at_last_total.rows) > MINEBASE_MAX_SIDE;
}

static inline void totals_add_sums(totals *t, case_sums sums)
{
    t->all.rows += sums.rows;
    t->all.cols += sums.cols;
    t->all.mines += sums.mines;
}

static inline void totals_add_total(totals *t, uint64_t line)
{
    t->at_last_total = t->all;
    t->first_line = t->count == 0 ? line : t->first_line;
    t->count++;
}

#endif
