/* Grows a connected set of zeros from the click until exactly the right number of cells is
 * safe. Left alone, growth would leave the mines in one lump, so it goes round random obstacles
 * for as long as it can. If the obstacles happen to be the mines of a winning board, that board
 * comes out, which is why every board can. */
#include "sample/sampler.h"

#include <string.h>

/* The grid has a border of SAFE. The sum over a neighbourhood holds its covered cells, obstacles
 * included, in the low four bits, and its obstacles in the high four. */
enum { SAFE = 0x00, COVERED = 0x01, OBSTACLE = 0x11 };

enum { CONTENDERS = 4 }; /* for the place to break through the obstacles */

typedef struct {
    uint8_t *grid;
    int stride;
    int wanted; /* safe cells */
    int cells;
    mb_random random;

    /* The safe cells, in three runs: those dealt with, those beside an obstacle, and new ones. */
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

/* Makes a cell a zero, unless that would make too many cells safe. A cell that is passed over need
 * not be tried again: the room shrinks at least as fast as its gain. */
MB_INLINE void make_zero(growth *g, int cell, int gain)
{
    if (gain == 0 || g->count + gain > g->wanted)
        return;
#pragma GCC unroll 9
    for (int i = 0; i < 9; i++) {
        const int near = cell + (i / 3 - 1) * g->stride + i % 3 - 1;
        g->safe[g->count] = near; /* kept only if counted; a branch here would be a coin toss */
        g->count += g->grid[near] & COVERED;
        g->grid[near] = SAFE;
    }
}

MB_INLINE int swap_into(growth *g, int place, int from)
{
    const int32_t cell = g->safe[from];
    g->safe[from] = g->safe[place];
    g->safe[place] = cell;
    return cell;
}

/* Of a few blocked cells, the one that gains the most room for the fewest obstacles. Taking any
 * one would wear away the obstacles that growth has already passed. */
MB_INLINE int best_blocked(growth *g)
{
    int best = g->done;
    int best_score = INT32_MIN;
    for (int i = 0; i < CONTENDERS; i++) {
        const int place = g->done + mb_random_below(&g->random, g->blocked - g->done);
        const int sum = sum_around(g, g->safe[place]);
        const int score = covered_in(sum) - 2 * obstacles_in(sum);
        best = score > best_score ? place : best;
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
        int place = g->blocked;
        if (place < g->count) {
            const int cell =
                swap_into(g, place, place + mb_random_below(&g->random, g->count - place));
            g->blocked++;
            if (obstacles_in(sum_around(g, cell)) > 0)
                continue;
        } else {
            place = best_blocked(g);
        }
        const int cell = swap_into(g, g->done++, place);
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
