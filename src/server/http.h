/* The HTTP server: it takes in requests, sends each to its route, and sends back the replies. */
#ifndef MB_SERVER_HTTP_H
#define MB_SERVER_HTTP_H

#include <stdatomic.h>

#include "worker.h"

enum {
    TURNED_AWAY_AT_ONCE = MAX_CONNECTIONS / 10, /* connections past the limit, which are told so */
    MAX_SOCKETS = MAX_CONNECTIONS + TURNED_AWAY_AT_ONCE,
};

typedef struct {
    int socket; /* that listens */
    unsigned threads;
    unsigned sockets;     /* the most that it accepts, with those that it turns away */
    char *const *origins; /* of --cors, ending with NULL */
} http_options;

typedef struct {
    http_options options;
    worker workers[WORKERS];
    atomic_uint connections;
} http_server;

/* Starts its threads. After a failure, the process can only exit. */
bool http_start(http_server *server, http_options options);

/* Stops any count. libmicrohttpd's threads run until the process exits, because in 0.9.75
 * MHD_stop_daemon crashes if one of them is just refusing a request that overflowed its pool. */
void http_stop_workers(http_server *server);

#endif
