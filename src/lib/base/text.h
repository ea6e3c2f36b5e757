/* Spans of text, which need not end in NUL. Nothing here depends on the locale. */
#ifndef MB_BASE_TEXT_H
#define MB_BASE_TEXT_H

#include <stdbool.h>
#include <string.h>

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define NO_BREAK_SPACE "\xC2\xA0"
#define NARROW_NO_BREAK_SPACE "\xE2\x80\xAF"

/* Bytes that someone else owns. */
typedef struct {
    const char *text;
    size_t length;
} span;

static inline span span_of(const char *text)
{
    return (span){text, strlen(text)};
}

static inline span span_from(span s, size_t start)
{
    return (span){s.text + start, s.length - start};
}

static inline bool span_equals(span a, span b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static inline bool is_one_of(char c, const char *bytes)
{
    return c != '\0' && strchr(bytes, c);
}

static inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Printable ASCII other than the space. */
static inline bool is_visible(char c)
{
    return c > ' ' && c <= '~';
}

static inline char lower_case(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool is_letter(char c)
{
    return lower_case(c) >= 'a' && lower_case(c) <= 'z';
}

/* Without the spaces and tabs at either end. */
static inline span span_trim(span s)
{
    while (s.length > 0 && is_blank(s.text[s.length - 1]))
        s.length--;
    while (s.length > 0 && is_blank(s.text[0]))
        s = span_from(s, 1);
    return s;
}

/* To "take" is to remove something from a span if it is there. This takes a prefix, and returns
 * whether it was there. */
static inline bool span_take(span *s, const char *prefix)
{
    const size_t length = strlen(prefix);
    if (s->length < length || memcmp(s->text, prefix, length) != 0)
        return false;
    *s = span_from(*s, length);
    return true;
}

/* Takes the first prefix that matches, from a list that ends with NULL. */
static inline bool span_take_any(span *s, const char *const *prefixes)
{
    for (; *prefixes && s->length > 0; prefixes++)
        if (**prefixes == s->text[0] && span_take(s, *prefixes))
            return true;
    return false;
}

#define SPAN_TAKE_ONE_OF(s, ...) span_take_any(s, (const char *const[]){__VA_ARGS__, NULL})

/* Takes a suffix. */
static inline bool span_take_end(span *s, const char *suffix)
{
    const size_t length = strlen(suffix);
    if (s->length < length || memcmp(s->text + s->length - length, suffix, length) != 0)
        return false;
    s->length -= length;
    return true;
}

/* Takes a prefix in any letter case. `word` must be in lower case. */
static inline bool span_take_word(span *s, const char *word)
{
    size_t length = 0;
    for (; word[length] != '\0'; length++)
        if (length == s->length || lower_case(s->text[length]) != word[length])
            return false;
    *s = span_from(*s, length);
    return true;
}

/* Takes the longest prefix that has only these bytes. */
static inline bool span_take_run(span *s, const char *bytes)
{
    const size_t length = s->length;
    while (s->length > 0 && is_one_of(s->text[0], bytes))
        *s = span_from(*s, 1);
    return s->length < length;
}

/* Takes a no-break space, wide or narrow. */
static inline bool take_no_break_space(span *s)
{
    return span_take(s, NO_BREAK_SPACE) || span_take(s, NARROW_NO_BREAK_SPACE);
}

/* Takes the first line, and returns it without its LF or CR. CRLF leaves an empty line. */
static inline span span_take_line(span *s)
{
    span line = {s->text, 0};
    while (line.length < s->length && !is_line_end(s->text[line.length]))
        line.length++;
    *s = span_from(*s, line.length + (line.length < s->length));
    return line;
}

/* Takes the first part and the separator after it, if there is one, and returns that part. */
static inline span span_take_until(span *s, char separator)
{
    const char *const found = memchr(s->text, separator, s->length);
    const span part = {s->text, found ? (size_t)(found - s->text) : s->length};
    *s = span_from(*s, part.length + (found != NULL));
    return part;
}

static inline bool span_is_word(span s, const char *word)
{
    return span_take_word(&s, word) && s.length == 0;
}

#endif
