/* Creating a format's schema, and checking that a file has it. */
#ifndef MB_TABLE_SCHEMA_H
#define MB_TABLE_SCHEMA_H

#include "table/format.h"

/* Creates everything but the sections' rows. */
minebase_status mb_schema_create(const mb_database *db, const mb_table_format *format,
                                 mb_shape largest, mb_error *error);

/* MINEBASE_DAMAGED unless the tables, the view and the helper tables' rows are exactly those that
 * mb_schema_create makes. */
minebase_status mb_schema_check(const mb_database *db, const mb_table_format *format,
                                mb_shape largest, mb_error *error);

#endif
