/* Lets pages from the origins of --cors call the server. */
#ifndef MB_SERVER_CORS_H
#define MB_SERVER_CORS_H

#include "request.h"

/* Both take the list of origins, which ends with NULL. */

/* Whether the request is a browser's question ahead of a call, from one of them. */
bool cors_is_preflight(const request *r, const char *method, char *const *origins);

void cors_answer_preflight(request *r, const char *methods);

/* For every reply. */
void cors_add_headers(request *r, char *const *origins);

#endif
