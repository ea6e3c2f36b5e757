/* Writes the table's answers to a selection, by rows, then columns, then mines. */
#ifndef MB_DATASET_EXPORT_H
#define MB_DATASET_EXPORT_H

#include "dataset/stream.h"
#include "table/reader.h"

minebase_status dataset_export(dataset *d, mb_reader *table, case_kind only, mb_error *error);

#endif
