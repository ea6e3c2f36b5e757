/* Writes the table's answers to a selection, by rows, then columns, then mines. */
#ifndef MB_EXPORT_TABLE_EXPORT_H
#define MB_EXPORT_TABLE_EXPORT_H

#include "export/stream.h"
#include "table/reader.h"

/* The caller sets the first two, and zeroes the rest. */
typedef struct {
    mb_reader *table;
    mb_case_kind only;

    stream *stream;
    mb_shape *shapes;
    struct shape_start *starts;
    size_t shape_count;
} table_export;

item_source table_export_source(table_export *e);
void table_export_free(table_export *e);

#endif
