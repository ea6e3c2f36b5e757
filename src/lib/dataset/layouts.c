/* Every winning layout of a case once, in lexicographic order. Item i is the layout of rank i, so a
 * thread or a shard can start anywhere. */
#include "answer/counting.h"
#include "base/humanize.h"
#include "count/ranking.h"
#include "dataset/dataset.h"
#include "game/player.h"
#include "verify/check.h"

enum { RANK_WORDS = 1 }; /* no one could write out more than 2^64 layouts */

typedef struct {
    minebase_dataset dataset;
    mb_question question;
    mb_automata automata;
    mb_ranking ranking;
    mb_cell lone_cells[MB_MAX_COUNT_CELLS]; /* used instead of the ranking, with one safe cell */
} layouts;

static void find_board(const layouts *l, uint64_t rank, mb_cursor *cursor)
{
    const mb_case c = l->question.asked;
    mb_board *const board = &cursor->board;
    if (mb_has_lone_cell(c)) {
        mb_board_surround(board, c.rows, c.cols, l->lone_cells[rank]);
        return;
    }
    mb_ranking_seek(&l->ranking, c, rank, cursor);
    mb_cells zeros;
    if (mb_question_click(&l->question))
        mb_board_set_click(board, l->question.click);
    else if (mb_find_zeros(board, &zeros, MB_BEST_ISA) > 0)
        mb_board_set_click(board, mb_cells_at(&zeros, c.cols, 0));
}

static minebase_status make(const minebase_dataset *dataset, void *workspace, uint64_t index,
                            mb_item *it, mb_error *error)
{
    const layouts *const l = (const layouts *)dataset;
    mb_cursor *const cursor = workspace;
    find_board(l, index, cursor);
    *it = (mb_item){.asked = l->question.asked,
                    .solvable = true,
                    .click = mb_question_click(&l->question),
                    .cells = &cursor->board};
    return mb_check_board(it->asked, it->click, it->cells, error);
}

static void close_layouts(minebase_dataset *dataset)
{
    layouts *const l = (layouts *)dataset;
    mb_ranking_free(&l->ranking);
    mb_automata_free(&l->automata);
}

static minebase_status rank_layouts(layouts *l, const mb_givens *givens, minebase_effort effort,
                                    mb_error *error)
{
    const mb_case c = l->question.asked;
    const mb_cell *const click = mb_question_click(&l->question);
    mb_grid grid = mb_grid_of(c);
    uint8_t cells[MB_MAX_COUNT_CELLS];
    mb_grid_set_givens(&grid, mb_view_of(c, true), click, givens, cells);
    mb_work work;
    MB_TRY(mb_work_start(&work, effort, error));
    MB_TRY(mb_work_check_memory(&work, "listing", c,
                                MB_PROGRAM_BYTES + mb_ranking_bytes(&grid, RANK_WORDS), error));
    l->dataset.spare_bytes = MB_MIN(work.spare, MB_PIPELINE_BYTES);
    work.total = mb_ranking_work(&grid, RANK_WORDS);
    MB_TRY(mb_ranking_build(&l->ranking, &grid, RANK_WORDS, &l->automata, &work, error));

    l->dataset.count = *mb_ranking_total(&l->ranking, c);
    if (l->dataset.count > INT64_MAX)
        return MB_FAIL(error, MINEBASE_TOO_LARGE,
                       "%dx%d with %s has 2^63 winning layouts or more, too many to list; narrow "
                       "them with --given, or draw some with 'minebase sample'",
                       c.rows, c.cols, mb_counted((uint64_t)c.mines, "mine").text);
    return givens ? MINEBASE_OK : mb_check_has_wins(c, click, l->dataset.count > 0, error);
}

static minebase_status open_layouts(minebase_dataset *dataset, minebase_effort effort,
                                    mb_error *error)
{
    layouts *const l = (layouts *)dataset;
    const minebase_recipe *const recipe = &dataset->recipe;
    const mb_case c = {recipe->rows.low, recipe->cols.low, recipe->mines.low};
    mb_givens grid = {0};
    const mb_givens *const givens = recipe->givens ? &grid : NULL;
    if (givens)
        MB_TRY(mb_givens_add_text(&grid, span_of(recipe->givens), error));
    MB_TRY(mb_question_make(c, recipe->click, givens, &l->question, error));
    if (!mb_has_lone_cell(c))
        return rank_layouts(l, givens, effort, error);
    dataset->count =
        mb_lone_cells(&l->question, givens, mb_view_of(c, true).is_transposed, l->lone_cells);
    return MINEBASE_OK;
}

const mb_dataset_kind mb_layouts = {
    .size = sizeof(layouts),
    .open = open_layouts,
    .close = close_layouts,
    .make = make,
    .workspace_size = sizeof(mb_cursor),
};
