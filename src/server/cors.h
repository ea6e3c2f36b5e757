/* Lets pages from the origins of --cors call the server. */
#ifndef MB_SERVER_CORS_H
#define MB_SERVER_CORS_H

#include "request.h"

/* `origins` ends with NULL. */

/* The value of Access-Control-Allow-Origin, or NULL if the request gets none. */
const char *cors_allowed_origin(struct MHD_Connection *connection, char *const *origins);

/* Whether the request is a browser's preflight, from one of those origins. */
bool cors_is_preflight(const request *r, const char *method, char *const *origins);

void cors_answer_preflight(request *r, const char *methods);

/* For every reply. */
void cors_add_headers(request *r, char *const *origins);

#endif
