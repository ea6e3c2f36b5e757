/* Decides whether a partial file left by an earlier run can be trusted. */
#ifndef MB_TABLE_RESUME_H
#define MB_TABLE_RESUME_H

#include "table/database.h"
#include "table/layout.h"

/* Succeeds if the database, open for writing, is the start of this very table, and adds what is
 * there to the tally. Only a status that blames the contents shows that it is not. */
minebase_status mb_resume(const mb_database *db, mb_shape largest, mb_tally *tally,
                          mb_error *error);

#endif
