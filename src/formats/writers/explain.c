/* The reasons that a case is impossible; docs/algorithm.md argues them. */
#include "writers/explain.h"

#include <stdio.h>

#include "base/humanize.h"
#include "solver/rule.h"

static const char *reason_for_any_click(mb_case c)
{
    if (mb_safe_cells(c) < 4)
        return "A click reveals 1 cell, or at least the 4 of a corner";
    if (c.rows == 2 || c.cols == 2)
        return "On a board 2 cells thick, a click reveals 1 cell or an even number";
    return "A click reveals 1, 4, 6, or 8 and more cells";
}

static const char *what_click_reveals(mb_case c, mb_cell click)
{
    switch (mb_place_of(c, click)) {
    case MB_ON_LINE:
        return "1 cell, or 3 and more";
    case MB_ON_STRIP:
        return mb_neighbourhood_size(c, click) == 4 ? "1 cell, or an even number from 4"
                                                    : "1 cell, or an even number from 6";
    case MB_IN_CORNER:
        return "1, 4, 6, or 8 and more cells";
    case MB_ON_EDGE:
        return "1, 6, or 8 and more cells";
    case MB_NEAR_EDGE:
        return "1, 9, or 11 and more cells";
    default:
        return "1, 9, 12, or 14 and more cells";
    }
}

#define ADD_LINE(e, ...) snprintf((e).lines[(e).count++], sizeof(e).lines[0], __VA_ARGS__)

explanation explain_impossible(mb_case c, const mb_cell *click)
{
    explanation e = {0};
    ADD_LINE(e, "Impossible: %dx%d with %.16s leaves %d safe cells.", c.rows, c.cols,
             mb_counted((uint64_t)c.mines, "mine").text, mb_safe_cells(c));
    if (click)
        ADD_LINE(e, "A click at row %d, column %d reveals %s.", click->row + 1, click->col + 1,
                 what_click_reveals(c, *click));
    else
        ADD_LINE(e, "%s.", reason_for_any_click(c));
    ADD_LINE(e, "The nearest mine counts that work%s are %d and %d.", click ? " there" : "",
             mb_nearest_solvable(c, click, -1), mb_nearest_solvable(c, click, 1));
    if (click && mb_is_solvable(c, NULL)) {
        const mb_cell other = mb_nearest_click(c, *click);
        ADD_LINE(e, "The nearest click that works is at row %d, column %d.", other.row + 1,
                 other.col + 1);
    } else if (click) {
        ADD_LINE(e, "No other click works either.");
    }
    return e;
}
