/* jsmn matches brackets and quotes. It takes any word for a value and ignores most commas and
 * colons, so those are checked here. */
#define JSMN_STATIC
#include "queries/json_tokens.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "base/numbers.h"

/* Closing brackets take jsmn time quadratic in their depth. So it gets its tokens a few at a time,
 * and the depth is checked in between. A key counts as a level. */
enum { TOKENS_AT_A_TIME = 256, MAX_DEPTH = 2048 };

void json_free(json_tokens *json)
{
    mb_buffer_free(&json->memory);
    mb_buffer_free(&json->decoded);
}

static bool is_too_deep(const json_token *tokens, int last)
{
    int depth = 0;
    for (int i = last; i >= 0; i = tokens[i].parent)
        depth++;
    return depth > MAX_DEPTH;
}

static bool is_primitive(span word)
{
    const char *const digits = "0123456789";
    if (SPAN_TAKE_ONE_OF(&word, "true", "false", "null", "NaN", "Infinity", "-Infinity"))
        return word.length == 0;
    span_take(&word, "-");
    if (!span_take_run(&word, digits))
        return false;
    if (span_take(&word, ".") && !span_take_run(&word, digits))
        return false;
    if (SPAN_TAKE_ONE_OF(&word, "e+", "e-", "E+", "E-", "e", "E") && !span_take_run(&word, digits))
        return false;
    return word.length == 0;
}

static int skip_space(span text, int at)
{
    while ((size_t)at < text.length && (is_blank(text.text[at]) || is_line_end(text.text[at])))
        at++;
    return at;
}

/* Skips white space and closing brackets. As people write them, each may follow a comma. */
static int skip_closing(span text, int at)
{
    for (;;) {
        at = skip_space(text, at);
        const bool has_comma = (size_t)at < text.length && text.text[at] == ',';
        const int next = has_comma ? skip_space(text, at + 1) : at;
        if ((size_t)next == text.length || (text.text[next] != ']' && text.text[next] != '}'))
            return at;
        at = next + 1;
    }
}

/* Whether only the separator, or 0 for none, lies between *at and the token that starts at `next`.
 * *at moves to that token, or else to the first wrong byte. */
MB_INLINE bool cross_gap(span text, int *at, char separator, int next)
{
    const char *const gap = text.text + *at;
    const int length = next - *at;
    if (gap[0] == separator && (length == 1 || (length == 2 && gap[1] == ' '))) {
        *at = next;
        return true;
    }
    *at = separator == ',' ? skip_closing(text, *at) : skip_space(text, *at);
    if (separator == '\0')
        return *at == next;
    if (text.text[*at] != separator)
        return false;
    *at = skip_space(text, *at + 1);
    return *at == next;
}

/* The same, and then it moves past a valid string or primitive, or into a container. */
MB_INLINE bool cross_token(span text, int *at, char separator, const json_token *token)
{
    if (token->type == JSMN_STRING) {
        const bool is_sound = cross_gap(text, at, separator, token->start - 1);
        *at = is_sound ? token->end + 1 : *at;
        return is_sound;
    }
    if (!cross_gap(text, at, separator, token->start))
        return false;
    if (token->type != JSMN_PRIMITIVE) {
        ++*at;
        return true;
    }
    int end = token->start;
    while (end < token->end && is_digit(text.text[end]))
        end++;
    if (end < token->end && !is_primitive((span){text.text + *at, (size_t)(token->end - *at)}))
        return false;
    *at = token->end;
    return true;
}

MB_INLINE bool cross_key(span text, int *at, char separator, const json_token *key)
{
    if (key->type == JSMN_STRING)
        return cross_token(text, at, separator, key);
    cross_gap(text, at, separator, key->start);
    return false;
}

/* Returns how many tokens are valid. *at becomes the offset of the first byte that is neither
 * theirs nor allowed after them. */
static int check_tokens(span text, const json_token *tokens, int count, int *at)
{
    if (count == 0 || !cross_token(text, at, '\0', tokens))
        return 0;
    int i = 1;
    for (; i < count && tokens[i].parent >= 0; i++) {
        const json_token *value = &tokens[i];
        char separator = value->parent == i - 1 ? '\0' : ',';
        if (tokens[value->parent].type == JSMN_OBJECT) {
            if (!cross_key(text, at, separator, value))
                return i;
            separator = ':';
            value++;
            i++;
        }
        if (i == count || !cross_token(text, at, separator, value))
            return i;
    }
    *at = skip_closing(text, *at);
    return i;
}

static void find_flaw(json_tokens *json, const jsmn_parser *parser, int result)
{
    const int count = (int)parser->toknext;
    int checked = 0;
    json->count = check_tokens(json->text, json->tokens, count, &checked);
    size_t at = (size_t)checked;
    const bool are_sound = json->count == count;
    const int end = json->count > 0 ? json->tokens[0].end : -1;
    json->flaw = NULL;
    json->flaw_at = SIZE_MAX;
    if (result > 0 && are_sound && at == json->text.length)
        return;
    if (are_sound && result == JSMN_ERROR_INVAL)
        at = parser->pos;
    if (are_sound && result == JSMN_ERROR_NOMEM) {
        json->flaw = "it is nested too deeply";
    } else if (are_sound && (result == JSMN_ERROR_PART || result == 0)) {
        json->flaw = "it is cut off";
        at = json->text.length;
    } else if (end >= 0 && at >= (size_t)end) {
        json->flaw = "more follows it";
    } else {
        const bool is_quote = at < json->text.length && json->text.text[at] == '\'';
        json->flaw = is_quote ? "a string needs double quotes" : "unexpected character";
    }
    json->flaw_at = at;
}

