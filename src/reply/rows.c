/* The text is cut into tokens at blanks and at the punctuation of JSON, Markdown and LaTeX. A token
 * is a run of cells, a row's label, or a word. Single cells side by side make one row. */
#include "reply/rows.h"

#include <stdint.h>

typedef enum { OTHER, CELL, SPACER, ROW_END, LINE_END, BACKSLASH } byte_kind;

static byte_kind kind_of(char c)
{
    static const uint8_t kinds[UINT8_MAX + 1] = {
        ['.'] = CELL,      ['*'] = CELL,      ['c'] = CELL,       ['C'] = CELL,    ['?'] = CELL,
        [' '] = SPACER,    ['\t'] = SPACER,   ['"'] = SPACER,     ['\''] = SPACER, ['`'] = SPACER,
        [','] = SPACER,    [':'] = SPACER,    ['|'] = SPACER,     ['&'] = SPACER,  ['$'] = SPACER,
        ['('] = SPACER,    [')'] = SPACER,    ['{'] = SPACER,     ['}'] = SPACER,  ['<'] = SPACER,
        ['>'] = SPACER,    ['['] = SPACER,    [']'] = ROW_END,    ['/'] = ROW_END, [';'] = ROW_END,
        ['\n'] = LINE_END, ['\r'] = LINE_END, ['\\'] = BACKSLASH,
    };
    return kinds[(uint8_t)c];
}

/* Also as it is written in a string or in a table's cell. */
static bool take_newline(span *text)
{
    return span_take(text, "\r\n") || span_take(text, "\n") || span_take(text, "\r") ||
           span_take(text, "\\r\\n") || span_take(text, "\\n") || span_take(text, "<br>");
}

/* Takes one piece of what lies between tokens, if one comes next. */
static bool take_spacing(span *text, mb_gap *gap)
{
    const char first = text->text[0];
    if (kind_of(first) <= CELL)
        return take_no_break_space(text);
    if (take_newline(text)) {
        gap->newlines += gap->newlines < 2;
        gap->words_last = false;
    } else if (span_take(text, "\\\\")) {
        gap->ends_row = true;
    } else {
        gap->ends_row |= kind_of(first) == ROW_END;
        gap->has_comma |= first == ',';
        *text = span_from(*text, 1);
    }
    return true;
}

/* Markdown wants a backslash before a star. */
static bool starts_with_escaped_star(span text)
{
    return span_take(&text, "\\*");
}

static bool starts_token(span text)
{
    return kind_of(text.text[0]) <= CELL ? !take_no_break_space(&text)
                                         : starts_with_escaped_star(text);
}

/* Takes a token as if it were a row. *strays are the bytes of it that are no cells. */
static mb_reply_row take_token(span *text, size_t *strays)
{
    mb_reply_row token = {.text = {text->text, 0}};
    *strays = 0;
    for (; text->length > 0 && starts_token(*text); *text = span_from(*text, 1)) {
        const char c = text->text[0];
        token.text.length++;
        token.cells += c != '\\';
        token.has_click |= c == 'c' || c == 'C';
        token.has_open |= c == '?';
        *strays += kind_of(c) == OTHER;
    }
    return token;
}

static bool take_any_of(span *text, const char *bytes)
{
    const size_t length = text->length;
    while (text->length > 0 && text->text[0] != '\0' && strchr(bytes, text->text[0]))
        *text = span_from(*text, 1);
    return text->length < length;
}

/* What may come before a row on its line: "Row 3", "r3", "3.", a bullet, or a table's rule. */
static bool is_label(span token)
{
    if (take_any_of(&token, "-+"))
        return token.length == 0;
    if (!span_take_word(&token, "row"))
        span_take_word(&token, "r");
    if (take_any_of(&token, "0123456789"))
        span_take(&token, ".");
    return token.length == 0;
}

/* As after a closing quote or bracket. */
static bool is_full_stop(const mb_row_reader *reader, span token)
{
    return token.length == 1 && token.text[0] == '.' && token.text > reader->start &&
           token.text[-1] != '\0' && strchr("\"'`)]}$", token.text[-1]) &&
           (reader->rest.length == 0 || is_blank(token.text[1]) || is_line_end(token.text[1]));
}

/* A row of the right length with one stray byte is kept, so that the judge can name that byte. */
static bool is_cells(const mb_row_reader *reader, const mb_reply_row *token, size_t strays)
{
    enum { SHORTEST_WITH_STRAY = 3 };
    if (strays == 0)
        return !is_full_stop(reader, token->text);
    return strays == 1 && token->cells == reader->cols && token->cells >= SHORTEST_WITH_STRAY &&
           !is_label(token->text);
}

static void find_next_cells(mb_row_reader *reader)
{
    const bool is_first = reader->rest.text == reader->start;
    mb_gap gap = {0};
    while (reader->rest.length > 0) {
        if (!starts_with_escaped_star(reader->rest) && take_spacing(&reader->rest, &gap))
            continue;
        size_t strays = 0;
        const mb_reply_row token = take_token(&reader->rest, &strays);
        if (is_cells(reader, &token, strays)) {
            reader->next = token;
            reader->next.before = gap;
            return;
        }
        const bool starts_line = (is_first || gap.newlines > 0) && !gap.words_last;
        if (!starts_line || !is_label(token.text)) {
            gap.words_first |= gap.newlines == 0;
            gap.words_later |= gap.newlines > 0;
            gap.words_last = true;
        }
    }
    reader->next = (mb_reply_row){.before = gap};
}

mb_row_reader mb_row_reader_of(span text, int cols)
{
    mb_row_reader reader = {text.text, text, (size_t)cols, .next.cells = 0};
    find_next_cells(&reader);
    return reader;
}

/* JSON may put each cell on a line of its own, after a comma. */
static bool is_within_row(mb_gap gap)
{
    return !gap.words_first && !gap.words_later && !gap.ends_row &&
           (gap.newlines == 0 || gap.has_comma);
}

bool mb_row_reader_next(mb_row_reader *reader, mb_reply_row *row)
{
    const mb_reply_row *const next = &reader->next;
    if (next->cells == 0)
        return false;
    *row = *next;
    const bool is_spaced = row->cells == 1 && reader->cols > 1;
    find_next_cells(reader);
    while (is_spaced && next->cells == 1 && is_within_row(next->before)) {
        row->text.length = (size_t)(next->text.text + next->text.length - row->text.text);
        row->cells++;
        row->has_click |= next->has_click;
        row->has_open |= next->has_open;
        find_next_cells(reader);
    }
    row->after = next->before;
    return true;
}

span mb_reply_row_cells(const mb_reply_row *row, char *buffer, size_t size)
{
    size_t length = 0;
    mb_gap ignored = {0};
    for (span rest = row->text; rest.length > 0 && length < size;) {
        if (!take_spacing(&rest, &ignored)) {
            buffer[length++] = rest.text[0];
            rest = span_from(rest, 1);
        }
    }
    return (span){buffer, length};
}
