/* An item as text, as cells and as packed bytes, whether its board is bands or cells. */
#include "dataset/item.h"

#include "dataset/puzzle_text.h"

void mb_item_add_rows(mb_buffer *out, const mb_item *it, const char *separator,
                      const char *impossible)
{
    if (!mb_item_has_board(it)) {
        mb_buffer_text(out, impossible);
        return;
    }
    const size_t cols = (size_t)it->asked.cols;
    const size_t gap = separator[1] == '\0' ? 1 : 2;
    const size_t size = (size_t)it->asked.rows * (cols + gap);
    char *const text = mb_buffer_extend(out, size);
    if (!text)
        return;
    if (it->bands)
        mb_answer_rows(it->bands, separator, text);
    else
        mb_board_rows(it->cells, separator, text);
    out->size -= gap;
}

const mb_board *mb_item_cells(const mb_item *it, mb_board *scratch)
{
    if (it->cells)
        return it->cells;
    const mb_entry entry = mb_answer_entry(it->bands);
    mb_board_expand(scratch, it->asked.rows, it->asked.cols, &entry);
    return scratch;
}

/* Ends a string with NUL, and returns the offset of the next. */
static size_t end_string(mb_buffer *out)
{
    mb_buffer_add(out, "", 1);
    return out->size;
}

minebase_item *mb_item_publish(const mb_item *it)
{
    mb_buffer out = {0};
    mb_buffer_extend(&out, sizeof(minebase_item));
    mb_item_add_rows(&out, it, "\n", "");
    const size_t id = end_string(&out);
    size_t puzzle = 0;
    size_t prompt = 0;
    if (it->puzzle) {
        mb_puzzle_add_id(&out, it->asked, it->puzzle);
        puzzle = end_string(&out);
        mb_puzzle_add_grid(&out, it->puzzle, "\n");
        prompt = end_string(&out);
        mb_puzzle_add_prompt(&out, it->asked, it->puzzle, "\n");
        end_string(&out);
    }
    if (out.failed) {
        mb_buffer_free(&out);
        return NULL;
    }
    minebase_item *const item = (void *)out.data;
    *item = (minebase_item){.rows = it->asked.rows,
                            .cols = it->asked.cols,
                            .mines = it->asked.mines,
                            .solvable = it->solvable,
                            .board = out.data + sizeof *item,
                            .fault = it->fault,
                            .id = it->puzzle ? out.data + id : NULL,
                            .puzzle = it->puzzle ? out.data + puzzle : NULL,
                            .prompt = it->puzzle ? out.data + prompt : NULL,
                            .solutions = it->solutions,
                            .level = it->level};
    return item;
}

size_t mb_packed_size(mb_packing packing)
{
    return 3 * sizeof(uint32_t) + 1 + (size_t)mb_cell_count(packing.largest) +
           (packing.has_fault ? MB_FAULT_CHARS * sizeof(uint32_t) : 0);
}

static char *put_number(char *out, int number)
{
    const uint32_t bytes = MB_LITTLE_ENDIAN_32((uint32_t)number);
    memcpy(out, &bytes, sizeof bytes);
    return out + sizeof bytes;
}

static void put_cells(char *out, size_t stride, const mb_board *board)
{
    static const char codes[] = {MINEBASE_CELL_SAFE, MINEBASE_CELL_MINE, MINEBASE_CELL_CLICK};
    for (int row = 0; row < board->rows; row++, out += stride)
        mb_board_row_cells(board, row, codes, out);
}

void mb_item_pack(const mb_item *it, mb_packing packing, char *out)
{
    out = put_number(out, it->asked.rows);
    out = put_number(out, it->asked.cols);
    out = put_number(out, it->asked.mines);
    *out++ = it->solvable ? 1 : 0;

    const size_t cells = (size_t)mb_cell_count(packing.largest);
    memset(out, MINEBASE_CELL_NONE, cells);
    if (it->cells)
        put_cells(out, (size_t)packing.largest.cols, it->cells);
    else if (it->bands)
        minebase_cells(it->bands, (uint8_t *)out, (size_t)packing.largest.cols);
    out += cells;

    const span name = span_of(packing.has_fault ? minebase_fault_name(it->fault) : "");
    for (size_t i = 0; packing.has_fault && i < MB_FAULT_CHARS; i++)
        out = put_number(out, i < name.length ? name.text[i] : 0);
}
