/* Checks each part of a request against the limits, as it arrives. */
#ifndef MB_SERVER_INTAKE_H
#define MB_SERVER_INTAKE_H

#include "request.h"

typedef enum {
    URL_GOOD,
    URL_HAS_NUL, /* in its path, which would then reach the routes cut short */
    URL_TOO_LONG,
    URL_FAR_TOO_LONG, /* it could fill the connection's pool, and libmicrohttpd would then hang */
    URL_KINDS
} url_kind;

/* For the URL as it was sent. */
url_kind intake_url(const char *url);

/* False if it has made a reply that must be sent at once, without reading any body. */
bool intake_headers(request *r, url_kind url);

/* Stores the piece, or drops it if the request is refused. False once too much has been dropped. */
bool intake_body(request *r, const char *piece, size_t bytes);

/* libmicrohttpd takes no reply before the headers or within a body, so these write the refusal
 * straight to the socket, and end the sending side. `origin` is the one that CORS allows, or NULL.
 */
void intake_refuse_url(int socket, const char *origin);
void intake_refuse_body(int socket, const char *origin);

#endif
