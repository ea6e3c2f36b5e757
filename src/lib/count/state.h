/* The problem as a state and a step: what must be remembered of a layout that is read cell by cell,
 * along rows of one width, to tell at the end whether its zeros are connected and reveal every safe
 * cell. Nothing else in this folder knows the game.
 *
 * A need is a safe cell with no zero beside it yet, and an opening is a group of connected zeros. A
 * layout is lost when a need has no candidate left, or when an opening has none while there is
 * another opening or a need. If the only opening ends with no need left, only mines may follow. */
#ifndef MB_COUNT_STATE_H
#define MB_COUNT_STATE_H

#include <stdbool.h>
#include <stdint.h>

/* A column's candidate is its first undecided cell that can still be a zero, because no mine
 * touches it so far. This bit mask of columns stands for the set of their candidates. */
typedef uint16_t mb_columns;

enum { MB_MAX_OPENINGS = 5 }; /* side by side in 16 columns */

typedef enum { MB_LOST, MB_GROWING, MB_ENDED } mb_phase;

/* Equal states have equal bytes. A zeroed state has lost. */
typedef struct {
    /* down_to[d] has the columns whose candidate is no lower than a row: for d = 0 the row above,
     * for 1 the current row, and for 2 the next. */
    mb_columns down_to[3];

    /* Bit j of needs[n]: a safe cell is hidden unless one of candidates j to j + n is a zero. */
    mb_columns needs[3];

    /* For each group of connected zeros, the candidates that touch it; sorted, largest first. */
    mb_columns openings[MB_MAX_OPENINGS];

    uint16_t phase; /* an mb_phase; once the one opening has ended, only mines may follow */
} mb_state;

mb_state mb_state_start(int width);

/* Reads the cell in this column. */
void mb_state_step(mb_state *state, int width, int col, bool is_mine);

/* Whether a layout that ends here, after a whole row, is won by a click on a zero. */
bool mb_state_wins(mb_state state);

#endif
