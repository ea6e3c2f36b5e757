/* A walk has a rank, uniform below its state's weight. As in a ranking, the lowest ranks go on with
 * a safe cell and the next with a mine. What rounding added to the weight is left over, and a walk
 * with such a rank fails. So a walk reaches a layout with k mines with a probability of exactly x^k
 * over one constant, and layouts with the same k are equally likely. */
#include "count/walks.h"

/* Each step waits for memory, so walks go in lockstep, and wait together. Each has a random
 * stream of its own, and the first to be kept counts, so no result depends on LANES. */
enum { LANES = 12, FAILED = -1 };

typedef struct {
    mb_random random;
    uint64_t rank;
    uint32_t state;
    int mines; /* so far; at the end, it may be FAILED */
} walk;

typedef struct {
    walk walks[LANES];
    uint32_t mined_by[MB_MAX_COUNT_CELLS]; /* a bit for each walk */
} lockstep;

#define LEFT_OVER (UINT64_C(1) << MB_WEIGHT_BITS) /* a rank that is below no weight */

/* A rank that is left over at one cell is so at every later one, so that is seen at the end. */
static uint32_t step(const mb_weights *w, int cell, walk walks[LANES])
{
    const int layer = mb_layer_of_cell(&w->grid, cell);
    const mb_edges *const edges = w->automaton->edges[layer];
    const mb_edges *const next_edges = w->automaton->edges[(layer + 1) % w->grid.width];
    const mb_weight *const safe_weights = mb_weights_if_safe(w, cell);
    const mb_weight *const next_weights = mb_weights_if_safe(w, MB_MAX(cell - 1, 0));
    const int shift = w->shifts[cell];
    const bool must_be_safe = w->givens[cell] & MB_GIVEN_SAFE;
    uint32_t mined_by = 0;
    for (int lane = 0; lane < LANES; lane++) {
        walk *const k = &walks[lane];
        const uint64_t fresh_bits = mb_random_next(&k->random) & ((UINT64_C(1) << shift) - 1);
        const uint64_t rank = k->rank << shift | fresh_bits;
        const uint64_t if_safe = MB_X_ONE * mb_weight_value(safe_weights[k->state]);
        if (rank < if_safe) {
            k->rank = rank / MB_X_ONE;
            k->state = edges[k->state].safe;
        } else {
            k->rank = must_be_safe ? LEFT_OVER : MB_MIN((rank - if_safe) / w->x, LEFT_OVER);
            k->state = edges[k->state].mine;
            k->mines++;
            mined_by |= 1U << lane;
        }
        __builtin_prefetch(&next_edges[k->state]);
        __builtin_prefetch(&next_weights[k->state]);
    }
    return mined_by;
}

/* Takes a seed's walks from number `first` on. */
static void walk_through(const mb_weights *w, uint64_t seed, uint64_t first, lockstep *l)
{
    for (uint64_t lane = 0; lane < LANES; lane++) {
        walk *const k = &l->walks[lane];
        *k = (walk){.random = mb_random_stream(seed, first + lane), .state = MB_START_STATE};
        k->rank = mb_random_up_to(&k->random, mb_weight_value(w->start) - 1);
    }
    for (int cell = mb_grid_cells(&w->grid) - 1; cell >= 0; cell--)
        l->mined_by[cell] = step(w, cell, l->walks);
    for (walk *k = l->walks; k < l->walks + LANES; k++)
        if (k->rank >= LEFT_OVER || !w->automaton->accepts[k->state])
            k->mines = FAILED;
}

static void lay_mines(const mb_grid *grid, mb_case c, const lockstep *l, int lane, mb_board *board)
{
    const uint32_t *mined_by = l->mined_by;
    mb_board_clear(board, c.rows, c.cols);
    for (int row = 0; row < grid->height; row++) {
        for (int col = 0; col < grid->width; col++, mined_by++) {
            const mb_cell cell = mb_view_cell(mb_view_of(c, false), grid, row, col);
            if (*mined_by >> lane & 1)
                mb_cells_flip(&board->mines, cell.row, cell.col);
        }
    }
}

uint64_t mb_walks_draw(const mb_weights *weights, mb_case c, mb_random *random, mb_board *board)
{
    const uint64_t seed = mb_random_next(random);
    lockstep l;
    for (uint64_t first = 0;; first += LANES) {
        walk_through(weights, seed, first, &l);
        for (int lane = 0; lane < LANES; lane++) {
            if (l.walks[lane].mines == c.mines) {
                lay_mines(&weights->grid, c, &l, lane, board);
                return first + (uint64_t)lane + 1;
            }
        }
    }
}

/* The best x makes the case's mines the mean. On wide boards it depends mostly on their share. */
static uint32_t likely_x(mb_case c)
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
 * are multiplied by the square of the number of walks, to keep them whole. */
typedef struct {
    int64_t excess;
    int64_t variance;
    bool is_near; /* within half a standard deviation */
} trial;

static trial try_walks(const mb_weights *weights, mb_case c)
{
    enum { TRIAL_WALKS = 480 };
    _Static_assert(TRIAL_WALKS % LANES == 0, "no result depends on LANES");
    int64_t walks = 0;
    int64_t sum = 0;
    int64_t squares = 0;
    lockstep l;
    for (uint64_t first = 0; first < TRIAL_WALKS; first += LANES) {
        walk_through(weights, 0, first, &l);
        for (const walk *k = l.walks; k < l.walks + LANES; k++) {
            if (k->mines == FAILED)
                continue;
            walks++;
            sum += k->mines - c.mines;
            squares += (k->mines - c.mines) * (k->mines - c.mines);
        }
    }
    const int64_t variance = walks * squares - sum * sum;
    return (trial){walks * sum, variance, 4 * sum * sum <= variance};
}

/* Newton's method. As x grows by some share, the mean grows by that share of the variance. */
static int64_t better_x(int64_t x, trial t)
{
    if (t.excess > 0)
        return x * t.variance / (t.variance + t.excess);
    return x * (t.variance - t.excess) / MB_MAX(t.variance, 1);
}

minebase_status mb_walks_prepare(mb_weights *weights, mb_case c, mb_work *work, mb_error *error)
{
    int64_t too_low = 0;
    int64_t too_high = MB_MOST_X;
    for (int64_t x = likely_x(c);; work->total += mb_weights_work(&weights->grid)) {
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
        x = better_x(x, t);
        if (x <= too_low || x >= too_high)
            x = (too_low + too_high) / 2;
    }
}
