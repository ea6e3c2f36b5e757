/* One ranking serves every height and mine count of a width. With a click it takes two, since that
 * lies elsewhere on the grid when a shape is read by columns. Where rankings would be too large,
 * a wide sampler walks through the weights of one case. */
#include "dataset/uniform.h"

#include "base/humanize.h"
#include "count/question.h"
#include "game/player.h"
#include "solver/rule.h"
#include "verify/check.h"

/* The index of a shape's ranking. A shape with more columns than rows is read transposed, so its
 * click has its row and column swapped. That needs a ranking of its own, unless the two are equal.
 * So a width has one at index 2 * (width - 1), and the next is for the swapped click. */
static int ranking_of(mb_shape shape, const mb_cell *click)
{
    const bool click_moves = click && click->row != click->col && shape.cols > shape.rows;
    return 2 * (MB_MIN(shape.rows, shape.cols) - 1) + click_moves;
}

/* Whether any selected shape is too wide for a ranking. *shape is then the last that is. */
static bool find_too_wide(const mb_selection *chosen, mb_shape *shape)
{
    const int rows = MB_MAX(chosen->rows.low, MINEBASE_MAX_COUNT_WIDTH + 1);
    const int cols = MB_MAX(chosen->cols.low, MINEBASE_MAX_COUNT_WIDTH + 1);
    for (shape->rows = chosen->rows.high; shape->rows >= rows; shape->rows--)
        for (shape->cols = chosen->cols.high; shape->cols >= cols; shape->cols--)
            if (mb_selection_has_shape(chosen, *shape))
                return true;
    return false;
}

/* Finds the grids that cover a selection, of which no shape is too wide. */
static void plan(const mb_selection *chosen, mb_grid grids[MB_RANKINGS])
{
    memset(grids, 0, MB_RANKINGS * sizeof *grids);
    for (mb_shape shape = {chosen->rows.low, 0}; shape.rows <= chosen->rows.high; shape.rows++) {
        for (shape.cols = chosen->cols.low; shape.cols <= chosen->cols.high; shape.cols++) {
            if (!mb_selection_has_shape(chosen, shape))
                continue;
            const mb_range mines = mb_selection_mines(chosen, shape);
            const mb_grid own = mb_grid_of((mb_case){shape.rows, shape.cols, mines.low});
            mb_grid *const grid = &grids[ranking_of(shape, chosen->click)];
            grid->width = own.width;
            grid->height = MB_MAX(grid->height, own.height);
            grid->max_safe = MB_MAX(grid->max_safe, own.max_safe);
            grid->max_mines = MB_MAX(grid->max_mines, mines.high);
        }
    }
}

static uint64_t bytes_for(const mb_grid grids[MB_RANKINGS])
{
    uint64_t bytes = MB_PROGRAM_BYTES;
    for (const mb_grid *grid = grids; grid < grids + MB_RANKINGS; grid++)
        if (grid->width > 0)
            bytes += mb_ranking_bytes(grid, mb_ranking_words(grid));
    return bytes;
}

bool mb_uniform_fits(const mb_selection *chosen, uint64_t memory)
{
    mb_shape shape;
    if (find_too_wide(chosen, &shape))
        return false;
    mb_grid grids[MB_RANKINGS];
    plan(chosen, grids);
    return bytes_for(grids) <= memory;
}

/* The side of the largest square within which any selection fits, with any click. */
static int side_that_fits(uint64_t memory)
{
    mb_grid grids[MB_RANKINGS] = {{0}};
    for (int side = 1; side <= MINEBASE_MAX_COUNT_WIDTH; side++) {
        for (int i = 0; i < 2 * side - 1; i++) {
            const int width = i / 2 + 1;
            grids[i] = (mb_grid){width, side, width * side - 1, width * side, NULL};
        }
        if (bytes_for(grids) > memory)
            return side - 1;
    }
    return MINEBASE_MAX_COUNT_WIDTH;
}