minebase_status json_parse(json_tokens *json, span text, mb_error *error)
{
    jsmn_parser parser;
    jsmn_init(&parser);
    json->text = text;
    json->has_escapes = memchr(text.text, '\\', text.length);
    json->count = 0;
    json->memory.size = 0;
    for (;;) {
        if (!mb_buffer_extend(&json->memory, TOKENS_AT_A_TIME * sizeof(json_token)))
            return MB_FAIL_MEMORY(error);
        json_token *const tokens = (void *)json->memory.data;
        const unsigned room = parser.toknext + TOKENS_AT_A_TIME;
        const int result = jsmn_parse(&parser, text.text, text.length, tokens, room);
        json->tokens = tokens;
        if (json->max_tokens > 0 && parser.toknext > json->max_tokens)
            return MB_FAIL(error, MINEBASE_TOO_LARGE, "the JSON has too many values");
        if (result != JSMN_ERROR_NOMEM || is_too_deep(tokens, (int)parser.toknext - 1)) {
            find_flaw(json, &parser, result);
            return MINEBASE_OK;
        }
    }
}

static const char *slip_in(span text, jsmntype_t type)
{
    if (type == JSMN_STRING) {
        for (size_t i = 0; i < text.length; i++)
            if ((uint8_t)text.text[i] < ' ')
                return "a string has a control character; write a newline as \\n";
        return NULL;
    }
    if (type == JSMN_PRIMITIVE) {
        span_take(&text, "-");
        const bool has_zero = text.length > 1 && text.text[0] == '0' && is_digit(text.text[1]);
        return has_zero ? "a number has a leading zero" : NULL;
    }
    const char *last = text.text + text.length - 2;
    while (is_blank(*last) || is_line_end(*last))
        last--;
    return *last == ',' ? "a comma comes before a closing bracket" : NULL;
}

void json_refuse_slips(json_tokens *json)
{
    for (int i = 0; i < json->count && !json->flaw; i++)
        json->flaw = slip_in(json_source(json, &json->tokens[i]), json->tokens[i].type);
}

/* Takes one escape, which jsmn has checked, and returns its UTF-16 code unit. */
static uint32_t take_escape(span *text)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *const escape = text->text + 1;
    *text = span_from(*text, *escape == 'u' ? 6 : 2);
    if (*escape != 'u')
        return (uint32_t)meanings[strchr(letters, *escape) - letters];
    return (uint32_t)strtoul((char[]){escape[1], escape[2], escape[3], escape[4], '\0'}, NULL, 16);
}

/* Half a surrogate pair stands for itself, as in Python. */
static uint32_t take_code_point(span *text)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, SURROGATES = 0x400 };
    const uint32_t code = take_escape(text);
    span rest = *text;
    const uint32_t next = rest.length > 0 && rest.text[0] == '\\' ? take_escape(&rest) : 0;
    if (code - HIGH >= SURROGATES || next - LOW >= SURROGATES)
        return code;
    *text = rest;
    return 0x10000 + (code - HIGH) * SURROGATES + (next - LOW);
}

static char *put_utf8(char *out, uint32_t code)
{
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead[more] | code >> 6 * more);
    for (int i = more - 1; i >= 0; i--)
        *out++ = (char)(0x80 | (code >> 6 * i & 0x3F));
    return out;
}

/* No text grows by decoding. So each goes to its own offset in a buffer as long as the whole, and
 * none moves another. */
span json_decode(json_tokens *json, span text, bool stays_json)
{
    if (!memchr(text.text, '\\', text.length))
        return text;
    if (!mb_buffer_reserve(&json->decoded, json->text.length))
        return span_of("");
    char *const start = json->decoded.data + (text.text - json->text.text);
    char *out = start;
    while (text.length > 0) {
        const char *const from = text.text;
        if (*from != '\\') {
            const char *const escape = memchr(from, '\\', text.length);
            const size_t plain = escape ? (size_t)(escape - from) : text.length;
            out = (char *)memcpy(out, from, plain) + plain;
            text = span_from(text, plain);
            continue;
        }
        const uint32_t code = take_code_point(&text);
        const size_t length = (size_t)(text.text - from);
        if (stays_json && (code < ' ' || code == '"' || code == '\\'))
            out = (char *)memcpy(out, from, length) + length;
        else
            out = put_utf8(out, code);
    }
    return (span){start, (size_t)(out - start)};
}

const json_token *json_find(json_tokens *json, const json_token *object, const char *name,
                            bool *is_repeated)
{
    const size_t length = strlen(name);
    const json_token *found[2] = {NULL}; /* in another letter case, and exactly */
    int counts[2] = {0};
    JSON_FOR_EACH (key, json, json_is(object, JSMN_OBJECT) ? object : NULL) {
        const span text = json_text(json, key);
        if (text.length == length && strncasecmp(text.text, name, length) == 0) {
            const bool is_exact = memcmp(text.text, name, length) == 0;
            found[is_exact] = json_child(json, key);
            counts[is_exact]++;
        }
    }
    const bool has_exact = counts[true] > 0;
    if (is_repeated)
        *is_repeated = counts[has_exact] > 1;
    return found[has_exact];
}

bool json_int(const json_tokens *json, const json_token *token, int *number)
{
    if (!json_is(token, JSMN_PRIMITIVE))
        return false;
    const span text = json_source(json, token);
    if (mb_digits_parse(text, number))
        return true;
    mb_whole_number whole;
    if (mb_number_parse(text, &whole) || whole.value < INT_MIN || whole.value > INT_MAX)
        return false;
    *number = (int)whole.value;
    return true;
}
