/* What answers each route. Each is called with its query read and checked, and makes the reply. */
#ifndef MB_SERVER_ROUTES_H
#define MB_SERVER_ROUTES_H

#include "reply.h"

/* Has the request's route make the reply. If it makes none, r->worker must call r->answer_later.
 * `origins` are those of --cors. */
void route_request(request *r, const char *method, const char *target, char *const *origins);

void answer_lookup(request *r);
void answer_solve(request *r);
void answer_sample(request *r);
void answer_judge(request *r);
void answer_info(request *r);
void answer_health(request *r);
void answer_batch(request *r);

/* It makes no reply if the answer would take time, and answer_counts must then be called. */
void answer_stored_count(request *r);
void answer_counts(request *r);

/* The explorer's files and openapi.json, which are built into the program. */
bool page_has(const char *path);
void answer_page(request *r, const char *path);

#endif
