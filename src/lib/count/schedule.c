/* Sorting questions, and cutting them into batches. */
#include "count/schedule.h"

#include <stdlib.h>

#include "count/sweep.h"

static mb_task task_of(const mb_counting *request, size_t index)
{
    const mb_question *const q = &request->questions[index];
    const mb_case c = q->asked;
    const bool moves = request->rule == MINEBASE_FIRST_CLICK_MOVE;
    const bool is_symmetric = !request->givens && !moves;
    const int cols = moves ? c.cols : 0;
    mb_task t = {c.cols, false, cols, q->click, c.rows, c.mines, index};
    if (c.cols > c.rows && !request->along_rows)
        t = (mb_task){c.rows, !is_symmetric, cols, {q->click.col, q->click.row},
                      c.cols, c.mines,       index};
    if (!is_symmetric || request->along_rows || !mb_question_click(q))
        return t;

    /* Clicks that mirror each other have the same count. */
    const int row = MB_MIN(t.click.row, t.height - 1 - t.click.row);
    const int col = MB_MIN(t.click.col, t.width - 1 - t.click.col);
    t.click = t.height == t.width && col < row ? (mb_cell){col, row} : (mb_cell){row, col};
    return t;
}

static int compare_sweeps(const mb_task *a, const mb_task *b)
{
    if (a->width != b->width)
        return a->width - b->width;
    if (a->cols != b->cols)
        return a->cols - b->cols;
    return a->click.row != b->click.row ? a->click.row - b->click.row : a->click.col - b->click.col;
}

static bool is_mostly_mines(const mb_task *t)
{
    return 2 * t->mines > t->width * t->height;
}

/* Tasks with few mines come before those with few safe cells, so that each kind can have a small
 * sweep of its own if one for both would not fit in memory. */
static int compare_tasks(const void *first, const void *second)
{
    const mb_task *const a = first;
    const mb_task *const b = second;
    if (compare_sweeps(a, b) != 0)
        return compare_sweeps(a, b);
    if (is_mostly_mines(a) != is_mostly_mines(b))
        return is_mostly_mines(a) ? 1 : -1;
    return a->height != b->height ? b->height - a->height : a->mines - b->mines;
}

void mb_schedule_tasks(const mb_counting *request, mb_task *tasks)
{
    for (size_t i = 0; i < request->count; i++)
        tasks[i] = task_of(request, i);
    qsort(tasks, request->count, sizeof *tasks, compare_tasks);
}

mb_batch mb_schedule_batch(const mb_task *tasks, size_t count, uint64_t memory)
{
    mb_batch batch = {mb_task_grid(tasks), tasks, 1};
    for (; batch.count < count && compare_sweeps(tasks, &tasks[batch.count]) == 0; batch.count++) {
        const mb_grid own = mb_task_grid(&tasks[batch.count]);
        if (own.height <= batch.grid.height && own.max_mines <= batch.grid.max_mines &&
            own.max_safe <= batch.grid.max_safe)
            continue;
        mb_grid both = batch.grid;
        both.height = MB_MAX(both.height, own.height);
        both.max_mines = MB_MAX(both.max_mines, own.max_mines);
        both.max_safe = MB_MAX(both.max_safe, own.max_safe);
        if (mb_sweep_bytes(&both) > memory ||
            mb_sweep_work(&both) > mb_sweep_work(&batch.grid) + mb_sweep_work(&own))
            break;
        batch.grid = both;
    }
    return batch;
}
