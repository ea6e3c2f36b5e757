/* Rejection sampling. A walk has a rank, which is uniform below its state's weight. At each cell
 * the lowest ranks take the safe edge, and the next ones take the mine edge. Weights are rounded
 * up, so some ranks take neither, and such a walk is rejected. A walk therefore reaches a layout
 * with k mines with a probability of exactly x^k over a constant, the same for all layouts with
 * that k. */
#include "count/walks.h"

/* Each step is a cache miss, so a batch of walks advances together and their misses overlap. Each
 * walk has its own random stream, and the first accepted one wins, so BATCH changes no result. */
enum { BATCH = 12, REJECTED = -1 };

typedef struct {
    mb_random random;
    uint64_t rank;
    uint32_t state;
    int mines; /* so far; at the end, it may be REJECTED */
} walk;

typedef struct {
    walk walks[BATCH];
    uint32_t mine_bits[MB_MAX_COUNT_CELLS]; /* for each cell, a bit per walk */
} walk_batch;

#define REJECTED_RANK (UINT64_C(1) << MB_WEIGHT_BITS) /* at least as large as any weight */

/* Advances each walk by a cell, and returns a bit for each that placed a mine. Once a rank is not
 * below its state's weight, it never is again, so rejection is tested only after the last cell. */
static uint32_t step(const mb_weights *w, int cell, walk walks[BATCH])
{
    const int layer = mb_layer_of_cell(&w->grid, cell);
    const mb_edges *const edges = w->automaton->edges[layer];
    const mb_edges *const next_edges = w->automaton->edges[(layer + 1) % w->grid.width];
    const mb_weight *const safe_weights = mb_weights_if_safe(w, cell);
    const mb_weight *const next_weights = mb_weights_if_safe(w, MB_MAX(cell - 1, 0));
    const int shift = w->shifts[cell];
    const bool must_be_safe = w->givens[cell] & MB_GIVEN_SAFE;
    uint32_t mine_bits = 0;
    for (int i = 0; i < BATCH; i++) {
        walk *const k = &walks[i];
        const uint64_t fresh_bits = mb_random_next(&k->random) & ((UINT64_C(1) << shift) - 1);
        const uint64_t rank = k->rank << shift | fresh_bits;
        const uint64_t if_safe = MB_X_ONE * mb_weight_value(safe_weights[k->state]);
        if (rank < if_safe) {
            k->rank = rank / MB_X_ONE;
            k->state = edges[k->state].safe;
        } else {
            k->rank = must_be_safe ? REJECTED_RANK : MB_MIN((rank - if_safe) / w->x, REJECTED_RANK);
            k->state = edges[k->state].mine;
            k->mines++;
            mine_bits |= 1U << i;
        }
        __builtin_prefetch(&next_edges[k->state]);
        __builtin_prefetch(&next_weights[k->state]);
    }
    return mine_bits;
}

/* Runs walks `first` to first + BATCH - 1 of this seed. */
static void run_batch(const mb_weights *w, uint64_t seed, uint64_t first, walk_batch *batch)
{
    for (uint64_t i = 0; i < BATCH; i++) {
        walk *const k = &batch->walks[i];
        *k = (walk){.random = mb_random_stream(seed, first + i), .state = MB_START_STATE};
        k->rank = mb_random_up_to(&k->random, mb_weight_value(w->start) - 1);
    }
    for (int cell = mb_grid_cells(&w->grid) - 1; cell >= 0; cell--)
        batch->mine_bits[cell] = step(w, cell, batch->walks);
    for (walk *k = batch->walks; k < batch->walks + BATCH; k++)
        if (k->rank >= REJECTED_RANK || !w->automaton->accepts[k->state])
            k->mines = REJECTED;
}

static void copy_mines(const mb_grid *grid, mb_case c, const walk_batch *batch, int i,
                       mb_board *board)
{
    const uint32_t *mine_bits = batch->mine_bits;
    mb_board_clear(board, c.rows, c.cols);
    for (int row = 0; row < grid->height; row++) {
        for (int col = 0; col < grid->width; col++, mine_bits++) {
            const mb_cell cell = mb_view_cell(mb_view_of(c, false), grid, row, col);
            if (*mine_bits >> i & 1)
                mb_cells_flip(&board->mines, cell.row, cell.col);
        }
    }
}

