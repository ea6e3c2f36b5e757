/* Turns a rank into a layout. It keeps what a sweep forgets: for every cell, state and number of
 * mines, the ways to finish. Layouts with one safe cell have no zero, and are not among these. */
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
    size_t words; /* in a number, lowest first; all ones stands for too many */
    size_t row_words;
    int32_t row_of_no_mines[MB_MAX_COUNT_CELLS + 1]; /* or where that row would be */
    size_t bytes;
} mb_ranking;

/* The words that any count of the grid fits in. */
size_t mb_ranking_words(const mb_grid *grid);

/* What building one takes, its automaton included. */
uint64_t mb_ranking_bytes(const mb_grid *grid, size_t words);
uint64_t mb_ranking_work(const mb_grid *grid, size_t words);

/* Builds it for a grid with its givens, which are copied, and adds its automaton to the set. That
 * must outlive the ranking. Free it even on failure. */
minebase_status mb_ranking_build(mb_ranking *ranking, const mb_grid *grid, size_t words,
                                 mb_automata *automata, mb_work *work, mb_error *error);
void mb_ranking_free(mb_ranking *ranking);

/* The rest take a case within the grid. */

/* Its winning layouts, in ranking->words words. */
const uint64_t *mb_ranking_total(const mb_ranking *ranking, mb_case c);

/* A place on the way through a layout: at the start, or just after a mine. */
typedef struct {
    mb_cell last; /* in the grid */
    int mines;    /* still to come */
    uint32_t state;
} mb_position;

typedef struct {
    mb_position at;
    uint64_t first; /* the ranks of the layouts that pass here */
    uint64_t count;
} mb_waypoint;

/* The way to one layout, most of which leads to its neighbours in rank too. A zeroed one
 * is ready. */
typedef struct {
    mb_board board; /* the caller may set its click */
    int depth;
    mb_waypoint path[MB_MAX_COUNT_CELLS + 1];
} mb_cursor;

/* Moves to the layout with so many before it, safe before mine in the order that the automaton
 * reads. The grid is the case's own, turned; its numbers have one word; and the rank is less than
 * the total. */
void mb_ranking_seek(const mb_ranking *ranking, mb_case c, uint64_t rank, mb_cursor *cursor);

/* Any of the layouts, each exactly as likely, with no click. The grid is not turned, and may be
 * higher than the case. False if the total is 0, or too many. */
bool mb_ranking_draw(const mb_ranking *ranking, mb_case c, mb_random *random, mb_board *board);

#endif
