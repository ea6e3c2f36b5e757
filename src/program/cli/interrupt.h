/* Ctrl-C, a termination request or a hang-up. In the end the program always dies of the signal,
 * so that a shell script which runs it stops too. */
#ifndef MB_CLI_INTERRUPT_H
#define MB_CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on, an interrupt first removes this file. The name is copied. */
void interrupt_removes(const char *path);

/* From now on, the first interrupt is only noted. */
void interrupt_defer(void);
bool interrupt_is_pending(void);

/* Dies of a noted interrupt, if there was one. */
void interrupt_pass_on(void);

#endif
