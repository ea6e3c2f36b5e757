/* For each batch: bounds its counts, sweeps once for each modulus that the bound calls for, and
 * combines the residues.
 *
 * Under the rule `move`, a layout whose first k cells are mines comes from k + 1 deals: any of
 * those mines may have moved there, or none. So the wins are a sum of terms, where term i is the
 * count with the first i cells given as mines. */
#include "count/count.h"

#include <stdlib.h>

#include "count/bound.h"
#include "count/schedule.h"
#include "count/sweep.h"
#include "os/pages.h"

#define TYPICAL_BITS_PER_CELL 0.41

enum { MAX_BYTES_PER_THREAD = 3 << 19 }; /* while it builds an automaton */

typedef struct {
    const mb_counting *request;
    mb_decimals *wins;
    mb_task *tasks;
    uint64_t list_bytes; /* for the questions and their answers */
    mb_work work;
    mb_automaton automaton;
} counter;

/* A batch, and the results of its sweeps so far. */
typedef struct {
    mb_batch batch;
    mb_moduli moduli;
    int pass;
    mb_residue *residues; /* for each task, one for each modulus */
    uint8_t givens[MB_MAX_COUNT_CELLS];
} swept_batch;

uint64_t mb_question_bytes(mb_case c)
{
    /* An answer's residues and digits take under a byte for every four cells. */
    return sizeof(mb_question) + sizeof(mb_task) + 3 * sizeof(size_t) +
           (uint64_t)(c.rows * c.cols) / 4;
}

/* The memory that is in use besides a sweep's own. */
static uint64_t fixed_bytes(const counter *c, int width)
{
    return MB_PROGRAM_BYTES + c->request->reserved + c->list_bytes + mb_automaton_bytes(width);
}

/* Checks the least memory that the request needs, which is with a sweep for each question. */
static minebase_status check_memory(counter *c, mb_error *error)
{
    const mb_counting *const request = c->request;
    for (size_t i = 0; i < request->count; i++)
        c->list_bytes += mb_question_bytes(request->questions[i].asked);
    uint64_t most = 0;
    mb_case largest = {0};
    for (size_t i = 0; i < request->count; i++) {
        const mb_grid grid = mb_task_grid(&c->tasks[i]);
        const uint64_t building =
            mb_automaton_peak_bytes(grid.width) - mb_automaton_bytes(grid.width);
        const uint64_t bytes = fixed_bytes(c, grid.width) + MB_MAX(building, mb_sweep_bytes(&grid));
        if (bytes > most) {
            most = bytes;
            largest = request->questions[c->tasks[i].index].asked;
        }
    }
    return mb_work_check_memory(&c->work, "counting", largest, most, error);
}

static mb_batch batch_at(const counter *c, size_t first)
{
    const uint64_t taken = fixed_bytes(c, c->tasks[first].width) + c->work.spare;
    return mb_schedule_batch(c->tasks + first, c->request->count - first,
                             c->work.effort.memory - taken);
}

static bool needs_bound(const counter *c, const mb_grid *grid)
{
    return !c->request->modulus && mb_moduli_needed(mb_layout_bits(grid)) > 1;
}

static mb_cell click_of(const mb_batch *batch)
{
    const mb_task *const t = batch->tasks;
    return mb_view_cell((mb_view){.is_transposed = t->is_transposed}, &batch->grid, t->click.row,
                        t->click.col);
}

/* The number of terms in the sum for `move`, and otherwise 1. A winning click has safe neighbours,
 * so the leading run of mines ends before the first of them. */
static int terms_of(const counter *c, const mb_batch *batch)
{
    if (c->request->rule != MINEBASE_FIRST_CLICK_MOVE)
        return 1;
    const mb_cell click = click_of(batch);
    const int before = MB_MAX(click.row - 1, 0) * batch->tasks->cols + MB_MAX(click.col - 1, 0);
    return MB_MIN(before, batch->grid.max_mines) + 1;
}

