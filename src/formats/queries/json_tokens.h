/* A JSON text as jsmn's tokens, which point into it. It takes all that Python's json.dumps writes:
 * NaN, Infinity, half a surrogate pair, integers of any length. */
#ifndef MB_QUERIES_JSON_TOKENS_H
#define MB_QUERIES_JSON_TOKENS_H

#define JSMN_PARENT_LINKS /* without it, long arrays take quadratic time */
#ifndef JSMN_STATIC       /* json_tokens.c has the parser, and others only its types */
#define JSMN_HEADER
#endif
#include <jsmn.h>

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

/* A value or a key. An array's children are its values. An object's are its keys, and a key's only
 * child is its value. */
typedef jsmntok_t json_token;

/* A zeroed one is ready. */
typedef struct {
    size_t max_tokens; /* the caller may set it; 0 for no limit */

    span text;
    bool has_escapes;
    const json_token *tokens; /* those before any flaw; the first is the whole value */
    int count;
    const char *flaw; /* why the text is not one JSON value, or NULL */
    size_t flaw_at;   /* its offset, or SIZE_MAX */

    mb_buffer memory;  /* of the tokens */
    mb_buffer decoded; /* strings that had escapes; the caller checks whether it has failed */
} json_tokens;

/* Parses a text of under 2 GB in place of the last. A flaw is no failure: those are
 * MINEBASE_NO_MEMORY, and MINEBASE_TOO_LARGE for too many tokens. */
minebase_status json_parse(json_tokens *json, span text, mb_error *error);
void json_free(json_tokens *json);

/* Parsing tolerates slips that people make in files: a comma before a closing bracket, a control
 * character in a string, and a leading zero. After a parse without a flaw, this makes the first
 * such slip the flaw. */
void json_refuse_slips(json_tokens *json);

/* Wherever a call below takes a token, it may be NULL, which stands for an absent value. */

static inline bool json_is(const json_token *token, jsmntype_t type)
{
    return token && token->type == type;
}

/* The first child, or NULL. */
static inline const json_token *json_child(const json_tokens *json, const json_token *token)
{
    const bool has_child =
        token && token + 1 < json->tokens + json->count && token[1].parent == token - json->tokens;
    return has_child ? token + 1 : NULL;
}

/* The next child of the same parent, or NULL. */
static inline const json_token *json_next(const json_tokens *json, const json_token *token)
{
    const json_token *const end = json->tokens + json->count;
    const json_token *next = token + 1;
    while (next < end && next->parent > token->parent)
        next++;
    return next < end && next->parent == token->parent ? next : NULL;
}

#define JSON_FOR_EACH(child, json, parent)                              \
    for (const json_token *(child) = json_child(json, parent); (child); \
         (child) = json_next(json, child))

/* As it stands in the text, with a string's quotes. The token is not NULL, and is complete. */
static inline span json_source(const json_tokens *json, const json_token *token)
{
    const int quotes = token->type == JSMN_STRING;
    return (span){json->text.text + token->start - quotes,
                  (size_t)(token->end - token->start + 2 * quotes)};
}

/* Whether the value is null or absent. */
static inline bool json_is_null(const json_tokens *json, const json_token *token)
{
    return !token || (token->type == JSMN_PRIMITIVE && json->text.text[token->start] == 'n');
}

span json_decode(json_tokens *json, span text, bool stays_json);

/* The bytes of a string, nothing for null, or any other value as JSON without needless escapes.
 * They last until the next text is parsed. */
static inline span json_text(json_tokens *json, const json_token *token)
{
    if (json_is_null(json, token))
        return span_of("");
    const span text = {json->text.text + token->start, (size_t)(token->end - token->start)};
    return json->has_escapes ? json_decode(json, text, token->type != JSMN_STRING) : text;
}

/* The value of an object's key, or NULL. Keys that differ from the name in letter case count only
 * if none is exact. Of several it gives the last, and sets *is_repeated, which may be NULL. */
const json_token *json_find(json_tokens *json, const json_token *object, const char *name,
                            bool *is_repeated);

/* False unless the value is a whole number that fits, such as 9 or 9.0. */
bool json_int(const json_tokens *json, const json_token *token, int *number);

#endif
