/* json-c parses it, once it is known to be small enough. */
#include "body.h"

#include <limits.h>
#include <string.h>

/* json-c takes up to 800 bytes for each value, however short, so a body's length says little about
 * its memory. The punctuation does: a batch has one bracket and three commas for each case. */
static bool has_too_many_values(const char *body, size_t bytes)
{
    enum { MAX_OBJECTS = 1000 };
    size_t seen[UCHAR_MAX + 1] = {0};
    for (size_t i = 0; i < bytes; i++)
        seen[(unsigned char)body[i]]++;
    return seen['['] > MAX_CASES + 1 || seen[','] > 3 * MAX_CASES || seen['{'] > MAX_OBJECTS;
}

const char *body_text(request *r, const char *described)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *const body = r->body ? r->body : "";
    const char *const text = body + (strncmp(body, byte_order_mark, 3) == 0 ? 3 : 0);
    if (has_too_many_values(body, r->body_bytes))
        reply_error(r, ERROR_TOO_LARGE, "the body has too many values; it must be %s", described);
    else if (strlen(body) < r->body_bytes)
        reply_error(r, ERROR_BAD_REQUEST, "the body is not JSON: it has a NUL byte; send UTF-8");
    return r->status == 0 ? text + strspn(text, " \t\r\n") : NULL;
}

/* Without memory, json-c 0.17 and later give an error of their own. Earlier versions stop short of
 * the text's end, and report success. */
static bool lacked_memory(json_tokener *parser, const char *text)
{
    const enum json_tokener_error error = json_tokener_get_error(parser);
    return error == json_tokener_success ? json_tokener_get_parse_end(parser) < strlen(text)
                                         : strstr(json_tokener_error_desc(error), "memory") != NULL;
}

json_object *body_array(request *r, const char *described)
{
    const char *const text = body_text(r, described);
    if (!text)
        return NULL;
    json_tokener *const parser = json_tokener_new();
    if (!parser) {
        reply_failure(r, MINEBASE_NO_MEMORY);
        return NULL;
    }
    json_tokener_set_flags(parser, JSON_TOKENER_STRICT);
    json_object *const value = json_tokener_parse_ex(parser, text, -1);
    const enum json_tokener_error error = json_tokener_get_error(parser);
    if (lacked_memory(parser, text))
        reply_failure(r, MINEBASE_NO_MEMORY);
    else if (error != json_tokener_success)
        reply_error(r, ERROR_BAD_REQUEST, "the body is not JSON: %s",
                    json_tokener_error_desc(error));
    else if (!json_object_is_type(value, json_type_array))
        reply_error(r, ERROR_BAD_REQUEST, "the body must be %s", described);
    json_tokener_free(parser);
    if (r->status == 0)
        return value;
    json_object_put(value);
    return NULL;
}

bool body_int(const json_object *value, int *number)
{
    if (!json_object_is_type(value, json_type_int) && !json_object_is_type(value, json_type_double))
        return false;
    const double real = json_object_get_double(value);
    *number = real > INT_MIN && real < INT_MAX ? (int)real : 0;
    return *number == real;
}
