/* A partly filled grid: the cells that are known to be safe or mines, and perhaps the click. */
#ifndef MB_GAME_GIVENS_H
#define MB_GAME_GIVENS_H

#include "base/text.h"
#include "game/board.h"

/* A zeroed grid has no rows yet. */
typedef struct {
    mb_shape shape;
    mb_cells safe; /* the click is among them */
    mb_cells mines;
    int safe_count;
    int mine_count;
    bool has_click;
    mb_cell click;
    int indent; /* the empty columns of a spreadsheet that come before the grid */
} mb_givens;

static inline bool mb_givens_have(const mb_givens *givens, mb_cell cell)
{
    return mb_cells_has(&givens->safe, cell.row, cell.col) ||
           mb_cells_has(&givens->mines, cell.row, cell.col);
}

/* To add a given, the cell must be open. To remove one, it must be given. */
void mb_givens_add(mb_givens *givens, mb_cell cell, bool is_mine);
void mb_givens_remove(mb_givens *givens, mb_cell cell);

/* Parses the next row, or several joined by slashes: `?` open, `.` safe, `*` a mine and `c` the
 * click. Spaces, quotes and field delimiters between the cells are ignored, as are empty lines and
 * those that start with `#`. */
minebase_status mb_givens_add_line(mb_givens *givens, span line, mb_error *error);

/* Parses any number of lines. */
minebase_status mb_givens_add_text(mb_givens *givens, span text, mb_error *error);

/* Fails unless the grid has the case's shape, and any click of its own is the one asked for. */
minebase_status mb_givens_fit(const mb_givens *givens, mb_case c, const mb_cell *click,
                              mb_error *error);

#endif
