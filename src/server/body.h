/* The JSON that a client sends. */
#ifndef MB_SERVER_BODY_H
#define MB_SERVER_BODY_H

#include "queries/json_tokens.h"
#include "reply.h"

/* A batch has an array and three numbers for each case. This bounds the memory of parsing. */
enum { MAX_BODY_TOKENS = 1 + 4 * MAX_CASES };

/* The text from its first value on, which ends in a NUL. */
span body_text(const request *r);

/* Takes the outcome of parsing that text. Unless it is one value of this type, this refuses the
 * body and returns false. `described` is what it must be, in words. */
bool body_check(request *r, minebase_status status, const json_tokens *json, jsmntype_t type,
                const char *described);

#endif
