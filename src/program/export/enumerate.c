/* Item i is the layout of rank i, so a thread or a shard can start anywhere. */
#include "export/enumerate.h"

#include "answer/counting.h"
#include "count/ranking.h"
#include "game/player.h"
#include "verify/check.h"

typedef struct {
    stream stream;
    mb_case asked;
    const mb_cell *click;
    mb_view view;
    mb_automaton automaton;
    mb_ranking ranking;
    mb_cell lone_cells[MB_MAX_COUNT_CELLS]; /* instead, where the only safe cell can be */
} enumeration;

static bool can_be_lone(mb_cell cell, const mb_cell *click, const mb_givens *givens)
{
    if (click && !mb_cells_equal(*click, cell))
        return false;
    return !givens || (!mb_cells_has(&givens->mines, cell.row, cell.col) &&
                       givens->safe_count == mb_cells_has(&givens->safe, cell.row, cell.col));
}

static uint64_t list_lone_cells(enumeration *e, const mb_givens *givens)
{
    const mb_grid grid = mb_grid_of(e->asked);
    uint64_t count = 0;
    for (int place = mb_grid_cells(&grid) - 1; place >= 0; place--) {
        const mb_cell cell = mb_view_cell(e->view, &grid, place / grid.width, place % grid.width);
        if (can_be_lone(cell, e->click, givens))
            e->lone_cells[count++] = cell;
    }
    return count;
}

static minebase_status rank_layouts(enumeration *e, const mb_givens *givens, minebase_effort effort,
                                    mb_error *error)
{
    mb_ranking *const r = &e->ranking;
    r->grid = mb_grid_of(e->asked);
    r->words = 1;
    mb_grid_lay(&r->grid, e->view, e->click, givens, r->givens);

    const int width = r->grid.width;
    const uint64_t bytes =
        MB_PROGRAM_BYTES + mb_automaton_peak_bytes(width) + mb_ranking_bytes(&r->grid, r->words);
    mb_work work;
    MB_TRY(mb_work_start(&work, effort, error));
    MB_TRY(mb_work_check_memory(&work, "listing", e->asked, bytes, error));
    work.total = mb_automaton_work(width) + mb_ranking_work(&r->grid, r->words);
    MB_TRY(mb_automaton_build(&e->automaton, width, &work, error));
    return mb_ranking_build(r, &e->automaton, &work, error);
}

static minebase_status count_items(enumeration *e, const mb_givens *givens, minebase_effort effort,
                                   uint64_t *total, mb_error *error)
{
    const mb_case c = e->asked;
    if (mb_safe_cells(c) == 1) {
        *total = list_lone_cells(e, givens);
        return MINEBASE_OK;
    }
    MB_TRY(rank_layouts(e, givens, effort, error));
    *total = *mb_ranking_total(&e->ranking, c);
    if (*total > INT64_MAX)
        return MB_FAIL(error, MINEBASE_TOO_LARGE,
                       "%dx%d with %s has 2^63 winning layouts or more, too many to list; narrow "
                       "them with --given, or draw some with 'minebase sample --uniform'",
                       c.rows, c.cols, mb_counted((uint64_t)c.mines, "mine").text);
    return givens ? MINEBASE_OK : mb_check_has_wins(c, e->click, *total > 0, error);
}

static void make_board(const enumeration *e, uint64_t rank, mb_cursor *cursor)
{
    const mb_case c = e->asked;
    mb_board *const board = &cursor->board;
    if (mb_safe_cells(c) == 1) {
        mb_board_surround(board, c.rows, c.cols, e->lone_cells[rank]);
        return;
    }
    mb_ranking_seek(&e->ranking, c, e->view, rank, cursor);
    mb_cells zeros;
    if (e->click)
        mb_board_set_click(board, *e->click);
    else if (mb_find_zeros(board, &zeros, MB_BEST_ISA) > 0)
        mb_board_set_click(board, mb_cells_at(&zeros, c.cols, 0));
}

static minebase_status append(const void *job, void *scratch, uint64_t index, mb_buffer *result,
                              mb_error *error)
{
    const enumeration *const e = job;
    mb_cursor *const cursor = scratch;
    make_board(e, index, cursor);
    MB_TRY(mb_check_board(e->asked, e->click, &cursor->board, error));
    item it = {.asked = e->asked, .click = e->click, .solvable = true, .cells = &cursor->board};
    return stream_add(&e->stream, index, &it, result, error);
}

minebase_status dataset_enumerate(dataset *d, const mb_question *question, const mb_givens *givens,
                                  mb_error *error)
{
    const mb_case c = question->asked;
    enumeration e = {.asked = c, .click = mb_question_click(question), .view = mb_view_of(c, true)};
    uint64_t total = 0;
    minebase_status status = count_items(&e, givens, d->effort, &total, error);
    if (status == MINEBASE_OK) {
        const item_maker maker = {append, &e, UINT64_MAX, .scratch_size = sizeof(mb_cursor)};
        stream_init(&e.stream, d, total);
        status = stream_run_items(&e.stream, &maker, error);
    }
    mb_ranking_free(&e.ranking);
    mb_automaton_free(&e.automaton);
    return status;
}
