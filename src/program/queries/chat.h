/* The text of a reply that may be chat messages. _chat.py has the same rules for Python. */
#ifndef MB_QUERIES_CHAT_H
#define MB_QUERIES_CHAT_H

#include "base/buffer.h"
#include "queries/json_line.h"

/* Of a message or a list of them, it is the content of the last assistant message. Of any other
 * value, it is json_text_of. Typed parts are put together in `joined`, which the caller checks. */
span chat_text_of(struct json_object *reply, mb_buffer *joined);

#endif
