/* Replies, and the kinds of error. */
#include "reply.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "log.h"

static const struct {
    unsigned status;
    const char *code;
} errors[] = {
    [ERROR_BAD_REQUEST] = {400, "bad_request"},
    [ERROR_UNKNOWN_ROUTE] = {404, "unknown_route"},
    [ERROR_BEYOND_TABLE] = {404, "beyond_table"},
    [ERROR_BAD_METHOD] = {405, "bad_method"},
    [ERROR_TOO_LARGE] = {413, "too_large"},
    [ERROR_URL_TOO_LONG] = {414, "url_too_long"},
    [ERROR_TOO_COSTLY] = {422, "too_costly"},
    [ERROR_HEADERS_TOO_LARGE] = {431, "headers_too_large"},
    [ERROR_TABLE_DAMAGED] = {500, "table_damaged"},
    [ERROR_TABLE_OVERWRITTEN] = {500, "table_overwritten"},
    [ERROR_INTERNAL] = {500, "internal"},
    [ERROR_BUSY] = {503, "busy"},
    [ERROR_OUT_OF_MEMORY] = {503, "out_of_memory"},
    [ERROR_STOPPED] = {503, "stopped"},
};

void reply_add_header(request *r, const char *name, const char *value)
{
    if (r->response && MHD_add_response_header(r->response, name, value) != MHD_YES) {
        MHD_destroy_response(r->response);
        r->response = NULL;
    }
}

void reply(request *r, unsigned status, const char *type, struct MHD_Response *response)
{
    request_drop_body(r);
    r->status = status;
    r->response = response;
    if (type)
        reply_add_header(r, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE)
        reply_add_header(r, MHD_HTTP_HEADER_RETRY_AFTER, "1");
}

void reply_constant(request *r, unsigned status, const char *type, const void *bytes, size_t size)
{
    reply(r, status, type,
          MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_PERSISTENT));
}

void reply_json(request *r, mb_buffer *json)
{
    mb_buffer_text(json, "\n");
    struct MHD_Response *const response =
        json->failed
            ? NULL
            : MHD_create_response_from_buffer(json->size, json->data, MHD_RESPMEM_MUST_FREE);
    if (!response)
        mb_buffer_free(json);
    reply(r, MHD_HTTP_OK, "application/json", response);
}

/* This must work without memory, so its buffer is on the stack, and too large ever to grow. */
void reply_pair(request *r, unsigned status, const char *name, const char *value,
                const char *other_name, const char *other_value)
{
    char room[13 * MINEBASE_MAX_MESSAGE];
    mb_buffer json = {.data = room, .capacity = sizeof room};
    mb_buffer_printf(&json, "{\"%s\":", name);
    json_add_string(&json, span_of(value));
    mb_buffer_printf(&json, ",\"%s\":", other_name);
    json_add_string(&json, span_of(other_value));
    mb_buffer_text(&json, "}\n");
    reply(r, status, "application/json",
          MHD_create_response_from_buffer(json.size, room, MHD_RESPMEM_MUST_COPY));
}

void reply_error(request *r, error_kind kind, const char *pattern, ...)
{
    char cause[MINEBASE_MAX_MESSAGE];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(cause, sizeof cause, pattern, arguments);
    va_end(arguments);
    if (errors[kind].status >= MHD_HTTP_INTERNAL_SERVER_ERROR && kind != ERROR_STOPPED)
        log_failure(cause);
    reply_pair(r, errors[kind].status, "error", cause, "code", errors[kind].code);
}

void reply_failure(request *r, minebase_status status)
{
    switch (status) {
    case MINEBASE_NOT_IN_TABLE:
        reply_error(r, ERROR_BEYOND_TABLE,
                    "the case lies beyond the table, which goes up to %dx%d; /solve needs no table",
                    minebase_max_rows(request_table(r)), minebase_max_cols(request_table(r)));
        break;
    case MINEBASE_NO_MEMORY:
        reply_error(r, ERROR_OUT_OF_MEMORY, "the server is out of memory");
        break;
    case MINEBASE_CANCELLED:
        reply_error(r, ERROR_STOPPED,
                    "the work was stopped, because the server is stopping or the client hung up");
        break;
    case MINEBASE_DAMAGED:
        reply_error(r, ERROR_TABLE_DAMAGED, "the table is damaged; 'minebase verify' shows where");
        break;
    case MINEBASE_BUSY:
        reply_error(r, ERROR_TABLE_OVERWRITTEN,
                    "another program wrote over the table; the server must be sent SIGHUP, or "
                    "started again");
        break;
    default:
        reply_error(r, ERROR_INTERNAL, "%s", minebase_strerror(status));
    }
}

bool hold_or_refuse(request *r, size_t bytes)
{
    const bool is_held = request_hold(r, bytes);
    if (!is_held)
        reply_error(r, ERROR_BUSY, "the server is busy with other large requests");
    return is_held;
}
