/* Help, made from the lists of commands, options and formats. Each page fits 80 by 24. */
#ifndef MB_CLI_HELP_H
#define MB_CLI_HELP_H

#include "base/buffer.h"
#include "cli/command.h"

/* `commands` ends with NULL. */
void help_overview(mb_buffer *out, const command *const *commands);

void help_command(mb_buffer *out, const command *cmd);

#endif
