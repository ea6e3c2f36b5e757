/* The numbers are arrays of 64-bit words, not GMP's limbs, so that a seed draws the same layout on
 * every machine. Most have one word, and the loops over words then compile away. */
#include "count/ranking.h"

#include "count/bound.h"
#include "os/pages.h"
#include "os/parallel.h"

enum {
    /* A grid has at most 2^(0.42 cells) winning layouts; the rate is 0.40 at a width of 13. If that
     * bound were ever too low, the total would saturate, which is detected. */
    BITS_IN_100_CELLS = 42,
    MAX_WORDS = MB_MAX_COUNT_CELLS * BITS_IN_100_CELLS / 100 / 64 + 1,
    WORK_PER_WORD = 3,
};

size_t mb_ranking_words(const mb_grid *grid)
{
    const int by_cells = mb_grid_cells(grid) * BITS_IN_100_CELLS / 100;
    const int by_layouts = by_cells < 64 ? by_cells : mb_layout_bits(grid);
    return (size_t)MB_MIN(by_cells, by_layouts) / 64 + 1;
}

static int rows_for(const mb_grid *grid, int cells)
{
    return mb_max_mines_in(grid, cells) - mb_min_mines_in(grid, cells) + 1;
}

static uint64_t row_bytes(const mb_grid *grid, size_t words)
{
    uint64_t rows = 1;
    for (int cells = 0; cells <= mb_grid_cells(grid); cells++)
        rows += (uint64_t)rows_for(grid, cells);
    return rows * mb_largest_layer(grid->width).states * words * sizeof(uint64_t);
}

uint64_t mb_ranking_bytes(const mb_grid *grid, size_t words)
{
    return mb_automaton_peak_bytes(grid->width) + row_bytes(grid, words);
}

uint64_t mb_ranking_work(const mb_grid *grid, size_t words)
{
    return mb_automaton_work(grid->width) +
           row_bytes(grid, words) / sizeof(uint64_t) * WORK_PER_WORD;
}

/* For each state, the number of ways to finish with `cells` cells left to read and `mines` mines
 * among them. Those are the grid's cells 0 to cells - 1, since the automaton reads it backwards. */
MB_INLINE uint64_t *row_at(const mb_ranking *r, int cells, int mines)
{
    const bool fits = mines >= 0 && mines <= cells;
    return r->rows + (fits ? (size_t)(r->row_of_no_mines[cells] + mines) * r->row_words : 0);
}

/* The row for the cells that remain, if this cell is safe or if it is a mine. */
MB_INLINE const uint64_t *row_if_safe(const mb_ranking *r, int cell, int mines)
{
    return r->givens[cell] & MB_GIVEN_MINE ? r->rows : row_at(r, cell, mines);
}

MB_INLINE const uint64_t *row_if_mine(const mb_ranking *r, int cell, int mines)
{
    return r->givens[cell] & MB_GIVEN_SAFE ? r->rows : row_at(r, cell, mines - 1);
}

/* Saturates at all ones. */
MB_INLINE void add(uint64_t *sum, const uint64_t *a, const uint64_t *b, size_t words)
{
    bool carry = false;
    for (size_t i = 0; i < words; i++) {
        const uint64_t partial = a[i] + carry;
        sum[i] = partial + b[i];
        carry = partial < a[i] || sum[i] < partial;
    }
    if (carry)
        memset(sum, 0xFF, words * sizeof *sum);
}

MB_INLINE void subtract(uint64_t *a, const uint64_t *b, size_t words)
{
    bool borrow = false;
    for (size_t i = 0; i < words; i++) {
        const bool is_short = a[i] < b[i] || (a[i] == b[i] && borrow);
        a[i] -= b[i] + borrow;
        borrow = is_short;
    }
}

MB_INLINE bool is_less(const uint64_t *a, const uint64_t *b, size_t words)
{
    size_t i = words - 1;
    while (i > 0 && a[i] == b[i])
        i--;
    return a[i] < b[i];
}

typedef struct {
    const mb_ranking *ranking;
    int cell;
} cell_step;

MB_INLINE void fill_row(const mb_ranking *r, int cell, int mines, size_t words)
{
    const int layer = mb_layer_of_cell(&r->grid, cell);
    const mb_edges *const edges = r->automaton->edges[layer];
    const size_t states = r->automaton->states[layer];
    const uint64_t *const if_safe = row_if_safe(r, cell, mines);
    const uint64_t *const if_mine = row_if_mine(r, cell, mines);
    uint64_t *const row = row_at(r, cell + 1, mines);
    for (size_t state = 0; state < states; state++)
        add(row + state * words, if_safe + edges[state].safe * words,
            if_mine + edges[state].mine * words, words);
}

static void run_task(void *context, size_t number)
{
    const cell_step *const s = context;
    const mb_ranking *const r = s->ranking;
    const int mines = mb_min_mines_in(&r->grid, s->cell + 1) + (int)number;
    if (r->words == 1)
        fill_row(r, s->cell, mines, 1);
    else
        fill_row(r, s->cell, mines, r->words);
}

static minebase_status allocate(mb_ranking *r, mb_error *error)
{
    r->row_words = mb_largest_layer(r->grid.width).states * r->words;
    for (int cells = 0, rows = 1; cells <= mb_grid_cells(&r->grid); cells++) {
        r->row_of_no_mines[cells] = rows - mb_min_mines_in(&r->grid, cells);
        rows += rows_for(&r->grid, cells);
    }
    const uint64_t bytes = row_bytes(&r->grid, r->words);
    r->bytes = (size_t)bytes;
    r->rows = bytes < SIZE_MAX / 2 ? mb_pages_map(r->bytes) : NULL;
    return r->rows ? MINEBASE_OK : MB_FAIL_MEMORY(error);
}

