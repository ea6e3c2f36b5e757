/* Goes forwards through the automaton with a list of the states reached. Each has a polynomial,
 * whose coefficient k is the ways to get there with k mines in the open cells so far. Where safe
 * cells are the scarcer kind, k counts those instead, which keeps the polynomials short. */
#include "count/completions.h"

#include "count/grid.h"

enum { WIDEST = 12, WIDEST_OF_ANY_LENGTH = 8 };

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
    uint32_t *places; /* of each state in `next`, if it is there */
    uint32_t limit;

    bool counts_mines;
    int wanted; /* open cells of the scarcer kind */
    int open;   /* cells still to be read */
} walk;

minebase_status mb_completions_check(mb_shape shape, mb_error *error)
{
    static const int longest[WIDEST - WIDEST_OF_ANY_LENGTH] = {128, 64, 40, 24};
    const int width = MB_MIN(shape.rows, shape.cols);
    if (width <= WIDEST_OF_ANY_LENGTH ||
        (width <= WIDEST &&
         MB_MAX(shape.rows, shape.cols) <= longest[width - WIDEST_OF_ANY_LENGTH - 1]))
        return MINEBASE_OK;
    return MB_FAIL(
        error, MINEBASE_TOO_LARGE,
        "a %dx%d puzzle is too wide to count quickly: it must fit in 8x255, 9x%d, 10x%d, "
        "11x%d or 12x%d, either way round",
        shape.rows, shape.cols, longest[0], longest[1], longest[2], longest[3]);
}

static uint32_t *ways_at(const walk *w, const frontier *f, uint32_t place)
{
    return f->ways + place * ((size_t)w->wanted + 1);
}

/* Adds the polynomial at a place in `now` to that of a next state, shifted if the cell counts. */
MB_INLINE void follow(walk *w, uint32_t place, uint32_t state, int shift)
{
    const int low = MB_MAX(w->now.states[place].low + shift, w->wanted - w->open);
    const int end = MB_MIN(w->now.states[place].end + shift, w->wanted + 1);
    if (state == MB_LOST_STATE || low >= end)
        return;
    if (w->places[state] >= w->next.count || w->next.states[w->places[state]].state != state) {
        w->places[state] = w->next.count;
        w->next.states[w->next.count++] = (reached){state, (uint16_t)low, (uint16_t)low};
    }
    reached *const target = &w->next.states[w->places[state]];
    const uint32_t *const terms = ways_at(w, &w->now, place);
    uint32_t *const sums = ways_at(w, &w->next, w->places[state]);
    const uint32_t limit = w->limit;
    for (int k = MB_MIN(low, target->low); k < MB_MAX(end, target->end); k++) {
        const uint32_t sum = (k >= target->low && k < target->end ? sums[k] : 0) +
                             (k >= low && k < end ? terms[k - shift] : 0);
        sums[k] = MB_MIN(sum, limit);
    }
    target->low = (uint16_t)MB_MIN(low, target->low);
    target->end = (uint16_t)MB_MAX(end, target->end);
}

static void read_cell(walk *w, const mb_edges *edges, unsigned given)
{
    const bool is_open = given == MB_OPEN;
    w->open -= is_open;
    w->next.count = 0;
    for (uint32_t place = 0; place < w->now.count; place++) {
        const mb_edges to = edges[w->now.states[place].state];
        if (!(given & MB_GIVEN_MINE))
            follow(w, place, to.safe, is_open && !w->counts_mines);
        if (!(given & MB_GIVEN_SAFE))
            follow(w, place, to.mine, is_open && w->counts_mines);
    }
    const frontier spare = w->now;
    w->now = w->next;
    w->next = spare;
}

size_t mb_completions_bytes(int width, int scarcer)
{
    const size_t frontier_bytes = sizeof(reached) + ((size_t)scarcer + 1) * sizeof(uint32_t);
    return mb_largest_layer(width).states * (2 * frontier_bytes + sizeof(uint32_t));
}

static bool start(walk *w, mb_buffer *scratch, int width)
{
    const size_t states = mb_largest_layer(width).states;
    const size_t ways = states * ((size_t)w->wanted + 1);
    if (!mb_buffer_reserve(scratch, mb_completions_bytes(width, w->wanted)))
        return false;
    w->now.states = (void *)scratch->data;
    w->next.states = w->now.states + states;
    w->now.ways = (void *)(w->next.states + states);
    w->next.ways = w->now.ways + ways;
    w->places = memset(w->next.ways + ways, 0, states * sizeof *w->places);
    w->now.states[w->now.count++] = (reached){MB_START_STATE, 0, 1};
    w->now.ways[0] = 1;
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
    mb_grid_lay(&grid, mb_view_of(c, false), mb_question_click(question), givens, cells);
    walk w = {.limit = limit};
    for (int cell = 0; cell < mb_grid_cells(&grid); cell++)
        w.open += cells[cell] == MB_OPEN;
    const int mines = c.mines - givens->mine_count;
    w.counts_mines = mines <= w.open - mines;
    w.wanted = MB_MIN(mines, w.open - mines);
    if (w.wanted < 0)
        return MINEBASE_OK;
    if (!start(&w, &completer->scratch, grid.width))
        return MB_FAIL_MEMORY(error);

    for (int row = 0; row < grid.height && w.now.count > 0; row++) {
        for (int col = 0; col < grid.width; col++)
            read_cell(&w, automaton->edges[col], cells[row * grid.width + col]);
        MB_TRY(mb_work_advance(&completer->work, w.now.count, error));
    }
    for (uint32_t place = 0; place < w.now.count; place++)
        if (automaton->accepts[w.now.states[place].state])
            *count = MB_MIN(*count + ways_at(&w, &w.now, place)[w.wanted], limit);
    return MINEBASE_OK;
}
