/* One request and its memory. One thread has it at a time. */
#ifndef MB_SERVER_REQUEST_H
#define MB_SERVER_REQUEST_H

#include <microhttpd.h>

#include "query.h"
#include "table.h"

/* docs/server.md states these. */
enum {
    MAX_HEADER_BYTES = 16 * 1000, /* with the URL */
    MAX_PARAMETERS = 50,
    MAX_BODY_BYTES = 4 * 1000 * 1000,
    MAX_CASES = 65536, /* in a batch; the largest shape has 65,025 */
    MAX_ANSWER_BYTES = 100 * 1000 * 1000,
    MAX_HELD_BYTES = 18 * 1000 * 1000, /* by all requests together */
    MAX_CONNECTIONS = 1000,
    MAX_WAITING_COUNTS = 16,
    IDLE_SECONDS = 20,
};

/* The worker that a slow request waits for. Bulk work takes milliseconds, while a count or a check
 * of the table may take seconds. */
typedef enum { BULK_WORKER, COUNT_WORKER, HEALTH_WORKER, WORKERS } worker_id;

typedef struct request request;
typedef void route_function(request *r);

struct request {
    struct MHD_Connection *connection;
    int socket;
    query query;
    char *body;        /* NULL if it is empty or dropped, and otherwise followed by a NUL */
    size_t body_bytes; /* that have come, even if they were dropped */
    size_t held_bytes;
    served_table *table; /* while a route is at work */

    worker_id worker;
    route_function *answer_later; /* on that worker's thread */
    request *next;

    unsigned status;               /* 0 until there is a reply */
    struct MHD_Response *response; /* NULL if there was no memory for it */
};

void request_free(request *r);

/* Calls the route with the current table. */
void request_answer(request *r, route_function *route);

static inline minebase *request_table(const request *r)
{
    return table_handle(r->table);
}

static inline const char *request_header(const request *r, const char *name)
{
    return MHD_lookup_connection_value(r->connection, MHD_HEADER_KIND, name);
}

/* Counts memory that the request will keep. If the server has no more to spare, the request loses
 * all that it held, and must be refused. */
bool request_hold(request *r, size_t bytes);

/* Frees the body, and stops counting it. */
void request_drop_body(request *r);

/* Whether the client has hung up, or the server is stopping. */
bool request_is_abandoned(const request *r);

#endif
