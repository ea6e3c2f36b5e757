/* The text of a reply that may be chat messages. _chat.py has the same rules for Python. */
#ifndef MB_QUERIES_CHAT_H
#define MB_QUERIES_CHAT_H

#include "base/buffer.h"
#include "queries/json_tokens.h"

/* For a message or a list of them, returns the content of the last assistant message. For any other
 * value, returns json_text of it. Content in typed parts is concatenated in `joined`, and the
 * caller must check joined->failed. */
span chat_text_of(json_tokens *json, const json_token *reply, mb_buffer *joined);

#endif
