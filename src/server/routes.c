/* Which route answers a request. */
#include "routes.h"

#include <string.h>

#include "cors.h"

typedef struct {
    const char *method;
    const char *path;
    parameter_set takes;
    worker_id worker;
    route_function *answer;       /* or NULL */
    route_function *answer_later; /* on the worker's thread, if `answer` made no reply */
} route;

static const route routes[] = {
    {"GET", "/lookup", TAKES_CASE, .answer = answer_lookup},
    {"POST", "/lookup", TAKES(FORMAT), BULK_WORKER, .answer_later = answer_batch},
    {"GET", "/solve", TAKES_CASE | TAKES(CLICK), .answer = answer_solve},
    {"GET", "/sample", TAKES_CASE | TAKES(CLICK) | TAKES(SEED), .answer = answer_sample},
    {"GET", "/count",
     TAKES_CASE | TAKES(CLICK) | TAKES(FIRST_CLICK) | TAKES(OPTIONAL) | ALLOWS_WORD_ALL,
     COUNT_WORKER, .answer = answer_stored_count, .answer_later = answer_counts},
    {"POST", "/judge", 0, BULK_WORKER, .answer_later = answer_judge},
    {"GET", "/info", 0, .answer = answer_info},
    {"GET", "/health", 0, HEALTH_WORKER, .answer_later = answer_health},
};

static const route *find_route(const char *method, const char *path)
{
    for (size_t i = 0; i < sizeof routes / sizeof *routes; i++)
        if (strcmp(path, routes[i].path) == 0 && strcmp(method, routes[i].method) == 0)
            return &routes[i];
    return NULL;
}

static void answer_without_route(request *r, const char *method, const char *path,
                                 char *const *origins)
{
    const bool has_get = find_route("GET", path) || page_has(path);
    const bool has_post = find_route("POST", path);
    const char *const allowed = !has_get ? "POST" : has_post ? "GET, HEAD, POST" : "GET, HEAD";
    if (!has_get && !has_post) {
        reply_error(r, ERROR_UNKNOWN_ROUTE,
                    "no such route; there are /, /lookup, /solve, /sample, /count, /judge, /info, "
                    "/health and /openapi.json");
    } else if (has_get && strcmp(method, "GET") == 0) {
        answer_page(r, path);
    } else if (cors_is_preflight(r, method, origins)) {
        cors_answer_preflight(r, allowed);
    } else {
        reply_error(r, ERROR_BAD_METHOD, "this route takes only %s", allowed);
        reply_add_header(r, MHD_HTTP_HEADER_ALLOW, allowed);
    }
}

static enum MHD_Result add_parameter(void *reader, enum MHD_ValueKind kind, const char *name,
                                     size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    return query_add(reader, name, name_length, value, value_length) ? MHD_YES : MHD_NO;
}

void route_request(request *r, const char *method, const char *target, char *const *origins)
{
    if (strcmp(method, "HEAD") == 0)
        method = "GET"; /* libmicrohttpd leaves out the body */
    const char *const path = query_path_of(target);
    const route *const to = find_route(method, path);
    if (!to) {
        answer_without_route(r, method, path, origins);
        return;
    }
    parameter_reader reader;
    query_start(&reader, to->takes, &r->query);
    MHD_get_connection_values_n(r->connection, MHD_GET_ARGUMENT_KIND, add_parameter, &reader);
    r->worker = to->worker;
    r->answer_later = to->answer_later;
    if (!query_finish(&reader))
        reply_error(r, ERROR_BAD_REQUEST, "%s", reader.message);
    else if (to->answer)
        request_answer(r, to->answer);
}
