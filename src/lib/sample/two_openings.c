/* Lays a mine at random, and restores the number of mines by growing new zeros elsewhere. Both
 * steps keep every safe cell on or beside a zero, so only playing the board tells whether the zeros
 * are still connected. */
#include "sample/near_miss.h"

#include "game/player.h"

enum { PROBES_PER_CELL = 2 };

typedef struct {
    mb_board *board;
    int surplus; /* mines beyond the number that is wanted */
} cutting;

static bool is_mine(const mb_board *board, mb_cell at)
{
    return mb_cells_has(&board->mines, at.row, at.col);
}

static bool has_any(const mb_cells *cells, mb_area area)
{
    for (int row = area.first.row; row <= area.last.row; row++)
        for (int col = area.first.col; col <= area.last.col; col++)
            if (mb_cells_has(cells, row, col))
                return true;
    return false;
}

static void flip(cutting *c, mb_cell at)
{
    c->surplus += is_mine(c->board, at) ? -1 : 1;
    mb_cells_flip(&c->board->mines, at.row, at.col);
}

/* Safe cells that are left with no zero beside them become mines too. That removes no further zero,
 * since they touch none. */
static void lay_mine(cutting *c, mb_cell at)
{
    const mb_board *const board = c->board;
    flip(c, at);
    mb_cells zeros;
    mb_find_zeros(board, &zeros, MB_BEST_ISA);
    const mb_area area = mb_area_around(board->rows, board->cols, at, 2);
    for (mb_cell near = area.first; near.row <= area.last.row; near.row++)
        for (near.col = area.first.col; near.col <= area.last.col; near.col++)
            if (!is_mine(board, near) &&
                !has_any(&zeros, mb_area_around(board->rows, board->cols, near, 1)))
                flip(c, near);
}

static void make_zero(cutting *c, mb_cell at)
{
    const mb_area area = mb_area_around(c->board->rows, c->board->cols, at, 1);
    for (mb_cell near = area.first; near.row <= area.last.row; near.row++)
        for (near.col = area.first.col; near.col <= area.last.col; near.col++)
            if (is_mine(c->board, near))
                flip(c, near);
}

bool mb_cut_opening(mb_board *board, int start_mines, int mines, mb_random *random)
{
    const mb_cell click = mb_board_click(board);
    const int cells = board->rows * board->cols;
    cutting c = {board, start_mines - mines};
    bool is_cut = false;
    for (int probe = 0; probe < PROBES_PER_CELL * cells && !(is_cut && c.surplus == 0); probe++) {
        const int index = mb_random_below(random, cells);
        const mb_cell at = {index / board->cols, index % board->cols};
        if (is_mine(board, at))
            continue;
        if (c.surplus <= 0 && !mb_cells_touch(at, click)) {
            lay_mine(&c, at);
            is_cut = true;
        } else if (mb_board_number(board, at.row, at.col) <= c.surplus) {
            make_zero(&c, at);
        }
    }
    mb_cells hidden;
    return c.surplus == 0 && mb_board_number(board, click.row, click.col) == 0 &&
           mb_play(board, &hidden, MB_BEST_ISA).hidden > 0;
}
