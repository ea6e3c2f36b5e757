/* Starts with every cell given, and opens them in random order for as long as the completions stay
 * few enough. Opening a cell never loses a completion, so a given that had to stay once must stay
 * for good, and one pass leaves none to spare. */
#include "dataset/puzzle_maker.h"

#include "solver/rule.h"
#include "verify/check.h"

enum { FALSE_GIVENS_TRIED = 16 };

static minebase_status count(mb_puzzle_maker *m, uint32_t limit, uint32_t *completions,
                             mb_error *error)
{
    return mb_count_completions(&m->completer, m->automaton, &m->question, &m->puzzle, limit,
                                completions, error);
}

static void contradict(mb_givens *puzzle, mb_cell cell)
{
    const bool was_mine = mb_cells_has(&puzzle->mines, cell.row, cell.col);
    mb_givens_remove(puzzle, cell);
    mb_givens_add(puzzle, cell, !was_mine);
}

/* Counts the completions that removing a given would add: those with the opposite value there. */
static minebase_status count_gain(mb_puzzle_maker *m, mb_cell cell, uint32_t limit, uint32_t *gain,
                                  mb_error *error)
{
    contradict(&m->puzzle, cell);
    MB_TRY(count(m, limit, gain, error));
    contradict(&m->puzzle, cell);
    return MINEBASE_OK;
}

/* Lists in random order the given cells other than the click, or the open ones away from it. */
static int shuffle_cells(const mb_puzzle_maker *m, bool given, mb_cell *order)
{
    const mb_givens *const puzzle = &m->puzzle;
    int listed = 0;
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++) {
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++) {
            const bool is_barred =
                given ? mb_cells_equal(cell, puzzle->click) : mb_cells_touch(cell, puzzle->click);
            if (is_barred || mb_givens_have(puzzle, cell) != given)
                continue;
            const int place = mb_random_below(m->random, listed + 1);
            order[listed] = place < listed ? order[place] : cell;
            order[place] = cell;
            listed++;
        }
    }
    return listed;
}

static minebase_status remove_givens(mb_puzzle_maker *m, uint32_t most, mb_error *error)
{
    const int givens = shuffle_cells(m, true, m->order);
    for (int i = 0; i < givens; i++) {
        uint32_t gain = 0;
        MB_TRY(count_gain(m, m->order[i], most + 1, &gain, error));
        if (m->solutions + gain <= most) {
            mb_givens_remove(&m->puzzle, m->order[i]);
            m->solutions += gain;
        }
    }
    return MINEBASE_OK;
}

/* The number of solutions was added up given by given. This counts it whole. */
static minebase_status check_solutions(mb_puzzle_maker *m, mb_error *error)
{
    uint32_t whole = 0;
    MB_TRY(count(m, m->solutions + 1, &whole, error));
    if (whole != m->solutions)
        return mb_reject(m->question.asked, "two counts of a puzzle's solutions differ", error);
    return MINEBASE_OK;
}

minebase_status mb_puzzle_make(mb_puzzle_maker *maker, const mb_board *board, int mines,
                               uint32_t most, mb_error *error)
{
    const mb_cell click = mb_board_click(board);
    maker->question = mb_question_of((mb_case){board->rows, board->cols, mines}, &click);
    maker->puzzle =
        (mb_givens){.shape = {board->rows, board->cols}, .has_click = true, .click = click};
    for (mb_cell cell = {0, 0}; cell.row < board->rows; cell.row++)
        for (cell.col = 0; cell.col < board->cols; cell.col++)
            mb_givens_add(&maker->puzzle, cell, mb_cells_has(&board->mines, cell.row, cell.col));
    maker->solutions = 1;
    MB_TRY(remove_givens(maker, most, error));
    return check_solutions(maker, error);
}

/* Whether it has too many mines or safe cells. The click's neighbours are safe without being given,
 * so they are added. */
static bool is_plainly_impossible(const mb_puzzle_maker *m)
{
    const mb_case c = m->question.asked;
    const int safe = m->puzzle.safe_count - 1 + mb_neighbourhood_size(c, m->puzzle.click);
    return m->puzzle.mine_count > c.mines || safe > mb_safe_cells(c);
}

static minebase_status find_spare_given(mb_puzzle_maker *m, uint32_t most, bool *has_spare,
                                        mb_error *error)
{
    const int givens = shuffle_cells(m, true, m->order);
    *has_spare = false;
    for (int i = 0; i < givens && !*has_spare; i++) {
        uint32_t gain = 0;
        MB_TRY(count_gain(m, m->order[i], most + 1, &gain, error));
        *has_spare = gain <= most;
    }
    return MINEBASE_OK;
}

static int givens_in(const mb_givens *puzzle)
{
    return puzzle->safe_count + puzzle->mine_count;
}

/* Gives a puzzle that has one solution a cell that contradicts it. Of several such it takes the one
 * that keeps the most givens, because a nearly empty grid would tell that it is impossible. */
minebase_status mb_puzzle_make_impossible(mb_puzzle_maker *maker, const mb_board *board, int mines,
                                          uint32_t most, bool *found, mb_error *error)
{
    MB_TRY(mb_puzzle_make(maker, board, mines, 1, error));
    mb_cell open[MB_MAX_COUNT_CELLS];
    const int open_count = shuffle_cells(maker, false, open);
    maker->solvable = maker->puzzle;
    maker->solutions = 0;
    *found = false;
    for (int i = 0; i < MB_MIN(open_count, FALSE_GIVENS_TRIED); i++) {
        maker->puzzle = maker->solvable;
        mb_givens_add(&maker->puzzle, open[i],
                      !mb_cells_has(&board->mines, open[i].row, open[i].col));
        MB_TRY(remove_givens(maker, 0, error));
        if (is_plainly_impossible(maker) ||
            (*found && givens_in(&maker->puzzle) <= givens_in(&maker->best)))
            continue;
        bool has_spare = false;
        MB_TRY(find_spare_given(maker, most, &has_spare, error));
        if (!has_spare) {
            maker->best = maker->puzzle;
            *found = true;
        }
    }
    maker->puzzle = maker->best;
    return *found ? check_solutions(maker, error) : MINEBASE_OK;
}
