/* The columns of a query: what they may be called, and the question that their fields give. */
#ifndef MB_ATTEMPT_QUERY_H
#define MB_ATTEMPT_QUERY_H

#include "base/text.h"
#include "count/question.h"

typedef enum {
    MB_COLUMN_ROWS,
    MB_COLUMN_COLS,
    MB_COLUMN_MINES,
    MB_COLUMN_CLICK_ROW,
    MB_COLUMN_CLICK_COL,
    MB_COLUMN_CLICK, /* read only to refuse a pair */
    MB_COLUMN_PUZZLE,
    MB_COLUMN_BOARD,
    MB_COLUMN_SOLVABLE,
    MB_COLUMN_ERROR,
    MB_COLUMN_FAULT,
    MB_COLUMN_ID,
    MB_COLUMN_SOLUTIONS,
    MB_COLUMN_LEVEL,
    MB_COLUMN_ANSWER,
    MB_COLUMN_PROMPT,
    MB_COLUMN_OTHER
} mb_column_kind;

/* A query needs the first MB_CASE_COLUMNS, and may have any of the first MB_QUERY_COLUMNS. The rest
 * are those of an answer or of a puzzle. */
enum { MB_CASE_COLUMNS = MB_COLUMN_CLICK_ROW, MB_QUERY_COLUMNS = MB_COLUMN_BOARD };

/* Such as "rows" or "click_col". */
const char *mb_column_name(mb_column_kind kind);

typedef struct {
    mb_column_kind kind;
    bool is_alias; /* such as `width`, which counts only where `cols` is absent */
} mb_column;

/* What a header field or a JSON key names, in any letter case. */
mb_column mb_column_named(span name);

/* Where a column occurs among the names of a header or a record. Zeroed, it is absent. */
typedef struct {
    uint32_t count; /* how many names stand for it */
    uint32_t first; /* the indexes of the first and the last */
    uint32_t last;
    bool is_alias;
} mb_column_places;

/* Notes the column that the name at this index stands for. Its own name overrides an alias. */
static inline void mb_column_found(mb_column_places places[MB_COLUMN_OTHER], mb_column column,
                                   uint32_t index)
{
    if (column.kind == MB_COLUMN_OTHER)
        return;
    mb_column_places *const p = &places[column.kind];
    if (p->count == 0 || (p->is_alias && !column.is_alias)) {
        *p = (mb_column_places){1, index, index, column.is_alias};
    } else if (p->is_alias == column.is_alias) {
        p->count++;
        p->last = index;
    }
}

typedef struct {
    mb_question question; /* it may be invalid */
    span puzzle;          /* its text is NULL unless that field holds a grid */
} mb_query;

/* Reads rows, cols and mines. The case may still be invalid. `decimal_commas` says that the file
 * seems to come from a locale with decimal commas. */
minebase_status mb_query_to_case(const span fields[MB_CASE_COLUMNS], bool decimal_commas,
                                 mb_case *c, mb_error *error);

/* Reads the case, and also the click and the puzzle, whose fields may be empty. */
minebase_status mb_query_read(const span fields[MB_QUERY_COLUMNS], bool decimal_commas,
                              mb_query *query, mb_error *error);

/* Reads the grid of a puzzle for a valid case, and a click that may be NULL. */
minebase_status mb_puzzle_read(span text, mb_case c, const mb_cell *click, mb_givens *puzzle,
                               mb_error *error);

/* Applies --click, which may be NULL. It is an error if the question has a different click. */
minebase_status mb_query_add_click(mb_question *question, const mb_cell *click, mb_error *error);

#endif
