/* The memory of all requests is counted together. */
#include "request.h"

#include <poll.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "signals.h"

#ifndef POLLRDHUP /* only Linux needs it to report a client that has closed */
#define POLLRDHUP POLLHUP
#endif

static atomic_size_t all_held_bytes;

static void release(request *r, size_t bytes)
{
    if (bytes > 0)
        all_held_bytes -= bytes;
    r->held_bytes -= bytes;
}

void request_free(request *r)
{
    if (r->response)
        MHD_destroy_response(r->response);
    release(r, r->held_bytes);
    free(r->body);
    free(r);
}

void request_answer(request *r, route_function *route)
{
    r->table = table_acquire();
    route(r);
    table_release(r->table);
    r->table = NULL;
}

/* A refused request gives up its bytes in the same atomic step. Otherwise two requests at the limit
 * could both be refused. */
bool request_hold(request *r, size_t bytes)
{
    /* Large requests get only a share, so that a few stalled ones cannot shut out the rest. */
    enum { SMALL = 500 * 1000, SHARE_OF_LARGE = MAX_HELD_BYTES / 3 * 2 };
    const size_t most = r->held_bytes + bytes <= SMALL ? MAX_HELD_BYTES : SHARE_OF_LARGE;
    size_t all = all_held_bytes;
    size_t own = 0;
    do
        own = all + bytes <= most ? r->held_bytes + bytes : 0;
    while (!atomic_compare_exchange_weak(&all_held_bytes, &all, all - r->held_bytes + own));
    r->held_bytes = own;
    return all + bytes <= most;
}

void request_drop_body(request *r)
{
    if (r->body && r->held_bytes > 0)
        release(r, r->body_bytes);
    free(r->body);
    r->body = NULL;
}

bool request_is_abandoned(const request *r)
{
    struct pollfd client = {.fd = r->socket, .events = POLLRDHUP};
    return signals_say_stop() || poll(&client, 1, 0) == 1;
}