/* An estimate of the number of moduli, for reporting progress. */
static int estimated_passes(const counter *c, const mb_grid *grid)
{
    if (c->request->modulus)
        return 1;
    return mb_moduli_needed(
        MB_MIN(mb_layout_bits(grid), (int)(TYPICAL_BITS_PER_CELL * mb_grid_cells(grid))));
}

static bool is_same_size(const mb_grid *a, const mb_grid *b)
{
    return a->width == b->width && a->height == b->height && a->max_mines == b->max_mines &&
           a->max_safe == b->max_safe;
}

/* The sum is in floating point, since the longest requests take more than 2^64 nanoseconds. */
static uint64_t expected_work(const counter *c)
{
    double work = 0;
    double per_term = 0;
    double for_bound = 0;
    mb_batch batch = {0};
    for (size_t first = 0; first < c->request->count; first += batch.count) {
        const mb_grid last = batch.grid;
        batch = batch_at(c, first);
        const mb_grid *const grid = &batch.grid;
        if (grid->width != last.width)
            work += (double)mb_automaton_work(grid->width);
        if (!is_same_size(grid, &last)) { /* all the clicks of a case have one size */
            per_term = estimated_passes(c, grid) * (double)mb_sweep_work(grid);
            for_bound = needs_bound(c, grid) ? (double)mb_winning_bits_work(grid) : 0;
        }
        work += terms_of(c, &batch) * per_term + for_bound;
    }
    return (uint64_t)MB_MIN(work, (double)INT64_MAX);
}

static void set_givens(swept_batch *b, const mb_givens *givens)
{
    const mb_view view = {.is_transposed = b->batch.tasks->is_transposed};
    const mb_cell click = click_of(&b->batch);
    mb_grid_set_givens(&b->batch.grid, view, click.row == MB_NO_CLICK ? NULL : &click, givens,
                       b->givens);
}

/* Gives a cell as a mine. `number` is its index in the board, in row-major order. */
static void give_mine(swept_batch *b, int number)
{
    const mb_task *const t = b->batch.tasks;
    const int cell = t->is_transposed ? number % t->cols * t->width + number / t->cols : number;
    b->givens[cell] |= MB_GIVEN_MINE;
}

static minebase_status choose_moduli(counter *c, swept_batch *b, mb_error *error)
{
    const mb_grid *const grid = &b->batch.grid;
    if (c->request->modulus) {
        b->moduli = (mb_moduli){1, {c->request->modulus}, {1}};
        return MINEBASE_OK;
    }
    int bits = mb_layout_bits(grid);
    if (needs_bound(c, grid)) {
        int winning_bits = 0;
        MB_TRY(mb_winning_bits(&c->automaton, grid, &c->work, &winning_bits, error));
        bits = MB_MIN(bits, winning_bits);
    }
    for (int terms = 1; terms < terms_of(c, &b->batch); terms *= 2) /* room for their sum */
        bits++;
    mb_moduli_choose(&b->moduli, mb_moduli_needed(bits));

    /* In the total for progress, the real number of passes replaces the estimate. */
    const uint64_t work = (uint64_t)terms_of(c, &b->batch) * mb_sweep_work(grid);
    c->work.total += (uint64_t)b->moduli.count * work;
    c->work.total -= MB_MIN((uint64_t)estimated_passes(c, grid) * work, c->work.total);
    return MINEBASE_OK;
}

static void add_row_counts(void *context, int height, const mb_slots *slots, mb_polynomial counts)
{
    swept_batch *const b = context;
    for (size_t i = 0; i < b->batch.count; i++) {
        const mb_task *const t = &b->batch.tasks[i];
        mb_residue *const sum = &b->residues[i * (size_t)b->moduli.count + (size_t)b->pass];
        if (t->height == height)
            *sum = (*sum + mb_coefficient(slots, counts, t->mines)) % slots->modulus;
    }
}

