/* Signals are blocked on every thread, and the main one waits for them. */
#ifndef MB_SERVER_SIGNALS_H
#define MB_SERVER_SIGNALS_H

#include <stdbool.h>

/* Before any thread starts. */
void signals_block(void);

/* Reloads the table at each SIGHUP, until it is time to stop. Returns the reason, for the log. */
const char *signals_wait(void);

/* Whether that time has come, for long work on any thread. */
bool signals_say_stop(void);

#endif