/* The most mines with which the selection fits, or -1 if none of its mine counts will do. */
static int mines_that_fit(mb_selection chosen, uint64_t memory)
{
    int fits = chosen.mines.low - 1;
    for (int fails = MB_MAX_COUNT_CELLS; fails - fits > 1;) {
        chosen.mines.high = (fits + fails) / 2;
        if (mb_uniform_fits(&chosen, memory))
            fits = chosen.mines.high;
        else
            fails = chosen.mines.high;
    }
    return fits < chosen.mines.low ? -1 : fits;
}

/* Adds what would fit to the reason for a refusal. */
static minebase_status refuse(int mines, uint64_t memory, mb_error *error)
{
    const int side = side_that_fits(memory);
    if (side == 0)
        return MB_FAIL(error, MINEBASE_TOO_LARGE, "%s; nothing would fit", error->message);
    mb_error_set(error, "%s; any selection up to %dx%d would fit", error->message, side, side);
    if (mines > 0)
        mb_error_set(error, "%s, and so would this one with at most %s", error->message,
                     mb_counted((uint64_t)mines, "mine").text);
    return MINEBASE_TOO_LARGE;
}

static minebase_status plan_within(const mb_selection *chosen, uint64_t memory,
                                   mb_grid grids[MB_RANKINGS], mb_error *error)
{
    mb_shape shape;
    if (find_too_wide(chosen, &shape)) {
        mb_error_set(error, "%dx%d is too wide to draw uniformly in any memory", shape.rows,
                     shape.cols);
        return refuse(-1, memory, error);
    }
    plan(chosen, grids);
    const uint64_t needed = bytes_for(grids);
    if (needed <= memory)
        return MINEBASE_OK;
    mb_error_set(error, "drawing this selection uniformly needs %s of memory, and the limit is %s",
                 mb_bytes_needed(needed).text, mb_bytes(memory).text);
    return refuse(mines_that_fit(*chosen, memory), memory, error);
}

static minebase_status build(mb_uniform_sampler *u, const mb_grid grids[MB_RANKINGS], mb_work *work,
                             mb_error *error)
{
    for (const mb_grid *grid = grids; grid < grids + MB_RANKINGS; grid++)
        if (grid->width > 0)
            work->total += mb_ranking_work(grid, mb_ranking_words(grid));
    for (int i = 0; i < MB_RANKINGS; i++) {
        mb_grid grid = grids[i];
        if (grid.width == 0)
            continue;
        uint8_t cells[MB_MAX_COUNT_CELLS];
        mb_grid_set_givens(&grid, (mb_view){.is_transposed = i % 2 == 1}, u->click, NULL, cells);
        MB_TRY(mb_ranking_build(&u->rankings[i], &grid, mb_ranking_words(&grid), &u->automata, work,
                                error));
    }
    return MINEBASE_OK;
}

static minebase_status allocate(mb_uniform_sampler **sampler, const mb_cell *click, mb_error *error)
{
    *sampler = calloc(1, sizeof **sampler);
    if (!*sampler)
        return MB_FAIL_MEMORY(error);
    (*sampler)->click = click;
    return MINEBASE_OK;
}

minebase_status mb_uniform_open(mb_uniform_sampler **sampler, const mb_selection *chosen,
                                minebase_effort effort, mb_error *error)
{
    MB_TRY(allocate(sampler, chosen->click, error));
    mb_work work;
    MB_TRY(mb_work_start(&work, effort, error));
    mb_grid grids[MB_RANKINGS];
    MB_TRY(plan_within(chosen, work.effort.memory, grids, error));
    (*sampler)->spare_bytes = work.spare = mb_spare_bytes(work.effort.memory, bytes_for(grids));
    return build(*sampler, grids, &work, error);
}

static mb_case only_case(const mb_selection *chosen)
{
    return (mb_case){chosen->rows.low, chosen->cols.low, chosen->mines.low};
}

static bool needs_walks(mb_case c, const mb_cell *click)
{
    return !mb_has_lone_cell(c) && mb_is_solvable(c, click);
}

