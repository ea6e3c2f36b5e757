/* Unranking: turns a rank into a layout. It keeps the whole dynamic programming table, which has
 * the number of ways to finish for every cell, state and number of mines. It leaves out layouts
 * with one safe cell, which have no zero. */
#ifndef MB_COUNT_RANKING_H
#define MB_COUNT_RANKING_H

#include "base/random.h"
#include "count/automaton.h"
#include "count/big.h"
#include "count/grid.h"

/* A zeroed ranking may be freed. Once it is built, any number of threads may read it. */
typedef struct {
    mb_grid grid;
    uint8_t givens[MB_MAX_COUNT_CELLS];
    const mb_automaton *automaton;

    /* A row has a number for each state. The first is all zeros. Then, for each number of cells,
     * comes a row for each number of mines that matters there. */
    uint64_t *rows;
    size_t words; /* in a number, lowest first; all ones means overflow */
    size_t row_words;
    int32_t row_of_no_mines[MB_MAX_COUNT_CELLS + 1]; /* add the mines to get a row's index */
    size_t bytes;
} mb_ranking;

/* The number of 64-bit words that any count of the grid fits in. */
size_t mb_ranking_words(const mb_grid *grid);

/* The memory and work of building a ranking, its automaton included. */
uint64_t mb_ranking_bytes(const mb_grid *grid, size_t words);
uint64_t mb_ranking_work(const mb_grid *grid, size_t words);

/* Builds the ranking of a grid, whose givens are copied. It adds its automaton to `automata`, which
 * must outlive it. Free the ranking even on failure. */
minebase_status mb_ranking_build(mb_ranking *ranking, const mb_grid *grid, size_t words,
                                 mb_automata *automata, mb_work *work, mb_error *error);
void mb_ranking_free(mb_ranking *ranking);

/* The calls below take a case within the grid. */

/* The number of the case's winning layouts, in ranking->words words. */
const uint64_t *mb_ranking_total(const mb_ranking *ranking, mb_case c);

/* A position on a layout's path through the automaton: at the start, or just after a mine. */
typedef struct {
    mb_cell last; /* in the grid */
    int mines;    /* still to come */
    uint32_t state;
} mb_position;

typedef struct {
    mb_position at;
    uint64_t first; /* the range of ranks of the layouts whose paths pass here */
    uint64_t count;
} mb_waypoint;

/* The path of the last layout found. Nearby ranks share most of it, so the next search starts
 * from there. A zeroed cursor is ready. */
typedef struct {
    mb_board board; /* the caller may set its click */
    int depth;
    mb_waypoint path[MB_MAX_COUNT_CELLS + 1];
} mb_cursor;

/* Moves to the layout of this rank. The order is lexicographic, safe before mine, as the automaton
 * reads. The grid must be the case's own and rotated, its numbers must have one word, and the rank
 * must be less than the total. */
void mb_ranking_seek(const mb_ranking *ranking, mb_case c, uint64_t rank, mb_cursor *cursor);

/* Draws a uniformly random layout, with no click. The grid is not rotated, and may be higher than
 * the case. Returns false if the total is 0 or has overflowed. */
bool mb_ranking_draw(const mb_ranking *ranking, mb_case c, mb_random *random, mb_board *board);

#endif
