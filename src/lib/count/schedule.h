/* Groups questions so that one sweep answers many: all heights and mine counts of a width come out
 * of the same sweep, as long as the click is the same. */
#ifndef MB_COUNT_SCHEDULE_H
#define MB_COUNT_SCHEDULE_H

#include "count/count.h"
#include "count/grid.h"

/* A question, turned so that its rows are read along the width. */
typedef struct {
    int width;
    bool is_transposed; /* kept only if there are givens or a moved mine to turn */
    int cols;           /* the board's if a mine moves, since they decide where to; otherwise 0 */
    mb_cell click;
    int height;
    int mines;
    size_t index; /* among the questions */
} mb_entry;

/* The least that a sweep for it must cover. */
static inline mb_grid mb_entry_grid(const mb_entry *e)
{
    return (mb_grid){e->width, e->height, e->mines, e->width * e->height - e->mines, NULL};
}

/* The entries share a width, a click and their cols. */
typedef struct {
    mb_grid grid; /* without its givens */
    const mb_entry *entries;
    size_t count;
} mb_batch;

/* Fills an entry for each question, in the order that keeps those of a batch together. */
void mb_schedule_entries(const mb_counting *request, mb_entry *entries);

/* The batch that starts these entries. It takes one more for as long as that is less work than a
 * sweep of its own would be, and fits in `memory`. */
mb_batch mb_schedule_batch(const mb_entry *entries, size_t count, uint64_t memory);

#endif