/* Starts the work of a wide sampler, unless it is too large. */
static minebase_status plan_wide(const mb_selection *chosen, minebase_effort effort, mb_work *work,
                                 uint64_t *bytes, mb_error *error)
{
    const mb_case c = only_case(chosen);
    const mb_grid grid = mb_grid_of(c);
    if (grid.width > MINEBASE_MAX_COUNT_WIDTH)
        return MB_FAIL(error, MINEBASE_TOO_LARGE,
                       "%dx%d is too wide to draw uniformly: the shorter side must be at most %d",
                       c.rows, c.cols, MINEBASE_MAX_COUNT_WIDTH);
    MB_TRY(mb_work_start(work, effort, error));
    work->total = mb_automaton_work(grid.width) + mb_walks_work(c);
    *bytes = MB_PROGRAM_BYTES + (needs_walks(c, chosen->click) ? mb_weights_bytes(&grid) : 0);
    return mb_work_check_memory(work, "drawing uniformly from", c, *bytes, error);
}

minebase_status mb_uniform_open_wide(mb_uniform_sampler **sampler, const mb_selection *chosen,
                                     minebase_effort effort, mb_error *error)
{
    MB_TRY(allocate(sampler, chosen->click, error));
    mb_uniform_sampler *const u = *sampler;
    const mb_case c = only_case(chosen);
    mb_work work;
    uint64_t bytes = 0;
    MB_TRY(plan_wide(chosen, effort, &work, &bytes, error));
    u->spare_bytes = work.spare;
    if (!needs_walks(c, u->click))
        return MINEBASE_OK;
    MB_TRY(mb_weights_init(&u->weights, c, u->click, &u->automata, &work, error));
    return mb_walks_prepare(&u->weights, c, &work, error);
}

void mb_uniform_suggest_wide(const mb_selection *chosen, minebase_effort effort, mb_error *error)
{
    mb_work work;
    uint64_t bytes = 0;
    mb_error ignored;
    if (mb_selection_is_one_case(*chosen) &&
        plan_wide(chosen, effort, &work, &bytes, &ignored) == MINEBASE_OK)
        mb_error_set(error, "%s; with --wide, this case needs only %s", error->message,
                     mb_bytes_needed(bytes).text);
}

void mb_uniform_close(mb_uniform_sampler *sampler)
{
    if (!sampler)
        return;
    for (int i = 0; i < MB_RANKINGS; i++)
        mb_ranking_free(&sampler->rankings[i]);
    mb_weights_free(&sampler->weights);
    mb_automata_free(&sampler->automata);
    free(sampler);
}

static int draw_below(mb_random *random, int bound)
{
    return (int)mb_random_up_to(random, (uint64_t)bound - 1);
}

minebase_status mb_uniform_draw(const mb_uniform_sampler *sampler, mb_case c, mb_random *random,
                                mb_board *board, mb_error *error)
{
    const mb_cell *const click = sampler->click;
    if (mb_has_lone_cell(c)) {
        const mb_question question = mb_question_of(c, click);
        mb_cell cells[MB_MAX_COUNT_CELLS];
        const uint32_t count = mb_lone_cells(&question, NULL, false, cells);
        /* The released streams draw among all the cells, even where the click leaves only one. */
        const int index = draw_below(random, c.rows * c.cols);
        mb_board_surround(board, c.rows, c.cols, cells[count > 1 ? index : 0]);
        return mb_check_board(c, click, board, error);
    }

    const mb_ranking *const ranking =
        &sampler->rankings[ranking_of((mb_shape){c.rows, c.cols}, click)];
    if (sampler->weights.rows)
        mb_walks_draw(&sampler->weights, c, random, board);
    else if (!mb_ranking_draw(ranking, c, random, board))
        return mb_reject(c, "the solver can win it, but counting gives no layout to draw", error);
    mb_cells zeros;
    const int zero_count = click ? 0 : mb_find_zeros(board, &zeros, MB_BEST_ISA);
    if (click)
        mb_board_set_click(board, *click);
    else if (zero_count > 0)
        mb_board_set_click(board, mb_cells_at(&zeros, c.cols, draw_below(random, zero_count)));
    return mb_check_board(c, click, board, error);
}
