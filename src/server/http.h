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
    struct MHD_Daemon *daemon;
} http_server;

/* Starts its threads. After a failure, the process can only exit. */
bool http_start(http_server *server, http_options options);

/* Stops any count, and closes every connection and the socket. */
void http_stop(http_server *server);

#endif