uint64_t mb_walks_draw(const mb_weights *weights, mb_case c, mb_random *random, mb_board *board)
{
    const uint64_t seed = mb_random_next(random);
    walk_batch batch;
    for (uint64_t first = 0;; first += BATCH) {
        run_batch(weights, seed, first, &batch);
        for (int i = 0; i < BATCH; i++) {
            if (batch.walks[i].mines == c.mines) {
                copy_mines(&weights->grid, c, &batch, i, board);
                return first + (uint64_t)i + 1;
            }
        }
    }
}

/* The best x makes the walks' mean number of mines equal to the case's. On wide boards it depends
 * mostly on the density of mines, so this interpolates a table by density. */
static uint32_t initial_x(mb_case c)
{
    enum { STEPS = 20 }; /* of 5% */
    static const int hundredths[STEPS + 1] = {0,   12,  45,  76,  99,  113, 122, 129, 134, 137, 139,
                                              141, 143, 144, 146, 148, 150, 152, 155, 160, 200};
    const int cells = c.rows * c.cols;
    const int *const below = &hundredths[STEPS * c.mines / cells];
    const int64_t scaled = below[0] * cells + (below[1] - below[0]) * (STEPS * c.mines % cells);
    return (uint32_t)MB_MAX(scaled * MB_X_ONE / (100 * cells), 1);
}

/* The mines of some trial walks: how far their mean is above the case's, and their variance. Both
 * are multiplied by the square of the number of walks, to keep them integers. */
typedef struct {
    int64_t excess;
    int64_t variance;
    bool is_near; /* within half a standard deviation */
} trial;

static trial try_walks(const mb_weights *weights, mb_case c)
{
    enum { TRIAL_WALKS = 480 };
    _Static_assert(TRIAL_WALKS % BATCH == 0, "no result depends on BATCH");
    int64_t walks = 0;
    int64_t sum = 0;
    int64_t squares = 0;
    walk_batch batch;
    for (uint64_t first = 0; first < TRIAL_WALKS; first += BATCH) {
        run_batch(weights, 0, first, &batch);
        for (const walk *k = batch.walks; k < batch.walks + BATCH; k++) {
            if (k->mines == REJECTED)
                continue;
            walks++;
            sum += k->mines - c.mines;
            squares += (k->mines - c.mines) * (k->mines - c.mines);
        }
    }
    const int64_t variance = walks * squares - sum * sum;
    return (trial){walks * sum, variance, 4 * sum * sum <= variance};
}

/* The derivative of the mean with respect to log x is the variance. */
static int64_t newton_step(int64_t x, trial t)
{
    if (t.excess > 0)
        return x * t.variance / (t.variance + t.excess);
    return x * (t.variance - t.excess) / MB_MAX(t.variance, 1);
}

/* initial_x is close enough at the densities of usual games. At others, a longer board needs a more
 * precise x, and so more sweeps. These numbers are fitted to widths of 12 to 15. */
uint64_t mb_walks_work(mb_case c)
{
    const mb_grid grid = mb_grid_of(c);
    const int cells = c.rows * c.cols;
    const int percent = 100 * c.mines / cells;
    const int sweeps = percent >= 4 && percent < 45 ? 1 : 1 + (cells + 300) / 600;
    return (uint64_t)sweeps * mb_weights_work(&grid);
}

minebase_status mb_walks_prepare(mb_weights *weights, mb_case c, mb_work *work, mb_error *error)
{
    int64_t too_low = 0;
    int64_t too_high = MB_MAX_X;
    for (int64_t x = initial_x(c);;) {
        work->total = MB_MAX(work->total, work->done + mb_weights_work(&weights->grid));
        MB_TRY(mb_weights_sweep(weights, (uint32_t)x, work, error));
        if (weights->start == 0)
            return MB_FAIL(error, MINEBASE_CHECK_FAILED, "counting gives no layout to draw");
        const trial t = try_walks(weights, c);
        if (t.excess > 0)
            too_high = x;
        else
            too_low = x;
        if (t.is_near || too_high - too_low <= 1)
            return MINEBASE_OK;
        x = newton_step(x, t);
        if (x <= too_low || x >= too_high)
            x = (too_low + too_high) / 2;
    }
}
