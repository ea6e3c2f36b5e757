/* Starts with every cell given, and opens them in random order for as long as the completions stay
 * few enough. Opening a cell never loses a completion, so a given that had to stay once must stay
 * for good, and after one pass none can be removed. */
#include "dataset/puzzle_maker.h"

#include "verify/check.h"
#include "verify/grader.h"

enum { NEIGHBOURS = 8 };

static minebase_status count(mb_puzzle_maker *m, const mb_givens *givens, uint32_t limit,
                             uint32_t *completions, mb_error *error)
{
    return mb_count_completions(&m->completer, m->automaton, &m->question, givens, limit,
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
    contradict(&m->solvable.givens, cell);
    MB_TRY(count(m, &m->solvable.givens, limit, gain, error));
    contradict(&m->solvable.givens, cell);
    return MINEBASE_OK;
}

/* A step of the inside-out Fisher-Yates shuffle. */
static void insert_at_random(mb_cell *list, int length, mb_cell cell, mb_random *random)
{
    const int index = mb_random_below(random, length + 1);
    list[length] = index < length ? list[index] : cell;
    list[index] = cell;
}

/* Lists the givens other than the click in m->order, and returns their number. */
static int shuffle_givens(mb_puzzle_maker *m)
{
    const mb_givens *const puzzle = &m->solvable.givens;
    int listed = 0;
    for (mb_cell cell = {0, 0}; cell.row < puzzle->shape.rows; cell.row++)
        for (cell.col = 0; cell.col < puzzle->shape.cols; cell.col++)
            if (mb_givens_have(puzzle, cell) && !mb_cells_equal(cell, puzzle->click))
                insert_at_random(m->order, listed++, cell, m->random);
    return listed;
}

static minebase_status remove_givens(mb_puzzle_maker *m, uint32_t most, mb_error *error)
{
    const int givens = shuffle_givens(m);
    for (int i = 0; i < givens; i++) {
        uint32_t gain = 0;
        MB_TRY(count_gain(m, m->order[i], most + 1, &gain, error));
        if (m->solvable.solutions + gain <= most) {
            mb_givens_remove(&m->solvable.givens, m->order[i]);
            m->solvable.solutions += gain;
        }
    }
    return MINEBASE_OK;
}

minebase_status mb_puzzle_make(mb_puzzle_maker *maker, const mb_board *board, int mines,
                               uint32_t most, mb_error *error)
{
    const mb_cell click = mb_board_click(board);
    maker->question = mb_question_of((mb_case){board->rows, board->cols, mines}, &click);
    mb_givens *const givens = &maker->solvable.givens;
    *givens = (mb_givens){.shape = {board->rows, board->cols}, .has_click = true, .click = click};
    for (mb_cell cell = {0, 0}; cell.row < board->rows; cell.row++)
        for (cell.col = 0; cell.col < board->cols; cell.col++)
            mb_givens_add(givens, cell, mb_cells_has(&board->mines, cell.row, cell.col));
    maker->solvable.solutions = 1;
    MB_TRY(remove_givens(maker, most, error));

    /* The solutions were added up given by given. Counting them at once checks that sum. */
    uint32_t solutions = 0;
    MB_TRY(count(maker, givens, maker->solvable.solutions + 1, &solutions, error));
    if (solutions != maker->solvable.solutions)
        return mb_reject(maker->question.asked, "two counts of a puzzle's solutions differ", error);
    return MINEBASE_OK;
}

/* A puzzle with one solution belongs to that layout's split, which the caller has checked. Any
 * other could come from layouts in different splits, so its givens must also hash to the split. */
static bool is_in_split(const mb_puzzle_maker *m, const mb_puzzle *puzzle)
{
    return puzzle->solutions == 1 || !mb_selection_filters_layouts(m->selection) ||
           mb_split_of_puzzle(&puzzle->givens) == m->selection->split;
}

static minebase_status grade(const mb_puzzle_maker *m, mb_puzzle *puzzle, const mb_board *solution,
                             bool *is_wanted, mb_error *error)
{
    *is_wanted = true;
    if (!m->levels)
        return MINEBASE_OK;
    MB_TRY(mb_grade(m->question.asked, &puzzle->givens, solution, m->levels->high, &puzzle->level,
                    error));
    *is_wanted = puzzle->level >= m->levels->low && puzzle->level <= m->levels->high;
    return MINEBASE_OK;
}

minebase_status mb_puzzle_is_wanted(mb_puzzle_maker *maker, const mb_board *board, bool *is_wanted,
                                    mb_error *error)
{
    *is_wanted = is_in_split(maker, &maker->solvable);
    return *is_wanted ? grade(maker, &maker->solvable, board, is_wanted, error) : MINEBASE_OK;
}

static void move_given(mb_givens *puzzle, mb_cell from, mb_cell to)
{
    mb_givens_add(puzzle, to, mb_cells_has(&puzzle->mines, from.row, from.col));
    mb_givens_remove(puzzle, from);
}

/* Lists in random order the open neighbours where a given would contradict the board. Those beside
 * the click are left out, because a given there would show at a glance. */
static int shuffle_targets(const mb_puzzle_maker *m, const mb_board *board, mb_cell given,
                           mb_cell targets[NEIGHBOURS])
{
    const bool is_mine = mb_cells_has(&board->mines, given.row, given.col);
    const mb_area area = mb_area_around(board->rows, board->cols, given, 1);
    int listed = 0;
    for (mb_cell cell = area.first; cell.row <= area.last.row; cell.row++)
        for (cell.col = area.first.col; cell.col <= area.last.col; cell.col++)
            if (mb_cells_has(&board->mines, cell.row, cell.col) != is_mine &&
                !mb_givens_have(&m->solvable.givens, cell) &&
                !mb_cells_touch(cell, m->question.click))
                insert_at_random(targets, listed++, cell, m->random);
    return listed;
}

static minebase_status is_wanted_twin(mb_puzzle_maker *m, bool *is_wanted, mb_error *error)
{
    uint32_t completions = 0;
    *is_wanted = false;
    if (!is_in_split(m, &m->twin))
        return MINEBASE_OK;
    MB_TRY(count(m, &m->twin.givens, 1, &completions, error));
    return completions == 0 ? grade(m, &m->twin, NULL, is_wanted, error) : MINEBASE_OK;
}

minebase_status mb_puzzle_make_twin(mb_puzzle_maker *maker, const mb_board *board, bool *found,
                                    mb_error *error)
{
    *found = false;
    const int givens = shuffle_givens(maker);
    for (int i = 0; i < givens && !*found; i++) {
        mb_cell targets[NEIGHBOURS];
        const int target_count = shuffle_targets(maker, board, maker->order[i], targets);
        for (int k = 0; k < target_count && !*found; k++) {
            maker->twin.givens = maker->solvable.givens;
            move_given(&maker->twin.givens, maker->order[i], targets[k]);
            MB_TRY(is_wanted_twin(maker, found, error));
        }
    }
    return MINEBASE_OK;
}
