/* Writes the table's answers to a selection, by rows, then columns, then mines. */
#ifndef MB_EXPORT_EXPORT_H
#define MB_EXPORT_EXPORT_H

#include "export/stream.h"
#include "table/reader.h"

minebase_status dataset_export(dataset *d, mb_reader *table, case_kind only, mb_error *error);

#endif
