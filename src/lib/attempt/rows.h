/* Picks out of free text whatever looks like a row of a board, and says what lies around it. */
#ifndef MB_ATTEMPT_ROWS_H
#define MB_ATTEMPT_ROWS_H

#include "base/text.h"

/* What lies between two runs of cells. */
typedef struct {
    int newlines;
    bool ends_row; /* it has a row separator, such as a slash or a closing bracket */
    bool has_comma;
    bool has_label;
    bool is_bold; /* a `**` has opened and not closed */
    bool has_words_on_first_line;
    bool has_words_on_later_line;
    bool has_words_on_last_line;
} mb_gap;

typedef struct {
    span text; /* from its first cell to its last */
    size_t cells;
    bool has_click;
    size_t open; /* cells that are a puzzle's `?` */
    mb_gap before;
    mb_gap after;
} mb_reply_row;

/* A reader may be copied, and the copy continues from the same position. */
typedef struct {
    const char *start;
    span rest;
    size_t cols;
    mb_reply_row next; /* the first run of cells of the next row; empty at the end */
} mb_row_reader;

/* The board that is wanted has this many columns. */
mb_row_reader mb_row_reader_of(span text, int cols);

/* Returns false after the last. */
bool mb_row_reader_next(mb_row_reader *reader, mb_reply_row *row);

/* Copies as many of the row's cells as fit, without the spacing between them. */
span mb_reply_row_cells(const mb_reply_row *row, char *buffer, size_t size);

#endif
