/* The text of a reply that may be chat messages. _chat.py has the same rules for Python. */
#ifndef MB_QUERIES_CHAT_H
#define MB_QUERIES_CHAT_H

#include "base/buffer.h"
#include "queries/json_line.h"

/* For a message or a list of them, returns the content of the last assistant message. For any other
 * value, returns json_text_of(reply). Content in typed parts is concatenated in `joined`, and the
 * caller must check joined->failed. */
span chat_text_of(struct json_object *reply, mb_buffer *joined);

#endif
