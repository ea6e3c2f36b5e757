/* The mistakes that a solver or a model makes. */
#include "sample/near_miss.h"

#include "solver/rule.h"

typedef enum { MOVED_MINE, BAD_CLICK, EXTRA_MINE, MISSING_MINE, MISTAKES } mistake;

/* A mine, or a safe cell other than the click. There must be one. */
static mb_cell random_cell(const mb_board *board, bool mine, mb_random *random)
{
    for (;;) {
        const int index = mb_random_below(random, board->rows * board->cols);
        const mb_cell at = {index / board->cols, index % board->cols};
        if (mb_cells_has(&board->mines, at.row, at.col) == mine &&
            !mb_board_is_click(board, at.row, at.col))
            return at;
    }
}

static void flip(mb_board *board, mb_cell at)
{
    mb_cells_flip(&board->mines, at.row, at.col);
}

void mb_make_mistake(mb_board *board, int mines, mb_random *random)
{
    const bool has_mine = mines > 0;
    const bool has_other_safe = board->rows * board->cols - mines > 1;
    const mistake kind = (mistake)mb_random_below(random, MISTAKES);
    if (kind == MOVED_MINE && has_mine && has_other_safe) {
        const mb_cell from = random_cell(board, true, random);
        flip(board, random_cell(board, false, random));
        flip(board, from);
    } else if (kind == BAD_CLICK) {
        const bool moves = has_other_safe && mb_random_below(random, 4) > 0;
        const mb_cell to =
            moves ? random_cell(board, false, random) : (mb_cell){MB_NO_CLICK, MB_NO_CLICK};
        mb_board_set_click(board, to);
    } else if (kind == EXTRA_MINE && has_other_safe) {
        flip(board, random_cell(board, false, random));
    } else if (kind == MISSING_MINE && has_mine) {
        flip(board, random_cell(board, true, random));
    }
}

void mb_sample_for_impossible(mb_sampler *sampler, mb_case c, const mb_cell *click,
                              mb_random *random, mb_board *board)
{
    const int step = mb_random_below(random, 2) ? 1 : -1;
    mb_case near = {c.rows, c.cols, mb_nearest_solvable(c, click, step)};
    mb_sample_board(sampler, near, click, random, board);
    if (mb_random_below(random, 2))
        for (; near.mines != c.mines; near.mines -= step)
            flip(board, random_cell(board, step > 0, random));
}