minebase_status mb_ranking_build(mb_ranking *ranking, const mb_grid *grid, size_t words,
                                 mb_automata *automata, mb_work *work, mb_error *error)
{
    const mb_automaton *const automaton = &automata->of_width[grid->width];
    *ranking = (mb_ranking){.grid = *grid, .automaton = automaton, .words = words};
    ranking->grid.givens = memcpy(ranking->givens, grid->givens, (size_t)mb_grid_cells(grid));
    MB_TRY(mb_automata_add(automata, grid->width, work, error));
    MB_TRY(allocate(ranking, error));
    for (size_t state = 0; state < automaton->states[0]; state++)
        row_at(ranking, 0, 0)[state * ranking->words] = automaton->accepts[state];
    for (cell_step s = {ranking, 0}; s.cell < mb_grid_cells(&ranking->grid); s.cell++) {
        const size_t rows = (size_t)rows_for(&ranking->grid, s.cell + 1);
        const uint64_t effort = (uint64_t)rows * ranking->row_words * WORK_PER_WORD;
        mb_parallel_run(run_task, &s, rows, mb_work_threads(work, effort));
        MB_TRY(mb_work_advance(work, effort, error));
    }
    return MINEBASE_OK;
}

void mb_ranking_free(mb_ranking *ranking)
{
    mb_pages_unmap(ranking->rows, ranking->bytes);
}

const uint64_t *mb_ranking_total(const mb_ranking *ranking, mb_case c)
{
    return row_at(ranking, c.rows * c.cols, c.mines) + MB_START_STATE * ranking->words;
}

/* Just past the grid's last cell, which is the first that the automaton reads. */
static mb_position start_of(mb_case c)
{
    return (mb_position){{MB_MAX(c.rows, c.cols), 0}, c.mines, MB_START_STATE};
}

/* Advances to just after the next mine. Layouts in which a cell is safe rank first, so the cell is
 * safe if the rank is below their number. Otherwise it is a mine, and that number is subtracted. */
MB_INLINE mb_position next_mine(const mb_ranking *r, mb_position at, uint64_t *rank, size_t words)
{
    const int width = r->grid.width;
    for (;;) {
        at.last = at.last.col > 0 ? (mb_cell){at.last.row, at.last.col - 1}
                                  : (mb_cell){at.last.row - 1, width - 1};
        const mb_edges edges = r->automaton->edges[width - 1 - at.last.col][at.state];
        const uint64_t *const if_safe =
            row_if_safe(r, at.last.row * width + at.last.col, at.mines) + edges.safe * words;
        if (!is_less(rank, if_safe, words)) {
            subtract(rank, if_safe, words);
            return (mb_position){at.last, at.mines - 1, edges.mine};
        }
        at.state = edges.safe;
    }
}

MB_INLINE void flip(const mb_ranking *r, mb_view view, mb_position at, mb_board *board)
{
    const mb_cell cell = mb_view_cell(view, &r->grid, at.last.row, at.last.col);
    mb_cells_flip(&board->mines, cell.row, cell.col);
}

void mb_ranking_seek(const mb_ranking *ranking, mb_case c, uint64_t rank, mb_cursor *cursor)
{
    const mb_view view = mb_view_of(c, true);
    mb_waypoint *point = &cursor->path[cursor->depth];
    if (cursor->board.rows == 0) {
        mb_board_clear(&cursor->board, c.rows, c.cols);
        *point = (mb_waypoint){start_of(c), 0, *mb_ranking_total(ranking, c)};
    }
    /* Back up to the last waypoint that the wanted layout shares, and go forward from there. */
    for (; rank < point->first || rank - point->first >= point->count; point--)
        flip(ranking, view, point->at, &cursor->board);
    for (uint64_t rest = rank - point->first; point->at.mines > 0; point++) {
        const mb_position at = next_mine(ranking, point->at, &rest, 1);
        const int cells = at.last.row * ranking->grid.width + at.last.col;
        point[1] = (mb_waypoint){at, rank - rest, row_at(ranking, cells, at.mines)[at.state]};
        flip(ranking, view, at, &cursor->board);
    }
    cursor->depth = (int)(point - cursor->path);
}

bool mb_ranking_draw(const mb_ranking *ranking, mb_case c, mb_random *random, mb_board *board)
{
    const mb_view view = mb_view_of(c, false);
    const uint64_t *const total = mb_ranking_total(ranking, c);
    size_t top = ranking->words - 1;
    if (total[top] == UINT64_MAX)
        return false;
    while (top > 0 && total[top] == 0)
        top--;
    if (total[top] == 0)
        return false;

    /* Rejection sampling gives a uniform rank below the total. */
    uint64_t rank[MAX_WORDS];
    do {
        for (size_t i = 0; i < ranking->words; i++)
            rank[i] = i < top ? mb_random_next(random) : 0;
        rank[top] = mb_random_up_to(random, total[top]);
    } while (!is_less(rank, total, ranking->words));

    mb_board_clear(board, c.rows, c.cols);
    for (mb_position at = start_of(c); at.mines > 0;) {
        at = ranking->words == 1 ? next_mine(ranking, at, rank, 1)
                                 : next_mine(ranking, at, rank, ranking->words);
        flip(ranking, view, at, board);
    }
    return true;
}
