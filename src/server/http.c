/* libmicrohttpd calls `handle` when the headers have come, for each piece of a body, at the end of
 * the request, and once more after a worker has resumed it. */
#include "http.h"

#include <stdlib.h>
#include <string.h>

#include "cors.h"
#include "intake.h"
#include "log.h"
#include "routes.h"

/* A connection's pool holds the request, a second copy of its cookies, some 60 bytes for each
 * field, and the reply's headers. When it runs out, libmicrohttpd may send no reply at all. */
enum { POOL_BYTES = 3 * 16 * 1024 };

/* Until the headers have come, a request's state points to the kind of its URL in this array. */
static url_kind url_kinds[URL_KINDS] = {URL_GOOD, URL_HAS_NUL, URL_TOO_LONG, URL_FAR_TOO_LONG};

static bool has_begun(const void *state)
{
    for (url_kind kind = 0; kind < URL_KINDS; kind++)
        if (state == &url_kinds[kind])
            return false;
    return state != NULL;
}

static int socket_of(struct MHD_Connection *connection)
{
    return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

static void *see_url(void *context, const char *url, struct MHD_Connection *connection)
{
    const http_server *const server = context;
    const url_kind kind = intake_url(url);
    if (kind == URL_FAR_TOO_LONG)
        intake_refuse_url(socket_of(connection),
                          cors_allowed_origin(connection, server->options.origins));
    return &url_kinds[kind];
}

static void add_common_headers(const http_server *server, request *r)
{
    /* A reload or damage can change any answer, so no cache may hold one. */
    reply_add_header(r, MHD_HTTP_HEADER_CACHE_CONTROL, "no-store");
    cors_add_headers(r, server->options.origins);
}

static enum MHD_Result send_reply(const http_server *server, request *r)
{
    add_common_headers(server, r);
    if (!r->response) {
        reply_failure(r, MINEBASE_NO_MEMORY);
        add_common_headers(server, r);
    }
    return r->response ? MHD_queue_response(r->connection, r->status, r->response) : MHD_NO;
}

static enum MHD_Result begin_request(const http_server *server, struct MHD_Connection *connection,
                                     void **state)
{
    const url_kind url = *(const url_kind *)*state;
    if (url == URL_FAR_TOO_LONG)
        return MHD_NO;
    request *const r = malloc(sizeof *r);
    *state = r;
    if (!r) {
        log_failure("the server is out of memory");
        return MHD_NO;
    }
    *r = (request){.connection = connection, .socket = socket_of(connection)};
    const bool is_turned_away = /* as count_connection marked it */
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (is_turned_away)
        reply_error(r, ERROR_BUSY, "the server has too many connections");
    else if (intake_headers(r, url))
        return MHD_YES;
    return send_reply(server, r);
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *target,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_bytes, void **state)
{
    (void)version;
    http_server *const server = context;
    if (!has_begun(*state))
        return begin_request(server, connection, state);
    request *const r = *state;
    if (*piece_bytes > 0) {
        const bool goes_on = intake_body(r, piece, *piece_bytes);
        *piece_bytes = 0;
        if (!goes_on)
            intake_refuse_body(r->socket, cors_allowed_origin(connection, server->options.origins));
        return goes_on ? MHD_YES : MHD_NO;
    }
    if (r->status == 0 && !r->answer_later) /* if set, a worker has passed it to another */
        route_request(r, method, target, server->options.origins);
    if (r->status == 0 && worker_add(&server->workers[r->worker], r))
        return MHD_YES;
    if (r->status == 0)
        reply_error(r, ERROR_BUSY, "the server is busy with other such requests");
    return send_reply(server, r);
}

static void end_request(void *context, struct MHD_Connection *connection, void **state,
                        enum MHD_RequestTerminationCode how)
{
    (void)context, (void)connection, (void)how;
    if (has_begun(*state))
        request_free(*state);
}

/* Marks a connection that came when there were too many, so that only it is refused. */
static void count_connection(void *context, struct MHD_Connection *connection, void **mark,
                             enum MHD_ConnectionNotificationCode event)
{
    (void)connection;
    http_server *const server = context;
    const unsigned sockets = server->options.sockets;
    const unsigned served = sockets - sockets * TURNED_AWAY_AT_ONCE / MAX_SOCKETS;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED)
        server->connections--;
    else if (atomic_fetch_add(&server->connections, 1) >= served)
        *mark = server;
}

/* libmicrohttpd reports its own failures among those of clients, and only in words. */
static void log_library(void *context, const char *pattern, va_list arguments)
{
    (void)context, (void)arguments;
    if (strstr(pattern, "Error allocating memory"))
        log_failure("the server is out of memory, and dropped a connection");
    else if (strstr(pattern, "system resource limit"))
        log_failure("the system has no files or memory left for another connection");
}

bool http_start(http_server *server, http_options options)
{
    *server = (http_server){.options = options};
    for (worker_id id = 0; id < WORKERS; id++)
        if (worker_start(&server->workers[id],
                         id == COUNT_WORKER ? MAX_WAITING_COUNTS : MAX_CONNECTIONS) != 0)
            return false;
    struct MHD_OptionItem numbers[] = {
        {MHD_OPTION_LISTEN_SOCKET, options.socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, options.sockets, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, POOL_BYTES, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, NULL},
        {options.threads > 1 ? MHD_OPTION_THREAD_POOL_SIZE : MHD_OPTION_END, options.threads, NULL},
        {MHD_OPTION_END, 0, NULL},
    };
    /* With epoll, libmicrohttpd can miss a client that closes during an upload. */
    const struct MHD_Daemon *const daemon = MHD_start_daemon(
        MHD_USE_POLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_ERROR_LOG, 0, NULL, NULL,
        handle, server, MHD_OPTION_EXTERNAL_LOGGER, log_library, NULL, MHD_OPTION_URI_LOG_CALLBACK,
        see_url, server, MHD_OPTION_NOTIFY_COMPLETED, end_request, NULL,
        MHD_OPTION_NOTIFY_CONNECTION, count_connection, server, MHD_OPTION_ARRAY, numbers,
        MHD_OPTION_END);
    return daemon != NULL;
}

void http_stop_workers(http_server *server)
{
    for (worker_id id = 0; id < WORKERS; id++)
        worker_close(&server->workers[id]);
}
