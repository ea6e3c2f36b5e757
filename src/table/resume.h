/* Decides whether a partial file left by an earlier run can be trusted. */
#ifndef MB_TABLE_RESUME_H
#define MB_TABLE_RESUME_H

#include "table/database.h"
#include "table/layout.h"

/* True if the database, open for writing, is the start of this very table. It then adds what is
 * there to the tally. */
bool mb_resume(const mb_database *db, mb_shape largest, mb_tally *tally);

#endif
