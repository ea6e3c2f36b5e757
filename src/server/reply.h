/* Builds a request's reply. It is not sent here, so any thread may build it. A request gets one
 * reply, which frees its body. */
#ifndef MB_SERVER_REPLY_H
#define MB_SERVER_REPLY_H

#include "request.h"
#include "writers/json.h"

/* Each has a status and a code. docs/server.md and openapi.json list them. */
typedef enum {
    ERROR_BAD_REQUEST,
    ERROR_UNKNOWN_ROUTE,
    ERROR_BEYOND_TABLE,
    ERROR_BAD_METHOD,
    ERROR_TOO_LARGE,
    ERROR_URL_TOO_LONG,
    ERROR_TOO_COSTLY,
    ERROR_HEADERS_TOO_LARGE,
    ERROR_TABLE_DAMAGED,
    ERROR_TABLE_OVERWRITTEN,
    ERROR_INTERNAL,
    ERROR_BUSY,
    ERROR_OUT_OF_MEMORY,
    ERROR_STOPPED,
} error_kind;

/* `type` may be NULL. So may the response, for a failed allocation. */
void reply(request *r, unsigned status, const char *type, struct MHD_Response *response);

/* Of bytes that last as long as the program. */
void reply_constant(request *r, unsigned status, const char *type, const void *bytes, size_t size);

/* Sends the JSON with a line end after it, and frees it. The buffer may have failed. */
void reply_json(request *r, mb_buffer *json);

/* An object of two strings, each of at most MINEBASE_MAX_MESSAGE bytes. */
void reply_pair(request *r, unsigned status, const char *name, const char *value,
                const char *other_name, const char *other_value);

/* It logs an error that is the server's own. */
void reply_error(request *r, error_kind kind, const char *pattern, ...)
    __attribute__((format(printf, 3, 4)));

/* For a failure of the library. Its own message may hold the table's path, so that is not sent. */
void reply_failure(request *r, minebase_status status);

/* Without the memory for it, the whole response is dropped. */
void reply_add_header(request *r, const char *name, const char *value);

/* Counts memory that the request will keep. If the server has no more to spare, it replies so and
 * returns false. */
bool hold_or_refuse(request *r, size_t bytes);

#endif
