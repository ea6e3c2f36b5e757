/* Finding a body's text, and refusing one that is not the JSON that its route takes. */
#include "body.h"

span body_text(const request *r)
{
    span text = r->body ? (span){r->body, r->body_bytes} : span_of("");
    span_take(&text, UTF8_BYTE_ORDER_MARK);
    span_take_run(&text, " \t\r\n");
    return text;
}

bool body_check(request *r, minebase_status status, const json_tokens *json, jsmntype_t type,
                const char *described)
{
    const span text = body_text(r);
    if (status == MINEBASE_NO_MEMORY)
        reply_failure(r, status);
    else if (status == MINEBASE_TOO_LARGE)
        reply_error(r, ERROR_TOO_LARGE, "the body has too many values; it must be %s", described);
    else if (strlen(text.text) < text.length)
        reply_error(r, ERROR_BAD_REQUEST, "the body is not JSON: it has a NUL byte; send UTF-8");
    else if (json->flaw)
        reply_error(r, ERROR_BAD_REQUEST, "the body is not JSON: %s", json->flaw);
    else if (json->count == 0 || json->tokens->type != type)
        reply_error(r, ERROR_BAD_REQUEST, "the body must be %s", described);
    return r->status == 0;
}
