/* An origin is compared whole, as browsers send it. */
#include "cors.h"

#include <string.h>
#include <strings.h>

#include "reply.h"

/* The value of Access-Control-Allow-Origin, or NULL if the request gets none. */
static const char *allowed_origin(const request *r, char *const *origins)
{
    const char *const origin = request_header(r, "Origin");
    for (; *origins; origins++) {
        if (strcmp(*origins, "*") == 0)
            return "*";
        if (origin && strcasecmp(*origins, origin) == 0)
            return origin;
    }
    return NULL;
}

bool cors_is_preflight(const request *r, const char *method, char *const *origins)
{
    return strcmp(method, "OPTIONS") == 0 && request_header(r, "Access-Control-Request-Method") &&
           allowed_origin(r, origins);
}

void cors_answer_preflight(request *r, const char *methods)
{
    reply_constant(r, MHD_HTTP_NO_CONTENT, NULL, "", 0);
    reply_add_header(r, "Access-Control-Allow-Methods", methods);
    reply_add_header(r, "Access-Control-Allow-Headers", "Content-Type, *");
    reply_add_header(r, "Access-Control-Max-Age", "600");
}

void cors_add_headers(request *r, char *const *origins)
{
    if (!*origins)
        return;
    reply_add_header(r, "Vary", "Origin");
    const char *const origin = allowed_origin(r, origins);
    if (origin) {
        reply_add_header(r, "Access-Control-Allow-Origin", origin);
        reply_add_header(r, "Access-Control-Expose-Headers",
                         "Minebase-Reason, Minebase-Command, Minebase-Seconds, Retry-After");
    }
}
