/* One ranking serves every height and mine count of a width. With a click it takes two, since that
 * lies elsewhere on the grid when a shape is read by columns. */
#include "dataset/uniform.h"

#include "base/words.h"
#include "count/question.h"
#include "game/player.h"
#include "verify/check.h"

/* Each width has two places. The odd one is for shapes whose click moves as they are turned. */
static int ranking_of(mb_shape shape, const mb_cell *click)
{
    const bool click_moves = click && click->row != click->col && shape.cols > shape.rows;
    return 2 * (MB_MIN(shape.rows, shape.cols) - 1) + click_moves;
}

/* Finds the grids that cover these shapes, with no more than so many mines. */
static void plan(const mb_selection *chosen, const mb_shape *shapes, size_t count, int most_mines,
                 mb_grid grids[MB_RANKINGS])
{
    memset(grids, 0, MB_RANKINGS * sizeof *grids);
    for (size_t i = 0; i < count; i++) {
        const mb_range mines = mb_selection_mines(chosen, shapes[i]);
        const mb_grid own = mb_grid_of((mb_case){shapes[i].rows, shapes[i].cols, mines.low});
        mb_grid *const grid = &grids[ranking_of(shapes[i], chosen->click)];
        grid->width = own.width;
        grid->height = MB_MAX(grid->height, own.height);
        grid->most_safe = MB_MAX(grid->most_safe, own.most_safe);
        grid->most_mines = MB_MAX(grid->most_mines, MB_MIN(mines.high, most_mines));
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
static int mines_that_fit(const mb_selection *chosen, const mb_shape *shapes, size_t count,
                          uint64_t memory)
{
    int fits = chosen->mines.low - 1;
    for (int fails = MB_MAX_COUNT_CELLS; fails - fits > 1;) {
        const int middle = (fits + fails) / 2;
        mb_grid grids[MB_RANKINGS];
        plan(chosen, shapes, count, middle, grids);
        if (bytes_for(grids) <= memory)
            fits = middle;
        else
            fails = middle;
    }
    return fits < chosen->mines.low ? -1 : fits;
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

static minebase_status plan_within(const mb_selection *chosen, const mb_shape *shapes, size_t count,
                                   uint64_t memory, mb_grid grids[MB_RANKINGS], mb_error *error)
{
    for (size_t i = count; i-- > 0;) {
        if (MB_MIN(shapes[i].rows, shapes[i].cols) > MINEBASE_MAX_COUNT_WIDTH) {
            mb_error_set(error, "%dx%d is too wide to draw uniformly in any memory", shapes[i].rows,
                         shapes[i].cols);
            return refuse(-1, memory, error);
        }
    }
    plan(chosen, shapes, count, chosen->mines.high, grids);
    const uint64_t needed = bytes_for(grids);
    if (needed <= memory)
        return MINEBASE_OK;
    mb_error_set(error, "drawing this selection uniformly needs %s of memory, and the limit is %s",
                 mb_bytes_needed(needed).text, mb_bytes(memory).text);
    return refuse(mines_that_fit(chosen, shapes, count, memory), memory, error);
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
        mb_grid_lay(&grid, (mb_view){.is_transposed = i % 2 == 1}, u->click, NULL, cells);
        MB_TRY(mb_ranking_build(&u->rankings[i], &grid, mb_ranking_words(&grid), &u->automata, work,
                                error));
    }
    return MINEBASE_OK;
}

minebase_status mb_uniform_open(mb_uniform_sampler **sampler, const mb_selection *chosen,
                                minebase_effort effort, mb_error *error)
{
    *sampler = calloc(1, sizeof **sampler);
    if (!*sampler)
        return MB_FAIL_MEMORY(error);
    (*sampler)->click = chosen->click;
    mb_work work;
    MB_TRY(mb_work_start(&work, effort, error));

    mb_shape *shapes = NULL;
    size_t count = 0;
    mb_grid grids[MB_RANKINGS];
    minebase_status status = mb_selection_shapes(chosen, &shapes, &count, error);
    if (status == MINEBASE_OK)
        status = plan_within(chosen, shapes, count, work.effort.memory, grids, error);
    free(shapes);
    MB_TRY(status);
    (*sampler)->spare_bytes = work.spare = mb_spare_bytes(work.effort.memory, bytes_for(grids));
    return build(*sampler, grids, &work, error);
}

void mb_uniform_close(mb_uniform_sampler *sampler)
{
    if (!sampler)
        return;
    for (int i = 0; i < MB_RANKINGS; i++)
        mb_ranking_free(&sampler->rankings[i]);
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
        const int place = draw_below(random, c.rows * c.cols);
        mb_board_surround(board, c.rows, c.cols, cells[count > 1 ? place : 0]);
        return mb_check_board(c, click, board, error);
    }

    const mb_ranking *const ranking =
        &sampler->rankings[ranking_of((mb_shape){c.rows, c.cols}, click)];
    if (!mb_ranking_draw(ranking, c, random, board))
        return mb_reject(c, "the solver can win it, but counting gives no layout to draw", error);
    mb_cells zeros;
    const int zero_count = click ? 0 : mb_find_zeros(board, &zeros, MB_BEST_ISA);
    if (click)
        mb_board_set_click(board, *click);
    else if (zero_count > 0)
        mb_board_set_click(board, mb_cells_at(&zeros, c.cols, draw_below(random, zero_count)));
    return mb_check_board(c, click, board, error);
}
