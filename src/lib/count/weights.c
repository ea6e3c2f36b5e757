/* The sweep rounds every weight up, and scales those of each cell so that the largest just fits.
 * It uses only integers, so every machine gets the same weights. */
#include "count/weights.h"

#include "os/pages.h"

enum {
    TASK_STATES = 1 << 15,
    MAX_TASKS = MB_MAX_STATES / TASK_STATES,
    WORK_PER_STATE = 7, /* with the page faults of the first sweep */
};

static uint64_t rows_bytes(const mb_grid *grid)
{
    return (uint64_t)(mb_grid_cells(grid) + 2) * mb_largest_layer(grid->width).states *
           sizeof(mb_weight);
}

uint64_t mb_weights_bytes(const mb_grid *grid)
{
    return MB_MAX(mb_automaton_peak_bytes(grid->width),
                  mb_automaton_bytes(grid->width) + rows_bytes(grid));
}

uint64_t mb_weights_work(const mb_grid *grid)
{
    return rows_bytes(grid) / sizeof(mb_weight) * WORK_PER_STATE;
}

minebase_status mb_weights_init(mb_weights *weights, mb_case c, const mb_cell *click,
                                mb_automata *automata, mb_work *work, mb_error *error)
{
    const mb_grid grid = mb_grid_of(c);
    *weights = (mb_weights){.grid = grid,
                            .automaton = &automata->of_width[grid.width],
                            .row_size = mb_largest_layer(grid.width).states};
    mb_grid_set_givens(&weights->grid, mb_view_of(c, false), click, NULL, weights->givens);
    MB_TRY(mb_automata_add(automata, grid.width, work, error));
    const uint64_t bytes = rows_bytes(&grid);
    weights->rows = bytes < SIZE_MAX / 2 ? mb_pages_map((size_t)bytes) : NULL;
    return weights->rows ? MINEBASE_OK : MB_FAIL_MEMORY(error);
}

void mb_weights_free(mb_weights *weights)
{
    if (weights->rows)
        mb_pages_unmap(weights->rows, (size_t)rows_bytes(&weights->grid));
}

/* The bit length, which is 1 for 0. */
MB_INLINE int bits_of(uint64_t number)
{
    return 64 - __builtin_clzll(number | 1);
}

/* The least weight that is at least sum / 2^shift. A fraction that overflows carries into the
 * exponent. */
MB_INLINE mb_weight round_up(uint64_t sum, int shift)
{
    const int dropped = MB_MAX(bits_of(sum) - (MB_FRACTION_BITS + 1), shift);
    const uint64_t top_bits = (sum + (UINT64_C(1) << dropped) - 1) >> dropped;
    return (mb_weight)(((uint64_t)(dropped - shift) << MB_FRACTION_BITS) + top_bits);
}

typedef struct {
    const mb_weights *weights;
    int cell;
    mb_weight *later; /* each state's weight after the cell */
    mb_weight *earlier;
    mb_weight max_weight[MAX_TASKS]; /* per task; weights compare as their values do */
} cell_step;

static void run_task(void *context, size_t number)
{
    cell_step *const s = context;
    const mb_weights *const w = s->weights;
    const int layer = mb_layer_of_cell(&w->grid, s->cell);
    const mb_edges *const edges = w->automaton->edges[layer];
    const mb_weight *const later = s->later;
    mb_weight *const earlier = s->earlier;
    mb_weight *const if_safe = mb_weights_if_safe(w, s->cell);
    const uint64_t x = w->givens[s->cell] & MB_GIVEN_SAFE ? 0 : w->x;
    const int shift = w->shifts[s->cell];
    const size_t end = MB_MIN((number + 1) * TASK_STATES, w->automaton->states[layer]);
    mb_weight max_weight = 0;
    for (size_t state = number * TASK_STATES; state < end; state++) {
        const mb_weight safe = later[edges[state].safe];
        const mb_weight mine = later[edges[state].mine];
        if_safe[state] = safe;
        earlier[state] =
            round_up(MB_X_ONE * mb_weight_value(safe) + x * mb_weight_value(mine), shift);
        max_weight = MB_MAX(max_weight, earlier[state]);
    }
    s->max_weight[number] = max_weight;
}

minebase_status mb_weights_sweep(mb_weights *weights, uint32_t x, mb_work *work, mb_error *error)
{
    const mb_automaton *const automaton = weights->automaton;
    const size_t tasks = (weights->row_size + TASK_STATES - 1) / TASK_STATES;
    const uint64_t effort = weights->row_size * WORK_PER_STATE;
    mb_weight max_weight = round_up(UINT64_C(1) << MB_WEIGHT_BITS, 0);
    const int cells = mb_grid_cells(&weights->grid);
    mb_weight *const spare = weights->rows + (size_t)cells * weights->row_size;
    cell_step s = {.weights = weights, .later = spare, .earlier = spare + weights->row_size};
    weights->x = x;
    for (size_t state = 0; state < automaton->states[0]; state++)
        s.later[state] = automaton->accepts[state] ? max_weight : 0;

    for (; s.cell < cells; s.cell++) {
        const uint64_t most = (MB_X_ONE + x) * mb_weight_value(max_weight);
        weights->shifts[s.cell] = (uint8_t)MB_MAX(bits_of(most) - MB_WEIGHT_BITS, 0);
        mb_parallel_run(run_task, &s, tasks, mb_work_threads(work, effort));
        max_weight = 0;
        for (size_t task = 0; task < tasks; task++)
            max_weight = MB_MAX(max_weight, s.max_weight[task]);
        mb_weight *const finished = s.earlier;
        s.earlier = s.later;
        s.later = finished;
        MB_TRY(mb_work_advance(work, effort, error));
    }
    weights->start = s.later[MB_START_STATE];
    return MINEBASE_OK;
}
