/* Reading a board from text as the contest's judge does. */
#include "attempt/attempt.h"

#include <stdio.h>
#include <string.h>

#include "answer/solve.h"
#include "base/humanize.h"

void mb_attempt_begin(mb_attempt *attempt, mb_case asked, const mb_cell *click)
{
    attempt->asked = asked;
    attempt->click = click;
    attempt->rows_read = 0;
    attempt->impossible = false;
    mb_verdict_clear(&attempt->verdict);
    attempt->board.rows = asked.rows;
    attempt->board.cols = asked.cols;
    attempt->board.click_row = attempt->board.click_col = MB_NO_CLICK;
}

static void add_cells(mb_attempt *attempt, const char *text)
{
    mb_board *const board = &attempt->board;
    const int row = attempt->rows_read;
    memset(board->mines.row[row], 0, sizeof board->mines.row[row]);
    for (int col = 0; col < board->cols; col++) {
        if (text[col] == '*') {
            mb_cells_flip(&board->mines, row, col);
        } else if (text[col] != '.') {
            if (board->click_row != MB_NO_CLICK)
                MB_FAULT(&attempt->verdict, MINEBASE_FAULT_CLICK,
                         "a second click 'c' at row %d, column %d", row + 1, col + 1);
            board->click_row = row;
            board->click_col = col;
        }
    }
}

static void add_row(mb_attempt *attempt, const char *text, size_t length)
{
    const mb_case asked = attempt->asked;
    if (attempt->rows_read >= asked.rows)
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_SIZE, "the board has more than %s",
                 mb_counted((uint64_t)asked.rows, "row").text);
    else if (length != (size_t)asked.cols)
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_SIZE, "row %d has %s%s, not %d",
                 attempt->rows_read + 1, length > MINEBASE_MAX_SIDE ? "over " : "",
                 mb_counted(MB_MIN(length, MINEBASE_MAX_SIDE), "cell").text, asked.cols);
    else
        add_cells(attempt, text);
    attempt->rows_read = MB_MIN(attempt->rows_read, asked.rows) + 1;
}

static bool is_cell(char c)
{
    return c == '.' || c == '*' || c == 'c' || c == 'C';
}

void mb_attempt_add_line(mb_attempt *attempt, span text)
{
    mb_verdict *const verdict = &attempt->verdict;
    text = span_trim(text);
    if (text.length == 0 || verdict->fault == MINEBASE_FAULT_FORMAT)
        return;

    size_t cells = 0;
    while (cells < text.length && is_cell(text.text[cells]))
        cells++;
    span rest = text;
    const bool says_impossible = span_take_word(&rest, "impossible");

    if (attempt->impossible)
        MB_FAULT(verdict, MINEBASE_FAULT_FORMAT, "stray text %s after Impossible",
                 mb_quoted(text).text);
    else if (cells == text.length)
        add_row(attempt, text.text, text.length);
    else if (says_impossible && rest.length == 0 && attempt->rows_read == 0)
        attempt->impossible = true;
    else if (says_impossible)
        MB_FAULT(verdict, MINEBASE_FAULT_FORMAT, "%s: the word Impossible must be the whole answer",
                 mb_quoted(text).text);
    else
        MB_FAULT(verdict, MINEBASE_FAULT_FORMAT,
                 "%s is not a row of '.', '*' and 'c': it has %s%s at column %zu",
                 mb_quoted(text).text,
                 (unsigned char)text.text[cells] > 127 ? "the non-ASCII byte " : "",
                 mb_quoted((span){text.text + cells, 1}).text, cells + 1);
}

void mb_attempt_add_text(mb_attempt *attempt, span text)
{
    while (text.length > 0)
        mb_attempt_add_line(attempt, span_take_line(&text));
}

void mb_attempt_add_answer(mb_attempt *attempt, span text)
{
    if (text.length == 0)
        MB_FAULT(&attempt->verdict, MINEBASE_FAULT_SIZE,
                 "the board has 0 rows, not %d; to claim that there is none, pass \"Impossible\"",
                 attempt->asked.rows);
    mb_attempt_add_text(attempt, text);
}

minebase_status mb_attempt_judge(mb_attempt *attempt, mb_prover *prover, mb_error *error)
{
    mb_verdict *const verdict = &attempt->verdict;
    if (!attempt->impossible && attempt->rows_read < attempt->asked.rows)
        MB_FAULT(verdict, MINEBASE_FAULT_SIZE, "the board has %s, not %d",
                 mb_counted((uint64_t)attempt->rows_read, "row").text, attempt->asked.rows);
    if (verdict->fault != MINEBASE_FAULT_NONE)
        return MINEBASE_OK;
    if (attempt->impossible)
        return mb_judge_impossible(prover, attempt->asked, attempt->click, &attempt->board, verdict,
                                   error);
    mb_judge_board(&attempt->board, attempt->asked.mines, attempt->click, verdict);
    return MINEBASE_OK;
}

minebase_status minebase_judge_click(int rows, int cols, int mines, const minebase_cell *click,
                                     const char *text, size_t length, minebase_fault *fault,
                                     char *message, size_t size)
{
    const mb_case asked = {rows, cols, mines};
    mb_attempt attempt;
    mb_error error;
    minebase_status status = mb_click_validate(asked, click, &error);
    if (status == MINEBASE_OK) {
        mb_prover prover = {0};
        mb_attempt_begin(&attempt, asked, click);
        mb_attempt_add_answer(&attempt, (span){text, length});
        status = mb_attempt_judge(&attempt, &prover, &error);
        mb_prover_free(&prover);
    }
    if (status == MINEBASE_OK)
        *fault = attempt.verdict.fault;
    snprintf(message, size, "%s", status == MINEBASE_OK ? attempt.verdict.message : error.message);
    return status;
}

minebase_status minebase_judge(int rows, int cols, int mines, const char *text, size_t length,
                               minebase_fault *fault, char *message, size_t size)
{
    return minebase_judge_click(rows, cols, mines, NULL, text, length, fault, message, size);
}
