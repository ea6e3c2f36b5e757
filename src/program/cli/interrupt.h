/* Ctrl-C, a termination request or a hang-up; also Ctrl-\, which never waits. In the end the
 * program always dies of the signal, so that a shell script which runs it stops too. */
#ifndef MB_CLI_INTERRUPT_H
#define MB_CLI_INTERRUPT_H

#include <stdbool.h>

/* From now on, an interrupt removes the temporary files and ends the program. */
void interrupt_handle(void);

/* From now on, the first interrupt is only noted. */
void interrupt_defer(void);
bool interrupt_is_pending(void);

/* Dies of a noted interrupt, if there was one. */
void interrupt_pass_on(void);

/* From now on, interrupts wait for the program that this one is about to become. */
void interrupt_block(void);

#endif
