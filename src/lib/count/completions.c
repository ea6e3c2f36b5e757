/* Forward dynamic programming over the states that the givens can reach. Each has a polynomial,
 * whose coefficient k is the ways to get there with k mines in the open cells so far. Where safe
 * cells are the scarcer kind, k counts those instead, which keeps the polynomials short. */
#include "count/completions.h"

#include "count/grid.h"

enum { MAX_WIDTH = 12, MAX_WIDTH_OF_ANY_LENGTH = 8 };

typedef struct {
    uint32_t state;
    uint16_t low; /* only the coefficients from `low` up to `end` have been set */
    uint16_t end;
} reached;

typedef struct {
    reached *states;
    uint32_t *ways; /* a polynomial for each */
    uint32_t count;
} frontier;

typedef struct {
    frontier now;
    frontier next;
    uint32_t *indexes; /* a sparse set: each state's index in `next`, or garbage if it is absent */
    uint32_t limit;    /* sums saturate here */

    bool counts_mines; /* or else safe cells */
    int wanted;        /* how many of the open cells are of the counted kind */
    int open;          /* open cells that are still to be read */
} forward_pass;

minebase_status mb_completions_check(mb_shape shape, mb_error *error)
{
    static const int max_length[MAX_WIDTH - MAX_WIDTH_OF_ANY_LENGTH] = {128, 64, 40, 24};
    const int width = MB_MIN(shape.rows, shape.cols);
    if (width <= MAX_WIDTH_OF_ANY_LENGTH ||
        (width <= MAX_WIDTH &&
         MB_MAX(shape.rows, shape.cols) <= max_length[width - MAX_WIDTH_OF_ANY_LENGTH - 1]))
        return MINEBASE_OK;
    return MB_FAIL(
        error, MINEBASE_TOO_LARGE,
        "a %dx%d puzzle is too wide to count quickly: it must fit in 8x255, 9x%d, 10x%d, "
        "11x%d or 12x%d, either way round",
        shape.rows, shape.cols, max_length[0], max_length[1], max_length[2], max_length[3]);
}

static uint32_t *ways_at(const forward_pass *p, const frontier *f, uint32_t index)
{
    return f->ways + index * ((size_t)p->wanted + 1);
}

/* Adds the polynomial at `index` in `now`, times x^shift, to that of `state` in `next`. */
MB_INLINE void follow(forward_pass *p, uint32_t index, uint32_t state, int shift)
{
    const int low = MB_MAX(p->now.states[index].low + shift, p->wanted - p->open);
    const int end = MB_MIN(p->now.states[index].end + shift, p->wanted + 1);
    if (state == MB_LOST_STATE || low >= end)
        return;
    if (p->indexes[state] >= p->next.count || p->next.states[p->indexes[state]].state != state) {
        p->indexes[state] = p->next.count;
        p->next.states[p->next.count++] = (reached){state, (uint16_t)low, (uint16_t)low};
    }
    reached *const target = &p->next.states[p->indexes[state]];
    const uint32_t *const terms = ways_at(p, &p->now, index);
    uint32_t *const sums = ways_at(p, &p->next, p->indexes[state]);
    const uint32_t limit = p->limit;
    for (int k = MB_MIN(low, target->low); k < MB_MAX(end, target->end); k++) {
        const uint32_t sum = (k >= target->low && k < target->end ? sums[k] : 0) +
                             (k >= low && k < end ? terms[k - shift] : 0);
        sums[k] = MB_MIN(sum, limit);
    }
    target->low = (uint16_t)MB_MIN(low, target->low);
    target->end = (uint16_t)MB_MAX(end, target->end);
}

static void read_cell(forward_pass *p, const mb_edges *edges, unsigned given)
{
    const bool is_open = given == MB_OPEN;
    p->open -= is_open;
    p->next.count = 0;
    for (uint32_t index = 0; index < p->now.count; index++) {
        const mb_edges to = edges[p->now.states[index].state];
        if (!(given & MB_GIVEN_MINE))
            follow(p, index, to.safe, is_open && !p->counts_mines);
        if (!(given & MB_GIVEN_SAFE))
            follow(p, index, to.mine, is_open && p->counts_mines);
    }
    const frontier spare = p->now;
    p->now = p->next;
    p->next = spare;
}

size_t mb_completions_bytes(int width, int scarcer)
{
    const size_t frontier_bytes = sizeof(reached) + ((size_t)scarcer + 1) * sizeof(uint32_t);
    return mb_largest_layer(width).states * (2 * frontier_bytes + sizeof(uint32_t));
}

static bool start(forward_pass *p, mb_buffer *scratch, int width)
{
    const size_t states = mb_largest_layer(width).states;
    const size_t ways = states * ((size_t)p->wanted + 1);
    if (!mb_buffer_reserve(scratch, mb_completions_bytes(width, p->wanted)))
        return false;
    p->now.states = (void *)scratch->data;
    p->next.states = p->now.states + states;
    p->now.ways = (void *)(p->next.states + states);
    p->next.ways = p->now.ways + ways;
    p->indexes = memset(p->next.ways + ways, 0, states * sizeof *p->indexes);
    p->now.states[p->now.count++] = (reached){MB_START_STATE, 0, 1};
    p->now.ways[0] = 1;
    return true;
}

minebase_status mb_count_completions(mb_completer *completer, const mb_automaton *automaton,
                                     const mb_question *question, const mb_givens *givens,
                                     uint32_t limit, uint32_t *count, mb_error *error)
{
    const mb_case c = question->asked;
    *count = 0;
    if (mb_has_lone_cell(c)) {
        mb_cell lone[MB_MAX_COUNT_CELLS];
        const uint32_t layouts = mb_lone_cells(question, givens, false, lone);
        *count = MB_MIN(layouts, limit);
        return MINEBASE_OK;
    }

    uint8_t cells[MB_MAX_COUNT_CELLS];
    mb_grid grid = mb_grid_of(c);
    mb_grid_set_givens(&grid, mb_view_of(c, false), mb_question_click(question), givens, cells);
    forward_pass p = {.limit = limit};
    for (int cell = 0; cell < mb_grid_cells(&grid); cell++)
        p.open += cells[cell] == MB_OPEN;
    const int mines = c.mines - givens->mine_count;
    p.counts_mines = mines <= p.open - mines;
    p.wanted = MB_MIN(mines, p.open - mines);
    if (p.wanted < 0)
        return MINEBASE_OK;
    if (!start(&p, &completer->scratch, grid.width))
        return MB_FAIL_MEMORY(error);

    for (int row = 0; row < grid.height && p.now.count > 0; row++) {
        for (int col = 0; col < grid.width; col++)
            read_cell(&p, automaton->edges[col], cells[row * grid.width + col]);
        MB_TRY(mb_work_advance(&completer->work, p.now.count, error));
    }
    for (uint32_t index = 0; index < p.now.count; index++)
        if (automaton->accepts[p.now.states[index].state])
            *count = MB_MIN(*count + ways_at(&p, &p.now, index)[p.wanted], limit);
    return MINEBASE_OK;
}
