/* Grows a connected set of zeros from the click until exactly the right number of cells is safe.
 * Plain growth would leave the mines in one clump, so it goes round random obstacles for as long as
 * it can. If the obstacles happen to be the mines of a winning board, the result is that board. So
 * every winning board can occur. */
#include "sample/sampler.h"

#include <string.h>

/* The grid has a border of SAFE. The sum over a neighbourhood holds its covered cells, obstacles
 * included, in the low four bits, and its obstacles in the high four. */
enum { SAFE = 0x00, COVERED = 0x01, OBSTACLE = 0x11 };

enum { CANDIDATES = 4 }; /* blocked cells that best_blocked compares */

typedef struct {
    uint8_t *grid;
    int stride;
    int wanted; /* safe cells */
    int cells;
    mb_random random;

    /* The safe cells. Those before `done` have been tried as zeros, those from there to `blocked`
     * touch an obstacle, and those from there to `count` have not been looked at. */
    int32_t *safe;
    int done;
    int blocked;
    int count;
} growth;

MB_INLINE int sum_around(const growth *g, int cell)
{
    const uint8_t *const up = g->grid + cell - g->stride;
    const uint8_t *const mid = g->grid + cell;
    const uint8_t *const down = g->grid + cell + g->stride;
    return up[-1] + up[0] + up[1] + mid[-1] + mid[0] + mid[1] + down[-1] + down[0] + down[1];
}

static int covered_in(int sum)
{
    return sum & 0xF;
}

static int obstacles_in(int sum)
{
    return sum >> 4;
}

/* Obstacles are as dense as the mines will be. */
MB_INLINE void cover(growth *g, int cell)
{
    g->grid[cell] = mb_random_below(&g->random, g->cells) >= g->wanted ? OBSTACLE : COVERED;
}

/* Makes a cell a zero, which uncovers `gain` cells, unless that would make too many safe. Such a
 * cell need not be tried again: its gain falls only when cells become safe, so it would still
 * overshoot. */
MB_INLINE void make_zero(growth *g, int cell, int gain)
{
    if (gain == 0 || g->count + gain > g->wanted)
        return;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        const int near = cell + (i / 3 - 1) * g->stride + i % 3 - 1;
        g->safe[g->count] = near; /* stays only if counted; a branch would be mispredicted */
        g->count += g->grid[near] & COVERED;
        g->grid[near] = SAFE;
    }
}

/* Swaps two of the safe cells, and returns the one that is then at `index`. */
MB_INLINE int swap_into(growth *g, int index, int from)
{
    const int32_t cell = g->safe[from];
    g->safe[from] = g->safe[index];
    g->safe[index] = cell;
    return cell;
}

/* Chooses where to break through the obstacles: of a few random blocked cells, the one that
 * uncovers the most cells for the fewest obstacles. A purely random choice would erode the
 * obstacles that growth has already gone round. */
MB_INLINE int best_blocked(growth *g)
{
    int best = g->done;
    int best_score = INT32_MIN;
    for (int i = 0; i < CANDIDATES; i++) {
        const int index = g->done + mb_random_below(&g->random, g->blocked - g->done);
        const int sum = sum_around(g, g->safe[index]);
        const int score = covered_in(sum) - 2 * obstacles_in(sum);
        best = score > best_score ? index : best;
        best_score = MB_MAX(score, best_score);
    }
    return best;
}

/* Returns false at a dead end, where every further zero would overshoot. */
MB_INLINE bool grow_from(growth *g, int click)
{
    g->done = g->blocked = g->count = 0;
    make_zero(g, click, covered_in(sum_around(g, click)));
    while (g->count < g->wanted && g->done < g->count) {
        int index = g->blocked;
        if (index < g->count) {
            const int cell =
                swap_into(g, index, index + mb_random_below(&g->random, g->count - index));
            g->blocked++;
            if (obstacles_in(sum_around(g, cell)) > 0)
                continue;
        } else {
            index = best_blocked(g);
        }
        const int cell = swap_into(g, g->done++, index);
        make_zero(g, cell, covered_in(sum_around(g, cell)));
    }
    return g->count == g->wanted;
}

void mb_sample_board(mb_sampler *sampler, mb_case c, const mb_cell *click, mb_random *random,
                     mb_board *board)
{
    growth g = {.grid = sampler->grid,
                .stride = c.cols + 2,
                .wanted = mb_safe_cells(c),
                .cells = c.rows * c.cols,
                .random = *random,
                .safe = sampler->safe};
    memset(g.grid, SAFE, (size_t)(c.rows + 2) * (size_t)g.stride);
    for (int row = 1; row <= c.rows; row++)
        for (int col = 1; col <= c.cols; col++)
            cover(&g, row * g.stride + col);

    /* Starting again costs only what the last try uncovered, so tight cases can try many times. */
    mb_board_clear(board, c.rows, c.cols);
    for (;;) {
        board->click_row = click ? click->row : mb_random_below(&g.random, c.rows);
        board->click_col = click ? click->col : mb_random_below(&g.random, c.cols);
        const int start = (board->click_row + 1) * g.stride + board->click_col + 1;
        if (g.wanted == 1) { /* the click alone, which is no zero */
            g.grid[start] = SAFE;
            break;
        }
        if (grow_from(&g, start))
            break;
        for (int i = 0; i < g.count; i++)
            cover(&g, g.safe[i]);
    }

    for (int row = 0; row < c.rows; row++) {
        const uint8_t *const cells = &g.grid[(row + 1) * g.stride + 1];
        for (int col = 0; col < c.cols; col++)
            board->mines.row[row][col / 64] |= (uint64_t)(cells[col] & COVERED) << (col % 64);
    }
    *random = g.random;
}
