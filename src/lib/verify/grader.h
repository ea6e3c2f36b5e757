/* Grades a puzzle by the depth of the reasoning that solves it; docs/puzzles.md defines the levels.
 * It shares no code with the counter that made the puzzle, so it also checks the counter. */
#ifndef MB_VERIFY_GRADER_H
#define MB_VERIFY_GRADER_H

#include "game/givens.h"

enum { MB_LEVELS = 4, MB_MAX_GRADED_CELLS = 144 };

/* Finds the puzzle's level, or gives highest + 1 if it is above `highest`. The puzzle has a click.
 * `solution` is its only completion, or NULL if it has none; MINEBASE_CHECK_FAILED if the reasoning
 * says otherwise. */
minebase_status mb_grade(mb_case c, const mb_givens *puzzle, const mb_board *solution, int highest,
                         int *level, mb_error *error);

#endif
