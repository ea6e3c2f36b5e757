/* Chat messages, as trainers and the APIs of models pass them. */
#include "queries/chat.h"

static const json_token *member(json_tokens *json, const json_token *object, const char *name)
{
    return json_find(json, object, name, NULL);
}

static const json_token *as_list(const json_token *value)
{
    return json_is(value, JSMN_ARRAY) ? value : NULL;
}

static bool is_text(json_tokens *json, const json_token *value, const char *text)
{
    return json_is(value, JSMN_STRING) && span_is_word(span_trim(json_text(json, value)), text);
}

static bool is_message(json_tokens *json, const json_token *value)
{
    return member(json, value, "role") || member(json, value, "content") ||
           member(json, value, "reasoning_content");
}

static bool is_absent_or(json_tokens *json, const json_token *value, const char *text)
{
    return json_is_null(json, value) || is_text(json, value, "") || is_text(json, value, text);
}

/* gpt-oss sends its reasoning as messages on other channels. */
static bool is_to_the_user(json_tokens *json, const json_token *message)
{
    return is_absent_or(json, member(json, message, "role"), "assistant") &&
           is_absent_or(json, member(json, message, "channel"), "final");
}

static const json_token *content_of(json_tokens *json, const json_token *reply)
{
    if (is_message(json, reply))
        return is_to_the_user(json, reply) ? member(json, reply, "content") : NULL;
    bool is_chat = false;
    const json_token *content = NULL;
    JSON_FOR_EACH (item, json, as_list(reply)) {
        is_chat |= is_message(json, item);
        if (is_message(json, item) && is_to_the_user(json, item))
            content = member(json, item, "content");
    }
    return is_chat ? content : reply;
}

span chat_text_of(json_tokens *json, const json_token *reply, mb_buffer *joined)
{
    const json_token *const content = content_of(json, reply);
    bool has_parts = false;
    joined->size = 0;
    JSON_FOR_EACH (part, json, as_list(content)) {
        const json_token *const type = member(json, part, "type");
        const bool is_text_part = is_text(json, type, "text") || is_text(json, type, "output_text");
        const json_token *const value = is_text_part ? member(json, part, "text") : part;
        has_parts |= !json_is_null(json, type);
        const span text = json_text(json, json_is(value, JSMN_STRING) ? value : NULL);
        mb_buffer_add(joined, text.text, text.length);
    }
    if (!has_parts)
        return json_text(json, content);
    return joined->size > 0 ? (span){joined->data, joined->size} : span_of("");
}
