/* Scoring a reply to a case or a puzzle, and the public calls for that. */
#include "attempt/score.h"

#include <stdio.h>

#include "attempt/reply.h"

void mb_scorer_free(minebase_scorer *scorer)
{
    mb_prover_free(&scorer->prover);
    mb_automata_free(&scorer->automata);
    mb_buffer_free(&scorer->completer.scratch);
}

minebase_status mb_score_count(minebase_scorer *scorer, uint32_t limit, uint32_t *completions,
                               mb_error *error)
{
    const mb_question question = mb_question_of(scorer->attempt.asked, scorer->attempt.click);
    const int width = mb_width_of(question.asked);
    scorer->completer.work = (mb_work){.effort = scorer->effort};
    MB_TRY(mb_automata_add(&scorer->automata, width, &scorer->completer.work, error));
    return mb_count_completions(&scorer->completer, &scorer->automata.of_width[width], &question,
                                &scorer->puzzle, limit, completions, error);
}

/* A contradicted given outranks the faults found by playing the board, so this overwrites them. */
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

minebase_status mb_score_begin(minebase_scorer *scorer, const mb_query *query, mb_error *error)
{
    const mb_case c = query->question.asked;
    const mb_cell *click = mb_question_click(&query->question);
    MB_TRY(mb_click_validate(c, click, error));
    scorer->has_puzzle = query->puzzle.text != NULL;
    if (scorer->has_puzzle) {
        MB_TRY(mb_puzzle_read(query->puzzle, c, click, &scorer->puzzle, error));
        MB_TRY(mb_completions_check(scorer->puzzle.shape, error));
        click = scorer->puzzle.has_click ? &scorer->puzzle.click : click;
    }
    if (click)
        scorer->click = *click;
    mb_attempt_begin(&scorer->attempt, c, click ? &scorer->click : NULL);
    return MINEBASE_OK;
}

minebase_status mb_score_finish(minebase_scorer *scorer, mb_error *error)
{
    mb_attempt *const attempt = &scorer->attempt;
    if (scorer->has_puzzle && attempt->impossible) {
        uint32_t completions = 0;
        MB_TRY(mb_score_count(scorer, 1, &completions, error));
        if (completions > 0)
            MB_FAULT(&attempt->verdict, MINEBASE_FAULT_FALSE_IMPOSSIBLE,
                     "the answer is Impossible, but a winning board completes the puzzle");
    } else {
        MB_TRY(mb_attempt_judge(attempt, &scorer->prover, error));
    }
    if (scorer->has_puzzle && attempt->verdict.safe_cells > 0)
        judge_givens(&scorer->puzzle, &attempt->board, &attempt->verdict);
    return MINEBASE_OK;
}

minebase_status mb_score(minebase_scorer *scorer, const mb_query *query, span reply,
                         mb_error *error)
{
    MB_TRY(mb_score_begin(scorer, query, error));
    if (scorer->reading == MINEBASE_READ_EXACTLY)
        mb_attempt_add_answer(&scorer->attempt, reply);
    else if (scorer->reading == MINEBASE_READ_STRICTLY)
        mb_reply_read_strictly(reply, &scorer->attempt);
    else
        mb_reply_read(reply, &scorer->attempt);
    return mb_score_finish(scorer, error);
}

minebase_status minebase_scorer_open(minebase_reading reading, int threads,
                                     minebase_progress *progress, void *context,
                                     minebase_scorer **scorer)
{
    *scorer = NULL;
    if ((unsigned)reading > MINEBASE_READ_EXACTLY || threads < 0)
        return MINEBASE_INVALID_INPUT;
    *scorer = calloc(1, sizeof **scorer);
    if (!*scorer)
        return MINEBASE_NO_MEMORY;
    (*scorer)->reading = reading;
    (*scorer)->effort = (minebase_effort){threads, 0, progress, context};
    return MINEBASE_OK;
}

void minebase_scorer_close(minebase_scorer *scorer)
{
    if (scorer)
        mb_scorer_free(scorer);
    free(scorer);
}

minebase_status minebase_scorer_score(minebase_scorer *scorer, int rows, int cols, int mines,
                                      const minebase_cell *click, const char *puzzle,
                                      const char *reply, size_t length, minebase_fault *fault,
                                      double *revealed, char *message, size_t size)
{
    const mb_case c = {rows, cols, mines};
    const mb_query query = {mb_question_of(c, click), {puzzle, puzzle ? strlen(puzzle) : 0}};
    mb_error error;
    /* A question stores "no click" as row -1, so the caller's click is checked here first. */
    minebase_status status = mb_click_validate(c, click, &error);
    if (status == MINEBASE_OK)
        status = mb_score(scorer, &query, (span){reply, length}, &error);
    if (status != MINEBASE_OK)
        return mb_copy_message(status, &error, message, size);
    *fault = scorer->attempt.verdict.fault;
    *revealed = mb_share_revealed(&scorer->attempt.verdict);
    snprintf(message, size, "%s", scorer->attempt.verdict.message);
    return MINEBASE_OK;
}

minebase_status minebase_score(int rows, int cols, int mines, const minebase_cell *click,
                               const char *puzzle, const char *reply, size_t length,
                               minebase_fault *fault, double *revealed, char *message, size_t size)
{
    minebase_scorer scorer = {.reading = MINEBASE_READ_FREELY, .effort.threads = 1};
    const minebase_status status = minebase_scorer_score(
        &scorer, rows, cols, mines, click, puzzle, reply, length, fault, revealed, message, size);
    mb_scorer_free(&scorer);
    return status;
}

minebase_status minebase_score_strict(int rows, int cols, int mines, const minebase_cell *click,
                                      const char *puzzle, const char *reply, size_t length,
                                      minebase_fault *fault, double *revealed, char *message,
                                      size_t size)
{
    minebase_scorer scorer = {.reading = MINEBASE_READ_STRICTLY, .effort.threads = 1};
    const minebase_status status = minebase_scorer_score(
        &scorer, rows, cols, mines, click, puzzle, reply, length, fault, revealed, message, size);
    mb_scorer_free(&scorer);
    return status;
}