static minebase_status sweep_each_modulus(counter *c, swept_batch *b, mb_error *error)
{
    const uint64_t bytes = mb_sweep_bytes(&b->batch.grid);
    void *const memory = bytes < SIZE_MAX / 2 ? mb_pages_map((size_t)bytes) : NULL;
    minebase_status status = memory ? MINEBASE_OK : MB_FAIL_MEMORY(error);
    for (int term = 0; term < terms_of(c, &b->batch); term++) {
        if (term > 0)
            give_mine(b, term - 1);
        for (b->pass = 0; status == MINEBASE_OK && b->pass < b->moduli.count; b->pass++)
            status = mb_sweep(&c->automaton, &b->batch.grid, b->moduli.moduli[b->pass], memory,
                              add_row_counts, b, &c->work, error);
    }
    mb_pages_unmap(memory, (size_t)bytes);
    return status;
}

static minebase_status combine(const counter *c, const swept_batch *b, mb_error *error)
{
    const mb_counting *const request = c->request;
    for (size_t i = 0; i < b->batch.count; i++) {
        const size_t index = b->batch.tasks[i].index;
        const mb_question *const question = &request->questions[index];
        mb_big wins;
        mb_moduli_combine(&b->moduli, &b->residues[i * (size_t)b->moduli.count], &wins);
        if (mb_has_lone_cell(question->asked)) /* then every deal wins */
            wins = *mb_deals(request->rule, question, request->givens, &(mb_binomial){0});
        char text[MINEBASE_MAX_COUNT_TEXT];
        mb_big_text(&wins, text);
        MB_TRY(mb_decimals_set(c->wins, index, text, error));
    }
    return MINEBASE_OK;
}

static minebase_status count_batch(counter *c, mb_batch batch, mb_error *error)
{
    if (c->automaton.width != batch.grid.width) {
        mb_automaton_free(&c->automaton);
        MB_TRY(mb_automaton_build(&c->automaton, batch.grid.width, &c->work, error));
    }
    swept_batch b = {.batch = batch};
    set_givens(&b, c->request->givens);
    MB_TRY(choose_moduli(c, &b, error));
    b.residues = calloc(batch.count, (size_t)b.moduli.count * sizeof *b.residues);
    minebase_status status = b.residues ? sweep_each_modulus(c, &b, error) : MB_FAIL_MEMORY(error);
    if (status == MINEBASE_OK)
        status = combine(c, &b, error);
    free(b.residues);
    return status;
}

static minebase_status prepare(counter *c, const mb_counting *request, mb_error *error)
{
    *c = (counter){.request = request};
    if (request->count == 0)
        return mb_check_threads(request->effort.threads, error);
    MB_TRY(mb_work_start(&c->work, request->effort, error));
    c->tasks = calloc(request->count, sizeof *c->tasks);
    if (!c->tasks)
        return MB_FAIL_MEMORY(error);
    mb_schedule_tasks(request, c->tasks);
    return check_memory(c, error);
}

minebase_status mb_count_check(const mb_counting *request, uint64_t *spare, mb_error *error)
{
    counter c;
    const minebase_status status = prepare(&c, request, error);
    *spare = c.work.spare;
    free(c.tasks);
    return status;
}

minebase_status mb_count(const mb_counting *request, mb_decimals *wins, mb_error *error)
{
    MB_TRY(mb_decimals_init(wins, request->count, error));
    counter c;
    minebase_status status = prepare(&c, request, error);
    c.wins = wins;
    /* Memory that the threads cannot use is left for larger batches. */
    c.work.spare = MB_MIN(c.work.spare, (uint64_t)c.work.effort.threads * MAX_BYTES_PER_THREAD);
    c.work.total = status == MINEBASE_OK ? expected_work(&c) : 0;
    if (c.work.total > 0) /* report the estimate before any memory is taken */
        status = mb_work_advance(&c.work, 0, error);
    for (size_t first = 0; status == MINEBASE_OK && first < request->count;) {
        const mb_batch batch = batch_at(&c, first);
        status = count_batch(&c, batch, error);
        first += batch.count;
    }
    mb_automaton_free(&c.automaton);
    free(c.tasks);
    return status;
}
