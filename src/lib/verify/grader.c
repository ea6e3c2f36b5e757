/* Level 1 applies the rules until nothing changes. Each further level may also assume a cell, and
 * conclude the opposite if the level below then finds a contradiction. Knowledge only grows, so the
 * order of the steps does not matter. */
#include "verify/grader.h"

#include "verify/cell_set.h"
#include "verify/check.h"

typedef struct {
    cell_grid grid;
    int mines;
    int safe_cells;
    int click;
    cell_set around[CELL_INDEXES]; /* each cell with its neighbours */
} rules;

typedef struct {
    cell_set safe;
    cell_set mines;
} knowledge;

static cell_set open_cells(const rules *r, const knowledge *k)
{
    return set_without(r->grid.all, set_or(k->safe, k->mines));
}

/* What the click would reveal if these were the zeros. */
static cell_set reveal(const rules *r, cell_set zeros)
{
    cell_set revealed = set_of(r->click);
    for (cell_set before = {{0}}; !set_equals(revealed, before);) {
        before = revealed;
        revealed = set_or(revealed, set_grow(&r->grid, set_and(revealed, zeros)));
    }
    return revealed;
}

/* A safe cell needs a zero beside it, so whatever touches every candidate for that zero is safe. */
static cell_set safe_beside(const rules *r, int cell, cell_set possible_zeros)
{
    const cell_set candidates = set_without(set_and(r->around[cell], possible_zeros), set_of(cell));
    cell_set safe = r->grid.all;
    FOR_EACH_CELL (candidate, candidates)
        safe = set_and(safe, r->around[candidate]);
    return safe;
}

/* Level 1. It and the calls below return false for a contradiction. */
static bool apply_rules(const rules *r, knowledge *k)
{
    cell_set open;
    do {
        open = open_cells(r, k);
        const cell_set possible_zeros = set_without(r->grid.all, set_grow(&r->grid, k->mines));
        k->mines = set_or(k->mines, set_without(r->grid.all, reveal(r, possible_zeros)));

        const cell_set in_need = set_without(k->safe, set_of(r->click));
        FOR_EACH_CELL (cell, in_need)
            k->safe = set_or(k->safe, safe_beside(r, cell, possible_zeros));

        const int mines = set_size(k->mines);
        const int safe_cells = set_size(k->safe);
        if (!set_is_empty(set_and(k->safe, k->mines)) || mines > r->mines ||
            safe_cells > r->safe_cells)
            return false;
        if (mines == r->mines)
            k->safe = set_without(r->grid.all, k->mines);
        else if (safe_cells == r->safe_cells)
            k->mines = set_without(r->grid.all, k->safe);
    } while (!set_equals(open, open_cells(r, k)));
    return true;
}

static cell_set *cells_of_kind(knowledge *k, bool is_mine)
{
    return is_mine ? &k->mines : &k->safe;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than the level */
static bool deduce(const rules *r, knowledge *k, int level);

/* Assumes of each open cell in turn that it is a mine, or that it is safe. If an assumption leads
 * to no contradiction, neither would anything that follows from it. Those cells are collected in
 * `consistent`, and are not tried. */
static bool try_each_cell(const rules *r, knowledge *k, int level, bool is_mine,
                          knowledge *consistent)
{
    const cell_set open = open_cells(r, k);
    FOR_EACH_CELL (cell, open) {
        if (!set_has(open_cells(r, k), cell) || set_has(*cells_of_kind(consistent, is_mine), cell))
            continue;
        knowledge assumed = *k;
        set_add(cells_of_kind(&assumed, is_mine), cell);
        if (deduce(r, &assumed, level - 1)) {
            *consistent = (knowledge){set_or(consistent->safe, assumed.safe),
                                      set_or(consistent->mines, assumed.mines)};
            continue;
        }
        set_add(cells_of_kind(k, !is_mine), cell);
        if (!deduce(r, k, level - 1))
            return false;
    }
    return true;
}

static bool deduce(const rules *r, knowledge *k, int level)
{
    if (level == 1)
        return apply_rules(r, k);
    if (!deduce(r, k, level - 1))
        return false;
    for (cell_set before = {{0}}; !set_equals(open_cells(r, k), before);) {
        before = open_cells(r, k);
        knowledge consistent = {0};
        if (!try_each_cell(r, k, level, true, &consistent) ||
            !try_each_cell(r, k, level, false, &consistent))
            return false;
    }
    return true;
}
/* NOLINTEND(misc-no-recursion) */

static cell_set set_from(const cell_grid *grid, const mb_cells *cells)
{
    cell_set set = {{0}};
    for (mb_cell cell = {0, 0}; cell.row < grid->shape.rows; cell.row++)
        for (cell.col = 0; cell.col < grid->shape.cols; cell.col++)
            if (mb_cells_has(cells, cell.row, cell.col))
                set_add(&set, index_of(grid, cell));
    return set;
}

static bool agrees(const rules *r, const knowledge *k, const mb_board *solution)
{
    const cell_set mines = set_from(&r->grid, &solution->mines);
    return set_is_empty(set_and(k->safe, mines)) && set_is_empty(set_without(k->mines, mines));
}

minebase_status mb_grade(mb_case c, const mb_givens *puzzle, const mb_board *solution, int highest,
                         int *level, mb_error *error)
{
    rules r = {.grid = grid_of(puzzle->shape), .mines = c.mines, .safe_cells = mb_safe_cells(c)};
    r.click = index_of(&r.grid, puzzle->click);
    FOR_EACH_CELL (cell, r.grid.all)
        r.around[cell] = set_grow(&r.grid, set_of(cell));

    knowledge k = {set_from(&r.grid, &puzzle->safe), set_from(&r.grid, &puzzle->mines)};
    if (r.safe_cells > 1)
        k.safe = set_or(k.safe, r.around[r.click]);
    for (*level = 1; *level <= MB_MIN(highest, MB_LEVELS - 1); ++*level) {
        const bool is_consistent = deduce(&r, &k, *level);
        const bool is_full = is_consistent && set_is_empty(open_cells(&r, &k));
        if (solution ? !is_consistent || !agrees(&r, &k, solution) : is_full)
            return mb_reject(c, "reasoning and counting disagree on a puzzle's solution", error);
        if (!is_consistent || is_full)
            break;
    }
    return MINEBASE_OK;
}
