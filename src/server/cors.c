/* An origin is compared whole, as browsers send it. */
#include "cors.h"

#include <string.h>
#include <strings.h>

#include "reply.h"

const char *cors_allowed_origin(struct MHD_Connection *connection, char *const *origins)
{
    const char *const origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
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
           cors_allowed_origin(r->connection, origins);
}

void cors_answer_preflight(request *r, const char *methods)
{
    reply_constant(r, MHD_HTTP_NO_CONTENT, NULL, "", 0);
    reply_add_header(r, "Access-Control-Allow-Methods", methods);
    /* The star does not cover Authorization, which a proxy in front may need. */
    reply_add_header(r, "Access-Control-Allow-Headers", "Authorization, Content-Type, *");
    reply_add_header(r, "Access-Control-Max-Age", "600");
}

void cors_add_headers(request *r, char *const *origins)
{
    if (!*origins)
        return;
    reply_add_header(r, "Vary", "Origin");
    const char *const origin = cors_allowed_origin(r->connection, origins);
    if (origin) {
        reply_add_header(r, "Access-Control-Allow-Origin", origin);
        reply_add_header(r, "Access-Control-Expose-Headers",
                         "Minebase-Reason, Minebase-Command, Minebase-Seconds, Retry-After");
    }
}
