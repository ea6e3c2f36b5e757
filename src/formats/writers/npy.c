/* npy: one NumPy structured array, in version 1.0 of that format. */
#include <inttypes.h>

#include "writers/format.h"

enum {
    PREFIX_BYTES = 10, /* magic, version, and the header's length */
    ALIGNMENT = 64,    /* of the data */
};

/* The numbers are 32 bits wide so that rows * cols cannot overflow in the user's arithmetic. */
static void write_header(mb_buffer *out, const document *doc)
{
    mb_buffer text = {0};
    mb_buffer_printf(&text,
                     "{'descr': [('rows', '<i4'), ('cols', '<i4'), ('mines', '<i4'), "
                     "('solvable', '|b1'), ('cells', '|u1', (%d, %d))",
                     doc->largest.rows, doc->largest.cols);
    if (doc->has_faults)
        mb_buffer_printf(&text, ", ('fault', '<U%d')", MB_FAULT_CHARS);
    mb_buffer_printf(&text, "], 'fortran_order': False, 'shape': (%" PRIu64 ",), }", doc->count);
    mb_buffer_printf(&text, "%*s", (int)(ALIGNMENT - (PREFIX_BYTES + text.size) % ALIGNMENT), "\n");

    mb_buffer_add(out, "\x93NUMPY\x01\x00", PREFIX_BYTES - 2);
    mb_buffer_add(out, (uint8_t[]){(uint8_t)text.size, (uint8_t)(text.size >> 8)}, 2);
    mb_buffer_printf(out, "%.*s", (int)text.size, text.data);
    out->failed |= text.failed;
    mb_buffer_free(&text);
}

static void write_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    const mb_packing packing = {doc->largest, doc->has_faults};
    char *const packed = mb_buffer_extend(out, mb_packed_size(packing));
    if (packed)
        mb_item_pack(it, packing, packed);
}

const format format_npy = {
    .name = "npy",
    .traits = FORMAT_BINARY | FORMAT_COUNTED | FORMAT_WRONG | FORMAT_PADDED,
    .bytes_per_cell = 1,
    .begin = write_header,
    .write = write_item,
};
