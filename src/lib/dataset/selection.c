/* The shapes of a selection. */
#include "dataset/selection.h"

#include <stdlib.h>

#include "solver/rule.h"

const char *const mb_case_kind_names[] = {"solvable", "impossible", NULL};

bool mb_selection_has_shape(const mb_selection *s, mb_shape shape)
{
    if (s->click && (s->click->row >= shape.rows || s->click->col >= shape.cols))
        return false;
    return s->mines.low < mb_cell_count(shape) &&
           (s->split == MINEBASE_SPLIT_ALL || s->splits_by_layout ||
            s->split == mb_split_of_shape(shape));
}

bool mb_has_case_of_kind(mb_shape shape, mb_range mines, const mb_cell *click, mb_case_kind kind)
{
    for (mb_case c = {shape.rows, shape.cols, mines.low}; c.mines <= mines.high; c.mines++)
        if (mb_case_kind_has(kind, mb_is_solvable(c, click)))
            return true;
    return false;
}

mb_range mb_selection_mines(const mb_selection *s, mb_shape shape)
{
    const int cells = mb_cell_count(shape);
    const mb_range middle = {(cells + 9) / 10, cells / 2};
    if (mb_selection_has_middle_mines(s) &&
        mb_has_case_of_kind(shape, middle, s->click, MB_CASES_SOLVABLE))
        return middle;
    return (mb_range){s->mines.low, MB_MIN(s->mines.high, cells - 1)};
}

minebase_status mb_selection_shapes(const mb_selection *s, mb_shape **shapes, size_t *count,
                                    mb_error *error)
{
    *count = 0;
    const int most = (s->rows.high - s->rows.low + 1) * (s->cols.high - s->cols.low + 1);
    *shapes = malloc((size_t)most * sizeof **shapes);
    if (!*shapes)
        return MB_FAIL_MEMORY(error);
    const mb_cell click = s->click ? *s->click : (mb_cell){0, 0};
    if (click.row >= s->rows.high || click.col >= s->cols.high)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the selection is empty: the click at row %d, column %d is off its largest "
                       "shape, %dx%d",
                       click.row + 1, click.col + 1, s->rows.high, s->cols.high);
    for (mb_shape shape = {s->rows.low, 0}; shape.rows <= s->rows.high; shape.rows++)
        for (shape.cols = s->cols.low; shape.cols <= s->cols.high; shape.cols++)
            if (mb_selection_has_shape(s, shape))
                (*shapes)[(*count)++] = shape;
    if (*count > 0)
        return MINEBASE_OK;
    if (s->mines.low >= s->rows.high * s->cols.high)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "the selection is empty: its largest shape, %dx%d, cannot hold %d mines",
                       s->rows.high, s->cols.high, s->mines.low);
    const mb_shape last = {s->rows.high, s->cols.high};
    return MB_FAIL(
        error, MINEBASE_INVALID_INPUT,
        "the selection is empty: splits go by shape, and none of these is in %s (%dx%d is in %s)",
        mb_split_names[s->split], last.rows, last.cols, mb_split_names[mb_split_of_shape(last)]);
}
