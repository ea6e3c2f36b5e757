/* Checks everything in a table, without the solver. */
#ifndef MB_TABLE_AUDIT_H
#define MB_TABLE_AUDIT_H

#include "table/reader.h"

/* Told on the caller's thread, in the order of the file. */
typedef struct {
    void (*fault)(void *context, const char *message);
    void *context;
} mb_audit_listener;

/* MINEBASE_DAMAGED, with the first fault as its message, if there is any. Without a listener the
 * audit stops there; with one it goes on, and names the first fault of every shape or section.
 * Counts up to `recount_width` are counted again, and wider ones only held to their checksums. The
 * effort's progress runs up once for the cases, and again for those counts. If they need too much
 * memory, MINEBASE_TOO_LARGE comes before any work. */
minebase_status mb_audit(mb_reader *reader, int recount_width, const minebase_effort *effort,
                         const mb_audit_listener *listener, mb_error *error);

#endif
