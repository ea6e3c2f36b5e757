/* Holds a request to the limits, part by part as it comes. */
#ifndef MB_SERVER_INTAKE_H
#define MB_SERVER_INTAKE_H

#include "request.h"

/* False if the URL is past a limit. It is then cut off before its parameters, since libmicrohttpd
 * is about to parse them in place, and hangs if they fill the connection's pool. */
bool intake_url(char *url);

/* False if it has made a reply that must be sent at once, without reading any body. */
bool intake_headers(request *r, bool has_long_url);

/* Keeps the piece, or drops it if the request is refused. False if the connection must be closed.
 */
bool intake_body(request *r, const char *piece, size_t bytes);

#endif
