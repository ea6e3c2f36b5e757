/* Checks everything in a table, without the solver. */
#ifndef MB_TABLE_AUDIT_H
#define MB_TABLE_AUDIT_H

#include "table/reader.h"

/* The callback gets each fault, on the caller's thread and in the order of the file. */
typedef struct {
    void (*fault)(void *context, const char *message);
    void *context;
} mb_audit_listener;

/* MINEBASE_DAMAGED, with the first fault as its message, if there is any. Without a listener the
 * audit stops there; with one it goes on, and names the first fault of every shape or section.
 * Counts up to `recount_width` are computed again, and of wider ones only the checksums are
 * checked. Progress is reported for the cases, and then from 0 again for the counts. If those need
 * too much memory, MINEBASE_TOO_LARGE comes before any work. */
minebase_status mb_audit(mb_reader *reader, int recount_width, const minebase_effort *effort,
                         const mb_audit_listener *listener, mb_error *error);

#endif
