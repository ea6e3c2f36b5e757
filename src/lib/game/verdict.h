/* What is wrong with a board, if anything. */
#ifndef MB_GAME_VERDICT_H
#define MB_GAME_VERDICT_H

#include "game/board.h"

enum { MB_FAULTS = MINEBASE_FAULT_GIVEN + 1 };

typedef struct {
    minebase_fault fault;
    char message[200]; /* printable ASCII; empty if there is no fault */
    int safe_cells;    /* of the board, or 0 if none was played */
    int revealed;      /* safe cells that the click reveals */
} mb_verdict;

static inline void mb_verdict_clear(mb_verdict *verdict)
{
    verdict->fault = MINEBASE_FAULT_NONE;
    verdict->message[0] = '\0';
    verdict->safe_cells = 0;
}

static inline double mb_share_revealed(const mb_verdict *verdict)
{
    return verdict->safe_cells > 0 ? (double)verdict->revealed / verdict->safe_cells : 0;
}

/* Records a fault unless the verdict already has the same or an earlier one in minebase_fault. The
 * message's arguments are evaluated only if it is recorded, since one answer can repeat a fault
 * millions of times. */
#define MB_FAULT(verdict, fault, ...) \
    (mb_verdict_yields_to(verdict, fault) ? mb_verdict_set(verdict, fault, __VA_ARGS__) : (void)0)

static inline bool mb_verdict_yields_to(const mb_verdict *verdict, minebase_fault fault)
{
    return verdict->fault == MINEBASE_FAULT_NONE || fault < verdict->fault;
}

void mb_verdict_set(mb_verdict *verdict, minebase_fault fault, const char *format, ...)
    MB_PRINTF(3, 4);

/* Plays a board that should have this many mines and this click, and adds what is wrong to the
 * verdict. */
void mb_judge_board(const mb_board *board, int mines, const mb_cell *click, mb_verdict *verdict);

#endif
