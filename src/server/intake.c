/* A reply before a body's end closes the connection, and a client that is still sending may see
 * only that. So a refused body is read and dropped first, unless it is huge. */
#include "intake.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "reply.h"

enum { MAX_DROPPED_BYTES = 48 * 1000 * 1000 };

#define BODY_TOO_LARGE "the body is over 4 MB"
_Static_assert(MAX_BODY_BYTES == 4 * 1000 * 1000, "as that says");

bool intake_url(char *url)
{
    char *const parameters = strchr(url, '?');
    int count = 0;
    for (const char *next = parameters; next; next = strchr(next + 1, '&'))
        count++;
    const bool fits = strlen(url) <= MAX_HEADER_BYTES && count <= MAX_PARAMETERS;
    if (!fits && parameters && parameters[1] != '\0')
        parameters[1] = '\0';
    return fits;
}

bool intake_headers(request *r, bool has_long_url)
{
    const size_t header_bytes =
        MHD_get_connection_info(r->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size;
    const char *const length = request_header(r, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const unsigned long long bytes = length ? strtoull(length, NULL, 10) : 0;
    if (has_long_url)
        reply_error(r, ERROR_URL_TOO_LONG, "the URL is over %d kB, or has over %d parameters",
                    MAX_HEADER_BYTES / 1000, MAX_PARAMETERS);
    else if (header_bytes > MAX_HEADER_BYTES)
        reply_error(r, ERROR_HEADERS_TOO_LARGE, "the URL and the headers are over %d kB",
                    MAX_HEADER_BYTES / 1000);
    else if (bytes > MAX_BODY_BYTES)
        reply_error(r, ERROR_TOO_LARGE, BODY_TOO_LARGE);
    return r->status == 0 ||
           (bytes > 0 && bytes <= MAX_DROPPED_BYTES && !request_header(r, MHD_HTTP_HEADER_EXPECT));
}

static void keep(request *r, const char *piece, size_t bytes)
{
    if (r->body_bytes + bytes > MAX_BODY_BYTES) {
        reply_error(r, ERROR_TOO_LARGE, BODY_TOO_LARGE);
        return;
    }
    if (!hold_or_refuse(r, bytes))
        return;
    char *const longer = realloc(r->body, r->body_bytes + bytes + 1);
    if (!longer) {
        reply_failure(r, MINEBASE_NO_MEMORY);
        return;
    }
    r->body = longer;
    memcpy(r->body + r->body_bytes, piece, bytes);
    r->body[r->body_bytes + bytes] = '\0';
}

/* libmicrohttpd takes no reply in the middle of a body, so this one goes straight to the socket. */
static void refuse_at_once(const request *r)
{
    static const char refusal[] = "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
                                  "Content-Type: application/json\r\nContent-Length: 53\r\n\r\n"
                                  "{\"error\":\"" BODY_TOO_LARGE "\",\"code\":\"too_large\"}\n";
    send(r->socket, refusal, strlen(refusal), MSG_DONTWAIT);
}

bool intake_body(request *r, const char *piece, size_t bytes)
{
    if (r->status == 0)
        keep(r, piece, bytes);
    r->body_bytes += bytes;
    if (r->body_bytes > MAX_DROPPED_BYTES)
        refuse_at_once(r);
    return r->body_bytes <= MAX_DROPPED_BYTES;
}
