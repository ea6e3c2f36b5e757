/* The numbers of the file format: its marks, sizes and checksums. */
#ifndef MB_TABLE_LAYOUT_H
#define MB_TABLE_LAYOUT_H

#include "game/record.h"

enum {
    MB_APPLICATION_ID = 0x4D494E45, /* "MINE" */
    MB_FORMAT_UNFINISHED = 0,       /* user_version until the last commit */
    MB_FORMAT_VERSION = 1,
    MB_PAGE_SIZE = 4096,
};

/* A block is the records of one shape, indexed by mines. */
static inline size_t mb_block_bytes(mb_shape shape)
{
    return (size_t)(shape.rows * shape.cols) * sizeof(mb_record);
}

/* The totals of a table's first shapes. */
typedef struct {
    uint64_t shapes;
    uint64_t cases;
    uint32_t impossible;
} mb_tally;

static inline void mb_tally_add(mb_tally *tally, mb_shape shape, uint32_t impossible)
{
    tally->shapes++;
    tally->cases += (uint64_t)(shape.rows * shape.cols);
    tally->impossible += impossible;
}

/* A slight overestimate of the file's size. */
uint64_t mb_expected_bytes(mb_shape largest);

/* The size of a board as text for every case. */
uint64_t mb_text_bytes(mb_shape largest);

uint32_t mb_block_checksum(mb_shape shape, const mb_record *records);
uint32_t mb_extent_checksum(mb_shape largest, uint32_t impossible);

uint32_t mb_block_impossible(mb_shape shape, const mb_record *records);

#endif
