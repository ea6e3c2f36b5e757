/* The counts in a table: those of every shape whose shorter side is at most some width. Only
 * format2_counts.c knows their rows. */
#ifndef MB_TABLE_COUNTS_H
#define MB_TABLE_COUNTS_H

#include "count/decimals.h"
#include "table/reader.h"

/* The width of the counts, cut down to the table's own shorter side. */
static inline int mb_count_width_within(mb_shape largest, int width)
{
    return MB_MIN(width, MB_MIN(largest.rows, largest.cols));
}

static inline bool mb_shape_has_counts(mb_shape shape, int width)
{
    return MB_MIN(shape.rows, shape.cols) <= width;
}

/* The number of cases that have a count. */
static inline uint64_t mb_counted_cases(mb_shape largest, int width)
{
    const uint64_t few_rows = mb_case_count((mb_shape){width, largest.cols});
    const uint64_t few_cols = mb_case_count((mb_shape){largest.rows, width});
    return few_rows + few_cols - mb_case_count((mb_shape){width, width});
}

/* An overestimate of the bytes that the counts add to the file. */
uint64_t mb_counts_expected_bytes(mb_shape largest, int width);

/* An overestimate of the size of a whole file, with counts up to any width. */
static inline uint64_t mb_file_expected_bytes(const mb_table_format *version, mb_shape largest,
                                              int width)
{
    return version->expected_bytes(largest) +
           mb_counts_expected_bytes(largest, mb_count_width_within(largest, width));
}

/* Gives the width of the stored counts, which is 0 if there are none. */
minebase_status mb_counts_width(mb_reader *reader, int *width, mb_error *error);

/* Reads the counts of a shape that has them, indexed by mines. It checks their checksum, and that
 * none exceeds its number of layouts. `probabilities` may be NULL. Free the list even on failure.
 * Several threads may call this at once. */
minebase_status mb_counts_read(mb_reader *reader, mb_shape shape, mb_decimals *wins,
                               double *probabilities, mb_error *error);

/* Makes the same checks, and discards the counts. */
minebase_status mb_counts_check(mb_reader *reader, mb_shape shape, mb_error *error);

/* MINEBASE_DAMAGED unless there are just as many rows as this width needs. */
minebase_status mb_counts_check_rows(const mb_reader *reader, int width, mb_error *error);

/* For the writer. Stores the counts of a shape whose rows are its shorter side, which start at
 * wins[first]. They serve its transpose too. */
minebase_status mb_counts_store(const mb_reader *file, mb_shape shape, const mb_decimals *wins,
                                size_t first, const double *probabilities, mb_error *error);
minebase_status mb_counts_store_width(const mb_reader *file, int width, mb_error *error);

#endif
