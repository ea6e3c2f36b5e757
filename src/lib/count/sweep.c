/* The transfer-matrix method, one cell per step. A state's polynomial is that of its safe successor
 * plus x times that of its mine successor. Most states have only one live successor, and share its
 * slot without copying. So each step is first planned, which lists the sums that are really needed.
 * All threads then compute those, while one of them plans the next step. */
#include "count/sweep.h"

#include "os/parallel.h"

enum {
    CACHE_BYTES = 24 << 20,
    TASK_COEFFICIENTS = 1 << 16,
    WORK_PER_STATE = 12,
    MIN_UNCACHED_WIDTH = 15, /* from here on, even the states miss the cache */
};

typedef struct {
    mb_polynomial *polynomials; /* for each state */
    mb_sum *sums;
    size_t sum_count;
} plan;

typedef struct {
    const mb_automaton *automaton;
    const mb_grid *grid;
    mb_slots slots;
    uint32_t slot_count;
    uint32_t slots_used; /* none from here on has been used */
    bool *is_live;       /* for each slot: whether a polynomial of the newest plan is in it */
    uint32_t *free_slots;

    int swept;     /* cells done, counting the step that is being computed */
    plan plans[2]; /* double buffer; the current one is plans[swept % 2] */
    size_t task_sums;
} sweeper;

/* Numbers of mines, from `low` up to but not including `end`. */
typedef struct {
    uint16_t low;
    uint16_t end;
} window;

/* The numbers of mines that matter in the first `cells` cells. */
static window window_of(const mb_grid *grid, int cells)
{
    return (window){(uint16_t)mb_min_mines_in(grid, cells),
                    (uint16_t)(mb_max_mines_in(grid, cells) + 1)};
}

static size_t stride_of(const mb_grid *grid)
{
    return (size_t)MB_MIN(grid->max_mines, grid->max_safe) / MB_LINE_RESIDUES * MB_LINE_RESIDUES +
           MB_LINE_RESIDUES;
}

/* A step's sums need slots of their own, in addition to those that hold their terms. */
static uint32_t slots_needed(const mb_grid *grid)
{
    const mb_layer_size size = mb_largest_layer(grid->width);
    return size.states + size.forks;
}

uint64_t mb_sweep_bytes(const mb_grid *grid)
{
    const mb_layer_size size = mb_largest_layer(grid->width);
    return (uint64_t)slots_needed(grid) *
               (stride_of(grid) * sizeof(mb_residue) + sizeof(uint32_t) + sizeof(bool)) +
           2 * (size.states * sizeof(mb_polynomial) + size.forks * sizeof(mb_sum));
}

static uint64_t step_work(const mb_grid *grid, int cells)
{
    const mb_layer_size size = mb_largest_layer(grid->width);
    const window range = window_of(grid, cells);
    const uint64_t work = (uint64_t)size.states * WORK_PER_STATE +
                          (uint64_t)size.forks * (uint64_t)MB_MAX(range.end - range.low, 0);
    return grid->width >= MIN_UNCACHED_WIDTH ? 2 * work : work;
}

uint64_t mb_sweep_work(const mb_grid *grid)
{
    uint64_t work = 0;
    for (int cells = 1; cells <= mb_grid_cells(grid); cells++)
        work += step_work(grid, cells);
    return work;
}

static void *take_array(char **memory, size_t count, size_t size)
{
    *memory += count * size;
    return *memory - count * size;
}

static sweeper sweeper_new(const mb_automaton *automaton, const mb_grid *grid, mb_residue modulus,
                           char *memory)
{
    const mb_layer_size size = mb_largest_layer(grid->width);
    sweeper s = {automaton,
                 grid,
                 {NULL, stride_of(grid), modulus, mb_sweep_bytes(grid) > CACHE_BYTES},
                 .slot_count = slots_needed(grid),
                 .slots_used = 1};
    s.slots.residues = take_array(&memory, s.slot_count * s.slots.stride, sizeof(mb_residue));
    for (int i = 0; i < 2; i++) {
        s.plans[i].polynomials = take_array(&memory, size.states, sizeof(mb_polynomial));
        s.plans[i].sums = take_array(&memory, size.forks, sizeof(mb_sum));
    }
    s.free_slots = take_array(&memory, s.slot_count, sizeof(uint32_t));
    s.is_live = take_array(&memory, s.slot_count, sizeof(bool));

    /* With no cells left, a state that accepts has one way to finish. */
    s.slots.residues[0] = 1;
    s.is_live[0] = true;
    for (uint32_t state = 0; state < automaton->states[0]; state++)
        s.plans[0].polynomials[state] = (mb_polynomial){0, 0, automaton->accepts[state]};
    return s;
}

