/* Sizes and checksums. */
#include "table/layout.h"

#include <zlib.h>

uint64_t mb_expected_bytes(mb_shape largest)
{
    /* A block leaves part of a page unused, and each SQL table starts a page of its own. */
    const uint64_t overhead = (uint64_t)mb_shape_count(largest) * (MB_PAGE_SIZE / 4);
    return mb_case_count(largest) * sizeof(mb_record) + overhead + UINT64_C(16) * MB_PAGE_SIZE;
}

uint64_t mb_text_bytes(mb_shape largest)
{
    uint64_t bytes = 0;
    for (uint64_t rows = 1; rows <= (uint64_t)largest.rows; rows++)
        for (uint64_t cols = 1; cols <= (uint64_t)largest.cols; cols++)
            bytes += rows * cols * rows * (cols + 1);
    return bytes;
}

/* Covering the shape's numbers means that a block filed under another shape fails too. */
static uint32_t checksum(mb_shape shape, const void *bytes, size_t length)
{
    const uint8_t sides[] = {(uint8_t)shape.rows, (uint8_t)shape.cols};
    return (uint32_t)crc32(crc32(0, sides, sizeof sides), bytes, (uInt)length);
}

uint32_t mb_block_checksum(mb_shape shape, const mb_record *records)
{
    return checksum(shape, records, mb_block_bytes(shape));
}

uint32_t mb_extent_checksum(mb_shape largest, uint32_t impossible)
{
    const uint8_t big_endian[] = {(uint8_t)(impossible >> 24), (uint8_t)(impossible >> 16),
                                  (uint8_t)(impossible >> 8), (uint8_t)impossible};
    return checksum(largest, big_endian, sizeof big_endian);
}

uint32_t mb_block_impossible(mb_shape shape, const mb_record *records)
{
    uint32_t count = 0;
    for (int mines = 0; mines < shape.rows * shape.cols; mines++)
        count += !mb_record_has_board(&records[mines]);
    return count;
}
