/* Checks everything in a table, without the solver. */
#ifndef MB_TABLE_AUDIT_H
#define MB_TABLE_AUDIT_H

#include "table/reader.h"

/* Both calls are made on the caller's thread. */
typedef struct {
    void (*fault)(void *context, const char *message); /* in the order of the file */
    void (*progress)(void *context, uint64_t cases_done);
    void *context;
} mb_audit_listener;

/* MINEBASE_DAMAGED, with the first fault as its message, if there is any. Without a listener the
 * audit stops there; with one it goes on, and names the first fault of every shape or section.
 * Counts up to `recount_width` are counted again, with the effort's memory and progress. Wider ones
 * are only held to their checksums. */
minebase_status mb_audit(mb_reader *reader, int recount_width, const minebase_effort *effort,
                         const mb_audit_listener *listener, mb_error *error);

#endif
