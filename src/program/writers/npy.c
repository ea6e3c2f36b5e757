/* npy: one NumPy structured array, in version 1.0 of that format. */
#include <inttypes.h>

#include "writers/format.h"

enum {
    PREFIX_BYTES = 10, /* magic, version, and the header's length */
    ALIGNMENT = 64,    /* of the data */
    FAULT_CHARS = sizeof "false_impossible" - 1,
};

static void add_little_endian(mb_buffer *out, uint32_t value, size_t size)
{
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    mb_buffer_add(out, bytes, size);
}

/* The numbers are 32 bits wide so that rows * cols cannot overflow in the user's arithmetic. */
static void write_header(mb_buffer *out, const document *doc)
{
    mb_buffer text = {0};
    mb_buffer_printf(&text,
                     "{'descr': [('rows', '<i4'), ('cols', '<i4'), ('mines', '<i4'), "
                     "('solvable', '|b1'), ('cells', '|u1', (%d, %d))",
                     doc->largest.rows, doc->largest.cols);
    if (doc->has_faults)
        mb_buffer_printf(&text, ", ('fault', '<U%d')", FAULT_CHARS);
    mb_buffer_printf(&text, "], 'fortran_order': False, 'shape': (%" PRIu64 ",), }", doc->count);
    mb_buffer_printf(&text, "%*s", (int)(ALIGNMENT - (PREFIX_BYTES + text.size) % ALIGNMENT), "\n");

    mb_buffer_add(out, "\x93NUMPY\x01\x00", PREFIX_BYTES - 2);
    add_little_endian(out, (uint32_t)text.size, 2);
    mb_buffer_printf(out, "%.*s", (int)text.size, text.data);
    out->failed |= text.failed;
    mb_buffer_free(&text);
}

static void fill_cells(char *cells, size_t stride, const mb_board *board)
{
    static const char codes[] = {MINEBASE_CELL_SAFE, MINEBASE_CELL_MINE, MINEBASE_CELL_CLICK};
    for (int row = 0; row < board->rows; row++, cells += stride)
        mb_board_row_cells(board, row, codes, cells);
}

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    add_little_endian(out, (uint32_t)it->asked.rows, 4);
    add_little_endian(out, (uint32_t)it->asked.cols, 4);
    add_little_endian(out, (uint32_t)it->asked.mines, 4);
    add_little_endian(out, it->solvable, 1);

    const size_t size = (size_t)doc->largest.rows * (size_t)doc->largest.cols;
    char *const cells = mb_buffer_extend(out, size);
    if (!cells)
        return;
    memset(cells, MINEBASE_CELL_NONE, size);
    mb_board scratch;
    if (mb_item_has_board(it))
        fill_cells(cells, (size_t)doc->largest.cols, item_cells(it, &scratch));

    const span name = span_of(doc->has_faults ? minebase_fault_name(it->fault) : "");
    for (size_t i = 0; doc->has_faults && i < FAULT_CHARS; i++)
        add_little_endian(out, i < name.length ? (uint8_t)name.text[i] : 0, 4);
}

const format format_npy = {
    .name = "npy",
    .traits = FORMAT_BINARY | FORMAT_COUNTED | FORMAT_WRONG | FORMAT_PADDED,
    .bytes_per_cell = 1,
    .begin = write_header,
    .write = write_item,
};
