/* Chat messages, as trainers and the APIs of models pass them. */
#include "queries/chat.h"

#include <json-c/json.h>

static size_t list_length(json_object *value)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
}

/* NULL if it is absent or null, or if the value is no object. */
static json_object *member(json_object *value, const char *key)
{
    json_object *found = NULL;
    json_object_object_get_ex(value, key, &found);
    return found;
}

static bool is_text(json_object *value, const char *text)
{
    return json_object_is_type(value, json_type_string) &&
           span_is_word(span_trim(json_text_of(value)), text);
}

static bool is_message(json_object *value)
{
    return json_object_object_get_ex(value, "role", NULL) ||
           json_object_object_get_ex(value, "content", NULL) ||
           json_object_object_get_ex(value, "reasoning_content", NULL);
}

static bool is_absent_or(json_object *value, const char *text)
{
    return !value || is_text(value, "") || is_text(value, text);
}

/* gpt-oss sends its reasoning as messages on other channels. */
static bool is_to_the_user(json_object *message)
{
    return is_absent_or(member(message, "role"), "assistant") &&
           is_absent_or(member(message, "channel"), "final");
}

static json_object *content_of(json_object *reply)
{
    if (is_message(reply))
        return is_to_the_user(reply) ? member(reply, "content") : NULL;
    bool is_chat = false;
    for (size_t i = list_length(reply); i-- > 0;) {
        json_object *const item = json_object_array_get_idx(reply, i);
        if (is_message(item) && is_to_the_user(item))
            return member(item, "content");
        is_chat |= is_message(item);
    }
    return is_chat ? NULL : reply;
}

span chat_text_of(json_object *reply, mb_buffer *joined)
{
    json_object *const content = content_of(reply);
    bool has_parts = false;
    joined->size = 0;
    for (size_t i = 0; i < list_length(content); i++) {
        json_object *const part = json_object_array_get_idx(content, i);
        json_object *const type = member(part, "type");
        json_object *const text =
            is_text(type, "text") || is_text(type, "output_text") ? member(part, "text") : part;
        has_parts |= type != NULL;
        if (json_object_is_type(text, json_type_string))
            mb_buffer_add(joined, json_text_of(text).text, json_text_of(text).length);
    }
    if (content && !has_parts)
        return json_text_of(content);
    return joined->size > 0 ? (span){joined->data, joined->size} : span_of("");
}
