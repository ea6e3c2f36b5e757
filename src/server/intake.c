/* A reply before a body's end closes the connection, and a client that is still sending may see
 * only that. So a refused body is read and dropped first, unless it is huge. */
#include "intake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "reply.h"

enum { MAX_DROPPED_BYTES = 48 * 1000 * 1000 };

#define BODY_TOO_LARGE_TEXT "the body is over 4 MB"
_Static_assert(MAX_BODY_BYTES == 4 * 1000 * 1000, "as that says");

#define URL_TOO_LONG_TEXT "the URL is over 16 kB, or has over 50 parameters"
_Static_assert(MAX_HEADER_BYTES == 16 * 1000 && MAX_PARAMETERS == 50, "as that says");

url_kind intake_url(const char *url)
{
    const size_t bytes = strlen(url);
    int parameters = 0;
    for (const char *next = strchr(url, '?'); next; next = strchr(next + 1, '&'))
        parameters++;
    if (bytes > MAX_HEADER_BYTES + MAX_HEADER_BYTES / 4 || parameters > 4 * MAX_PARAMETERS)
        return URL_FAR_TOO_LONG;
    if (bytes > MAX_HEADER_BYTES || parameters > MAX_PARAMETERS)
        return URL_TOO_LONG;
    const char *const nul = strstr(url, "%00");
    return nul && nul < url + strcspn(url, "?") ? URL_HAS_NUL : URL_GOOD;
}

bool intake_headers(request *r, url_kind url)
{
    const size_t header_bytes =
        MHD_get_connection_info(r->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)
            ->header_size;
    const char *const length = request_header(r, MHD_HTTP_HEADER_CONTENT_LENGTH);
    const unsigned long long bytes = length ? strtoull(length, NULL, 10) : 0;
    if (url == URL_TOO_LONG)
        reply_error(r, ERROR_URL_TOO_LONG, URL_TOO_LONG_TEXT);
    else if (url == URL_HAS_NUL)
        reply_error(r, ERROR_UNKNOWN_ROUTE, "no such route; the path has a NUL byte");
    else if (header_bytes > MAX_HEADER_BYTES)
        reply_error(r, ERROR_HEADERS_TOO_LARGE, "the URL and the headers are over %d kB",
                    MAX_HEADER_BYTES / 1000);
    else if (bytes > MAX_BODY_BYTES)
        reply_error(r, ERROR_TOO_LARGE, BODY_TOO_LARGE_TEXT);
    return r->status == 0 ||
           (bytes > 0 && bytes <= MAX_DROPPED_BYTES && !request_header(r, MHD_HTTP_HEADER_EXPECT));
}

static void store_piece(request *r, const char *piece, size_t bytes)
{
    if (r->body_bytes + bytes > MAX_BODY_BYTES) {
        reply_error(r, ERROR_TOO_LARGE, BODY_TOO_LARGE_TEXT);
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

bool intake_body(request *r, const char *piece, size_t bytes)
{
    if (r->status == 0)
        store_piece(r, piece, bytes);
    r->body_bytes += bytes;
    return r->body_bytes <= MAX_DROPPED_BYTES;
}

static void refuse_on_socket(int socket, const char *origin, const char *status, const char *json)
{
    dprintf(socket,
            "HTTP/1.1 %s\r\nConnection: close\r\nCache-Control: no-store\r\n%s%s%s"
            "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
            status, origin ? "Access-Control-Allow-Origin: " : "", origin ? origin : "",
            origin ? "\r\n" : "", strlen(json), json);
    shutdown(socket, SHUT_WR);
}

void intake_refuse_url(int socket, const char *origin)
{
    refuse_on_socket(socket, origin, "414 URI Too Long",
                     "{\"error\":\"" URL_TOO_LONG_TEXT "\",\"code\":\"url_too_long\"}\n");
}

void intake_refuse_body(int socket, const char *origin)
{
    refuse_on_socket(socket, origin, "413 Content Too Large",
                     "{\"error\":\"" BODY_TOO_LARGE_TEXT "\",\"code\":\"too_large\"}\n");
}
