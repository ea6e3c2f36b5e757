/* A reply against its puzzle, and minebase_score. */
#include "attempt/score.h"

#include <stdio.h>

#include "attempt/reply.h"

void mb_scorer_free(mb_scorer *scorer)
{
    mb_prover_free(&scorer->prover);
    mb_automata_free(&scorer->automata);
    mb_buffer_free(&scorer->scratch);
}

static minebase_status read_puzzle(mb_givens *puzzle, const mb_task *task, mb_error *error)
{
    *puzzle = (mb_givens){0};
    if (mb_givens_add_text(puzzle, *task->puzzle, error) != MINEBASE_OK ||
        mb_givens_fit(puzzle, task->asked, task->click, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "the puzzle is malformed: %s",
                       error->message);
    return mb_completions_check(puzzle->shape, error);
}

static minebase_status judge_by_counting(mb_scorer *scorer, mb_error *error)
{
    mb_attempt *const attempt = &scorer->attempt;
    const mb_question question = mb_question_of(attempt->asked, attempt->click);
    const int width = mb_width_of(attempt->asked);
    mb_work work = {.effort = {.threads = scorer->threads}};
    uint32_t completions = 0;
    MB_TRY(mb_automata_add(&scorer->automata, width, &work, error));
    MB_TRY(mb_count_completions(&scorer->scratch, &scorer->automata.of_width[width], &question,
                                &scorer->puzzle, 1, &completions, error));
    if (completions > 0)
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_FALSE_IMPOSSIBLE,
                 "the answer is Impossible, but a winning board completes the puzzle");
    return MINEBASE_OK;
}

/* This fault comes before those of playing the board, though its number is higher. */
static void judge_givens(const mb_givens *puzzle, const mb_board *board, mb_verdict *verdict)
{
    for (int row = 0; row < board->rows; row++) {
        for (int col = 0; col < board->cols; col++) {
            const bool is_mine = mb_cells_has(&board->mines, row, col);
            if (mb_cells_has(is_mine ? &puzzle->safe : &puzzle->mines, row, col)) {
                mb_verdict_set(verdict, MINEBASE_FAULT_GIVEN,
                               "row %d, column %d is %s, but the puzzle gives it as %s", row + 1,
                               col + 1, is_mine ? "a mine" : "safe", is_mine ? "safe" : "a mine");
                return;
            }
        }
    }
}

minebase_status mb_score(mb_scorer *scorer, const mb_task *task, span reply, mb_error *error)
{
    mb_attempt *const attempt = &scorer->attempt;
    const mb_givens *const puzzle = task->puzzle ? &scorer->puzzle : NULL;
    MB_TRY(mb_click_validate(task->asked, task->click, error));
    if (puzzle)
        MB_TRY(read_puzzle(&scorer->puzzle, task, error));
    mb_attempt_begin(attempt, task->asked,
                     puzzle && puzzle->has_click ? &puzzle->click : task->click);
    if (scorer->is_strict)
        mb_reply_read_strictly(reply, attempt);
    else
        mb_reply_read(reply, attempt);
    MB_TRY(puzzle && attempt->impossible ? judge_by_counting(scorer, error)
                                         : mb_attempt_judge(attempt, &scorer->prover, error));

    if (puzzle && attempt->verdict.safe_cells > 0)
        judge_givens(puzzle, &attempt->board, &attempt->verdict);
    return MINEBASE_OK;
}

static minebase_status score_once(bool is_strict, mb_case c, const mb_cell *click,
                                  const char *puzzle, span reply, minebase_fault *fault,
                                  double *revealed, char *message, size_t size)
{
    const span grid = span_of(puzzle ? puzzle : "");
    const mb_task task = {c, click, puzzle ? &grid : NULL};
    mb_scorer scorer = {.threads = 1, .is_strict = is_strict};
    mb_error error;
    const minebase_status status = mb_score(&scorer, &task, reply, &error);
    if (status == MINEBASE_OK) {
        *fault = scorer.attempt.verdict.fault;
        *revealed = mb_share_revealed(&scorer.attempt.verdict);
    }
    snprintf(message, size, "%s",
             status == MINEBASE_OK ? scorer.attempt.verdict.message : error.message);
    mb_scorer_free(&scorer);
    return status;
}

minebase_status minebase_score(int rows, int cols, int mines, const minebase_cell *click,
                               const char *puzzle, const char *reply, size_t length,
                               minebase_fault *fault, double *revealed, char *message, size_t size)
{
    return score_once(false, (mb_case){rows, cols, mines}, click, puzzle, (span){reply, length},
                      fault, revealed, message, size);
}

minebase_status minebase_score_strict(int rows, int cols, int mines, const minebase_cell *click,
                                      const char *puzzle, const char *reply, size_t length,
                                      minebase_fault *fault, double *revealed, char *message,
                                      size_t size)
{
    return score_once(true, (mb_case){rows, cols, mines}, click, puzzle, (span){reply, length},
                      fault, revealed, message, size);
}
