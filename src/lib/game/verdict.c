/* The names of faults, and judging a board by playing it. */
#include "game/verdict.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/humanize.h"
#include "game/player.h"

const char *minebase_fault_name(minebase_fault fault)
{
    static const char *const names[MB_FAULTS] = {
        "none", "format", "size", "click", "mine_count", "unrevealed", "false_impossible", "given",
    };
    return (size_t)fault < MB_FAULTS ? names[fault] : "unknown";
}

void mb_verdict_set(mb_verdict *verdict, minebase_fault fault, const char *format, ...)
{
    verdict->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->message, sizeof verdict->message, format, arguments);
    va_end(arguments);
}

void mb_judge_board(const mb_board *board, int mines, const mb_cell *click, mb_verdict *verdict)
{
    if (board->click_row == MB_NO_CLICK) {
        MB_FAULT(verdict, MINEBASE_FAULT_CLICK, "the board has no click 'c'");
        return;
    }
    if (click && !mb_board_is_click(board, click->row, click->col)) {
        MB_FAULT(verdict, MINEBASE_FAULT_CLICK,
                 "the click is at row %d, column %d, not at row %d, column %d",
                 board->click_row + 1, board->click_col + 1, click->row + 1, click->col + 1);
        return;
    }
    if (mb_cells_has(&board->mines, board->click_row, board->click_col)) {
        MB_FAULT(verdict, MINEBASE_FAULT_CLICK, "the click is on a mine");
        return;
    }

    mb_cells hidden;
    const mb_played played = mb_play(board, &hidden, MB_BEST_ISA);
    verdict->safe_cells = board->rows * board->cols - played.mines;
    verdict->revealed = verdict->safe_cells - played.hidden;
    if (played.mines != mines) {
        MB_FAULT(verdict, MINEBASE_FAULT_MINE_COUNT, "the board has %s, not %d",
                 mb_counted((uint64_t)played.mines, "mine").text, mines);
    } else if (played.hidden > 0) {
        const mb_cell first = mb_cells_at(&hidden, board->cols, 0);
        MB_FAULT(verdict, MINEBASE_FAULT_UNREVEALED,
                 "the click leaves %s unrevealed, the first at row %d, column %d",
                 mb_counted((uint64_t)played.hidden, "safe cell").text, first.row + 1,
                 first.col + 1);
    }
}
