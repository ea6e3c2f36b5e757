/* An item's board as text or as cells, whichever way it came. */
#include "writers/item.h"

void item_add_case(mb_buffer *out, const mb_item *it, char separator)
{
    mb_buffer_number(out, (uint64_t)it->asked.rows);
    mb_buffer_add(out, &separator, 1);
    mb_buffer_number(out, (uint64_t)it->asked.cols);
    mb_buffer_add(out, &separator, 1);
    mb_buffer_number(out, (uint64_t)it->asked.mines);
}

void item_add_rows(mb_buffer *out, const mb_item *it, const char *separator, const char *impossible)
{
    if (!mb_item_has_board(it)) {
        mb_buffer_text(out, impossible);
        return;
    }
    const size_t cols = (size_t)it->asked.cols;
    const size_t gap = separator[1] == '\0' ? 1 : 2;
    const size_t size = (size_t)it->asked.rows * (cols + gap);
    char *text = mb_buffer_extend(out, size);
    if (!text)
        return;
    if (it->bands)
        mb_answer_rows(it->bands, separator, text, size);
    for (int row = 0; it->cells && row < it->asked.rows; row++, text += cols + gap) {
        mb_board_row_cells(it->cells, row, ".*c", text);
        memcpy(text + cols, separator, gap);
    }
    out->size -= gap;
}

const mb_board *item_cells(const mb_item *it, mb_board *scratch)
{
    if (it->cells)
        return it->cells;
    const mb_record record = mb_answer_record(it->bands);
    mb_board_expand(scratch, it->asked.rows, it->asked.cols, &record);
    return scratch;
}
