/* The process's temporary files, folders and children, listed so that a signal handler can remove
 * them. Only one thread may create them. A name stays listed after a rename or a removal. */
#ifndef MB_IO_TEMPORARY_H
#define MB_IO_TEMPORARY_H

#include <signal.h>

#include "os/files.h"

/* As mkstemp and mkdtemp, for a name that ends in XXXXXX. A failure leaves errno set. */
int temporary_make_file(mb_path *name);
bool temporary_make_folder(mb_path *name);

/* Lists a name that is about to be made within a temporary folder. */
bool temporary_add(const char *name);

/* Names the one group of children that must not outlive this process, or 0 for none. */
void temporary_set_process_group(pid_t group);

/* Kills that group, and removes the names, the newest first. It is async-signal-safe. */
void temporary_remove_all(void);

/* Signals are blocked from the first call to the second, which takes what the first returned. */
sigset_t temporary_block_signals(void);
void temporary_unblock_signals(const sigset_t *before);

#endif
