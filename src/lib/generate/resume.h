/* Decides whether a partial file left by an earlier run can be trusted. */
#ifndef MB_GENERATE_RESUME_H
#define MB_GENERATE_RESUME_H

#include "table/replay.h"

/* Succeeds if the database, open for writing, is the start of the very table that the reader's
 * format and size describe. It then prepares the reader, and adds what is there to the tally. Only
 * a status that blames the contents shows that it is not. */
minebase_status mb_resume(mb_reader *partial, mb_tally *tally, mb_error *error);

#endif
