/* Which cases a dataset draws on. */
#ifndef MB_DATASET_SELECTION_H
#define MB_DATASET_SELECTION_H

#include <limits.h>

#include "dataset/split.h"

typedef minebase_range mb_range;

/* The default mines of puzzles: a tenth to a half of each shape's cells, or any number if none of
 * those can be won. This value is a marker. As a plain range it covers every count, so a caller may
 * change just one of its ends. */
#define MB_MIDDLE_MINES ((mb_range){0, INT_MAX - 1})
#define MB_MIDDLE_MINES_NAME "middle" /* for --mines */

typedef enum { MB_CASES_SOLVABLE, MB_CASES_IMPOSSIBLE, MB_CASES_ALL } mb_case_kind;

typedef struct {
    mb_range rows;
    mb_range cols;
    mb_range mines;
    const mb_cell *click; /* shapes without that cell are left out */
    minebase_split split;
    bool splits_by_layout; /* otherwise by shape */
    bool is_for_puzzles;   /* otherwise MB_MIDDLE_MINES is a range like any other */
} mb_selection;

/* A list that ends with NULL, so MB_CASES_ALL has no name. */
extern const char *const mb_case_kind_names[];

static inline bool mb_case_kind_has(mb_case_kind kind, bool solvable)
{
    return kind == MB_CASES_ALL || solvable == (kind == MB_CASES_SOLVABLE);
}

static inline bool mb_selection_is_one_case(mb_selection s)
{
    return s.rows.low == s.rows.high && s.cols.low == s.cols.high && s.mines.low == s.mines.high;
}

static inline bool mb_selection_has_middle_mines(const mb_selection *s)
{
    return s->is_for_puzzles && s->mines.low == MB_MIDDLE_MINES.low &&
           s->mines.high == MB_MIDDLE_MINES.high;
}

/* Whether a layout, and not just its shape, must be in the split. */
static inline bool mb_selection_filters_layouts(const mb_selection *s)
{
    return s->splits_by_layout && s->split != MINEBASE_SPLIT_ALL;
}

static inline bool mb_selection_has_layout(const mb_selection *s, const mb_board *board)
{
    return !mb_selection_filters_layouts(s) || mb_split_of_layout(board) == s->split;
}

bool mb_has_case_of_kind(mb_shape shape, mb_range mines, const mb_cell *click, mb_case_kind kind);

/* Whether the shape, whose sides are in range, has a selected case. */
bool mb_selection_has_shape(const mb_selection *s, mb_shape shape);

/* The selected mine counts that the shape has. low > high if there are none. */
mb_range mb_selection_mines(const mb_selection *s, mb_shape shape);

/* The shapes with a selected case, by rows and then columns; an error if there are none.
 * The caller frees *shapes. */
minebase_status mb_selection_shapes(const mb_selection *s, mb_shape **shapes, size_t *count,
                                    mb_error *error);

#endif