/* Lists the free slots, lowest first, and returns how many. Clears is_live for the next plan. */
static uint32_t release_slots(sweeper *s)
{
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < s->slots_used; slot++) {
        s->free_slots[count] = slot;
        count += !s->is_live[slot];
    }
    memset(s->is_live, false, s->slots_used);
    return count;
}

static bool overlap(mb_polynomial a, window b)
{
    return MB_MAX(a.low, b.low) < MB_MIN(a.end, b.end);
}

static void plan_step(sweeper *s, int cell)
{
    const int layer = mb_layer_of_cell(s->grid, cell);
    const mb_edges *const edges = s->automaton->edges[layer];
    const mb_polynomial *const later = s->plans[cell % 2].polynomials;
    plan *const p = &s->plans[(cell + 1) % 2];
    const window wanted = window_of(s->grid, cell + 1);
    const window if_safe = s->grid->givens[cell] & MB_GIVEN_MINE ? (window){0} : wanted;
    const window if_mine = s->grid->givens[cell] & MB_GIVEN_SAFE ? (window){0} : wanted;
    const uint32_t free_count = release_slots(s);

    uint32_t sums = 0;
    for (uint32_t state = 0; state < s->automaton->states[layer]; state++) {
        const mb_polynomial safe = later[edges[state].safe];
        mb_polynomial mine = later[edges[state].mine];
        mine.low++;
        mine.end++;
        mb_polynomial result = overlap(safe, if_safe) ? safe : (mb_polynomial){0};
        if (overlap(mine, if_mine) && result.end == 0) {
            result = mine;
        } else if (overlap(mine, if_mine)) {
            result.slot = sums < free_count ? s->free_slots[sums] : s->slots_used++;
            result.low = MB_MAX(MB_MIN(safe.low, mine.low), wanted.low);
            result.end = MB_MIN(MB_MAX(safe.end, mine.end), wanted.end);
            p->sums[sums++] =
                safe.low <= mine.low ? (mb_sum){safe, mine, result} : (mb_sum){mine, safe, result};
        }
        p->polynomials[state] = result;
        s->is_live[result.slot] = true;
    }
    p->sum_count = sums;
}

/* Task 0 plans the next step, and each other task computes some sums of this one. */
static void run_task(void *context, size_t number)
{
    sweeper *const s = context;
    if (number == 0) {
        if (s->swept < mb_grid_cells(s->grid))
            plan_step(s, s->swept);
        return;
    }
    const plan *const p = &s->plans[s->swept % 2];
    const size_t first = (number - 1) * s->task_sums;
    mb_add_polynomials(&s->slots, p->sums + first, MB_MIN(p->sum_count - first, s->task_sums),
                       MB_BEST_ISA);
}

minebase_status mb_sweep(const mb_automaton *automaton, const mb_grid *grid, mb_residue modulus,
                         void *memory, mb_row_callback *on_row, void *context, mb_work *work,
                         mb_error *error)
{
    sweeper s = sweeper_new(automaton, grid, modulus, memory);
    s.task_sums = TASK_COEFFICIENTS / s.slots.stride;
    plan_step(&s, 0);
    for (s.swept = 1; s.swept <= mb_grid_cells(grid); s.swept++) {
        const plan *const p = &s.plans[s.swept % 2];
        const uint64_t effort = step_work(grid, s.swept);
        const int threads = mb_work_threads(work, effort);
        mb_parallel_run(run_task, &s, 1 + (p->sum_count + s.task_sums - 1) / s.task_sums, threads);
        if (s.swept % grid->width == 0)
            on_row(context, s.swept / grid->width, &s.slots, p->polynomials[MB_START_STATE]);
        MB_TRY(mb_work_advance(work, effort, error));
    }
    return MINEBASE_OK;
}
