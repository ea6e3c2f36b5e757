/* The JSON that both the program and the server write. No call adds a line end. */
#ifndef MB_WRITERS_JSON_H
#define MB_WRITERS_JSON_H

#include "count/question.h"
#include "writers/format.h"

/* With its quotes. It adds at most six bytes for each of the text's. */
void json_add_string(mb_buffer *out, span text);

/* Enough for an item of this shape without a click, and for a few characters on either side. */
static inline size_t json_item_bytes(int rows, int cols)
{
    enum { BESIDE_THE_BOARD = 96 };
    return BESIDE_THE_BOARD + (size_t)rows * ((size_t)cols + 2);
}

void json_add_item(mb_buffer *out, const document *doc, const mb_item *it);

/* `probability` is ignored if there are no layouts. */
void json_add_count(mb_buffer *out, const mb_question *question, const char *wins,
                    const char *layouts, double probability);

void json_add_info(mb_buffer *out, const minebase_info *info);

#endif
