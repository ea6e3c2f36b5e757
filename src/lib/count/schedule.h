/* Groups questions so that one sweep answers many: all heights and mine counts of a width come out
 * of the same sweep, as long as the click is the same. */
#ifndef MB_COUNT_SCHEDULE_H
#define MB_COUNT_SCHEDULE_H

#include "count/count.h"
#include "count/grid.h"

/* A question, transposed if need be so that its rows have the automaton's width. */
typedef struct {
    int width;
    bool is_transposed; /* set only where it matters: with givens, or the rule `move` */
    int cols;           /* under the rule `move`, the board's columns; otherwise 0 */
    mb_cell click;
    int height;
    int mines;
    size_t index; /* among the questions */
} mb_task;

/* The smallest grid that covers the task. */
static inline mb_grid mb_task_grid(const mb_task *t)
{
    return (mb_grid){t->width, t->height, t->mines, t->width * t->height - t->mines, NULL};
}

/* The tasks share a width, a click and their cols. */
typedef struct {
    mb_grid grid; /* without its givens */
    const mb_task *tasks;
    size_t count;
} mb_batch;

/* Fills a task for each question, in the order that keeps those of a batch together. */
void mb_schedule_tasks(const mb_counting *request, mb_task *tasks);

/* Takes a batch from the start of the tasks, greedily. It adds the next task while the joint
 * sweep fits in `memory` and is no more work than two separate ones. */
mb_batch mb_schedule_batch(const mb_task *tasks, size_t count, uint64_t memory);

#endif
