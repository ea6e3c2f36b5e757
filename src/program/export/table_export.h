/* Writes the table's answers to a selection, by rows, then columns, then mines. */
#ifndef MB_EXPORT_TABLE_EXPORT_H
#define MB_EXPORT_TABLE_EXPORT_H

#include "export/stream.h"
#include "table/reader.h"

minebase_status stream_table(stream *s, mb_reader *table, mb_case_kind only, mb_error *error);

#endif
