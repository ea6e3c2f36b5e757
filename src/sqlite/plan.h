/* Turns a query's comparisons on rows, cols and mines into a range for each. */
#ifndef MB_SQLITE_PLAN_H
#define MB_SQLITE_PLAN_H

#include "extension.h"

/* The keys come first. */
typedef enum { ROWS, COLS, MINES, SOLVABLE, BOARD, WINS } column;
enum { KEYS = MINES + 1 };

/* Asks SQLite for the value of each comparison, and says how many rows to expect. The plan is text,
 * with two characters for each value: the key's number and the comparison, as in "0=1=2<". */
int plan_make(sqlite3_vtab *table, sqlite3_index_info *query);

/* Narrows the ranges to just the keys that pass those comparisons. */
void plan_apply(const char *plan, int count, sqlite3_value **values, minebase_range ranges[KEYS]);

#endif
