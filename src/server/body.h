/* The JSON that a client sends. */
#ifndef MB_SERVER_BODY_H
#define MB_SERVER_BODY_H

#include <json-c/json.h>

#include "reply.h"

/* Both give NULL once they have refused the body. `described` is what it must be, in words. */

/* The text from its first value on, if it has no NUL and is small enough to parse. */
const char *body_text(request *r, const char *described);

/* That text as an array, which the caller passes to json_object_put. */
json_object *body_array(request *r, const char *described);

/* False unless the value is a whole number that fits, such as 9 or 9.0. It may be NULL. */
bool body_int(const json_object *value, int *number);

#endif
