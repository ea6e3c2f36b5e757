/* JSON for reports. Lines of answers need no escaping, and jsonl.c writes them directly. */
#ifndef MB_WRITERS_JSON_H
#define MB_WRITERS_JSON_H

#include "base/buffer.h"

/* Appends the text as a JSON string, with its quotes. */
void json_add_string(mb_buffer *out, const char *text);

#endif
