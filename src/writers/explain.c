/* The reasons that a case is impossible; docs/algorithm.md argues them. */
#include "writers/explain.h"

#include <stdio.h>

#include "base/words.h"
#include "solver/corner.h"

static const char *reason(mb_case c)
{
    if (mb_safe_cells(c) < 4)
        return "A click reveals 1 cell, or at least the 4 of a corner";
    if (c.rows == 2 || c.cols == 2)
        return "On a board 2 cells thick, a click reveals 1 cell or an even number";
    return "A click reveals 1, 4, 6, or 8 and more cells";
}

explanation explain_impossible(mb_case c)
{
    explanation e;
    snprintf(e.lines[0], sizeof e.lines[0], "Impossible: %dx%d with %.16s leaves %d safe cells.",
             c.rows, c.cols, mb_counted((uint64_t)c.mines, "mine").text, mb_safe_cells(c));
    snprintf(e.lines[1], sizeof e.lines[1], "%s.", reason(c));
    snprintf(e.lines[2], sizeof e.lines[2], "The nearest mine counts that work are %d and %d.",
             mb_nearest_solvable(c, -1), mb_nearest_solvable(c, 1));
    return e;
}
