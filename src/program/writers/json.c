/* Escaping, by json-c. */
#include "writers/json.h"

#include <errno.h>
#include <json-c/json.h>

void json_add_string(mb_buffer *out, const char *text)
{
    errno = 0; /* json-c leaves out what it has no memory for, and only errno shows it */
    json_object *const string = json_object_new_string(text);
    const char *const escaped =
        json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE);
    if (!string || !escaped || errno == ENOMEM)
        out->failed = true;
    else
        mb_buffer_text(out, escaped);
    json_object_put(string);
}
