/* The JSON that a client sends. */
#ifndef MB_SERVER_BODY_H
#define MB_SERVER_BODY_H

#include <json-c/json.h>

#include "request.h"

/* Gives the body, which the caller passes to json_object_put. If it is not JSON of this type, it
 * replies that it must be `described`, and gives NULL. */
json_object *body_parse(request *r, json_type type, const char *described);

/* False unless the value is a whole number that fits, such as 9 or 9.0. It may be NULL. */
bool body_int(const json_object *value, int *number);

#endif
