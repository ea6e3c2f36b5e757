/* Cuts the text into tokens at its spacing: blanks, and the punctuation of JSON, Markdown and
 * LaTeX. A token is a run of cells, a row's label, or a word. Adjacent single cells make a row. */
#include "attempt/rows.h"

#include "base/compiler.h"

/* END is spacing that ends a row. A SPECIAL byte may start spacing of several bytes. */
typedef enum { OTHER, CELL, SPACE, END, SPECIAL } byte_class;

static const uint8_t byte_classes[UINT8_MAX + 1] = {
    ['.'] = CELL,     ['*'] = CELL,    ['c'] = CELL,    ['C'] = CELL,     ['?'] = CELL,
    [' '] = SPACE,    ['\t'] = SPACE,  ['"'] = SPACE,   ['\''] = SPACE,   [','] = SPACE,
    [':'] = SPACE,    ['|'] = SPACE,   ['&'] = SPACE,   ['$'] = SPACE,    ['('] = SPACE,
    [')'] = SPACE,    ['{'] = SPACE,   ['}'] = SPACE,   ['>'] = SPACE,    ['['] = SPACE,
    [']'] = END,      ['/'] = END,     [';'] = END,     ['\n'] = SPECIAL, ['\r'] = SPECIAL,
    ['\\'] = SPECIAL, ['<'] = SPECIAL, ['`'] = SPECIAL, [0xC2] = SPECIAL, [0xE2] = SPECIAL,
};

static byte_class class_of(char c)
{
    return byte_classes[(uint8_t)c];
}

/* Takes "\begin{array}{ccc}" whole, so that its letters c are not read as clicks. */
static bool take_latex_start(span *text)
{
    if (!span_take(text, "\\begin{"))
        return false;
    const bool has_columns = SPAN_TAKE_ONE_OF(text, "array}{", "tabular}{");
    span_take_run(text, has_columns ? "clr| " : "abcdefghijklmnopqrstuvwxyz");
    return true;
}

/* Arrows and the lines of a box. */
static bool take_drawing(span *text)
{
    if (text->length < 3 || !SPAN_TAKE_ONE_OF(text, "\xE2\x86", "\xE2\x94", "\xE2\x95"))
        return false;
    *text = span_from(*text, 1);
    return true;
}

static bool take_newline(span *text, mb_gap *gap)
{
    if (!SPAN_TAKE_ONE_OF(text, "\n", "\r\n", "\r", "\\r\\n", "\\n", "<br>", "```c\n"))
        return false;
    gap->newlines += gap->newlines < 2;
    gap->has_words_on_last_line = gap->has_label = gap->is_bold = false;
    return true;
}

/* A backslash before a star is not spacing: it is how Markdown writes that star. */
static bool take_backslash(span *text, mb_gap *gap)
{
    if (span_take(text, "\\\\")) {
        gap->ends_row = true;
        return true;
    }
    if (text->length > 1 && text->text[1] == '*')
        return false;
    return take_latex_start(text) ||
           SPAN_TAKE_ONE_OF(text, "\\hline", "\\text{", "\\texttt{", "\\mathtt{", "\\");
}

static bool take_special_spacing(span *text, mb_gap *gap)
{
    if (take_newline(text, gap) || SPAN_TAKE_ONE_OF(text, "`", "<"))
        return true;
    if (text->text[0] == '\\')
        return take_backslash(text, gap);
    return take_drawing(text) || take_no_break_space(text);
}

/* Consumes one piece of spacing if the text starts with one. The text must not be empty. */
MB_INLINE bool take_spacing(span *text, mb_gap *gap)
{
    const byte_class first = class_of(text->text[0]);
    if (first == OTHER || first == CELL)
        return false;
    if (first == SPECIAL)
        return take_special_spacing(text, gap);
    gap->ends_row |= first == END;
    gap->has_comma |= text->text[0] == ',';
    *text = span_from(*text, 1);
    return true;
}

static bool starts_with_spacing(span text)
{
    return take_spacing(&text, &(mb_gap){0});
}

/* *strays is how many bytes of the token are not cells. */
static span take_token(span *text, size_t *strays)
{
    const span whole = *text;
    size_t length = 0;
    size_t cells = 0;
    for (; length < whole.length && !starts_with_spacing(span_from(whole, length)); length++)
        cells += class_of(whole.text[length]) == CELL || whole.text[length] == '\\';
    *text = span_from(whole, length);
    *strays = length - cells;
    return (span){whole.text, length};
}

static mb_reply_row row_of(span token)
{
    mb_reply_row row = {.text = token};
    for (size_t i = 0; i < token.length; i++) {
        row.cells += token.text[i] != '\\';
        row.has_click |= token.text[i] == 'c' || token.text[i] == 'C';
        row.open += token.text[i] == '?';
    }
    return row;
}

/* What may come before a row on its line: "Row 3", "r3", "3.", a dash, or a table's rule. */
static bool is_label(span token)
{
    span_take(&token, "**");
    span_take_end(&token, "**");
    if (span_take_run(&token, "-+="))
        return token.length == 0;
    if (!span_take_word(&token, "row"))
        span_take_word(&token, "r");
    if (span_take_run(&token, "0123456789"))
        span_take(&token, ".");
    return token.length == 0;
}

/* A dot just after a closing quote or bracket ends a sentence, unless a LaTeX matrix goes on. */
static bool is_full_stop(const mb_row_reader *reader, span token)
{
    span rest = reader->rest;
    return token.length == 1 && token.text[0] == '.' && token.text > reader->start &&
           is_one_of(token.text[-1], "\"'`)]}$") &&
           (rest.length == 0 || is_blank(rest.text[0]) || is_line_end(rest.text[0])) &&
           !span_take(&rest, " &");
}

/* Whether a star that starts a line is a bullet. If single cells follow, it is a mine instead. */
static bool is_bullet(const mb_row_reader *reader, span token)
{
    span rest = reader->rest;
    size_t strays = 0;
    if (token.length != 1 || token.text[0] != '*' || !span_take(&rest, " "))
        return false;
    span_take(&rest, "`");
    return take_token(&rest, &strays).length > 1;
}

/* Tracks Markdown's bold. Returns whether the token is just the `**` that closes it. */
static bool track_bold(span token, size_t strays, mb_gap *gap)
{
    const bool was_bold = gap->is_bold;
    if (strays > 0 && span_take(&token, "**"))
        gap->is_bold = true;
    if (span_take_end(&token, "**"))
        gap->is_bold = false;
    return was_bold && token.length == 0;
}

/* A row of the right length with one stray byte is kept, so that the judge can name that byte. */
static bool is_cells(const mb_row_reader *reader, span token, size_t strays)
{
    enum { SHORTEST_WITH_STRAY = 3 };
    if (strays == 0)
        return !is_full_stop(reader, token);
    return strays == 1 && token.length == reader->cols && token.length >= SHORTEST_WITH_STRAY &&
           !is_label(token);
}

static void find_next_cells(mb_row_reader *reader)
{
    const bool is_first = reader->rest.text == reader->start;
    mb_gap gap = {0};
    while (reader->rest.length > 0) {
        if (take_spacing(&reader->rest, &gap))
            continue;
        size_t strays = 0;
        const span token = take_token(&reader->rest, &strays);
        const bool starts_line = (is_first || gap.newlines > 0) && !gap.has_words_on_last_line;
        const bool closes_bold = track_bold(token, strays, &gap);
        if (closes_bold || (starts_line && is_bullet(reader, token)))
            continue;
        if (is_cells(reader, token, strays)) {
            reader->next = row_of(token);
            reader->next.before = gap;
            return;
        }
        if (starts_line && is_label(token)) {
            gap.has_label = true;
        } else {
            gap.has_words_on_first_line |= gap.newlines == 0;
            gap.has_words_on_later_line |= gap.newlines > 0;
            gap.has_words_on_last_line = true;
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
    return !gap.has_words_on_first_line && !gap.has_words_on_later_line && !gap.ends_row &&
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
        row->open += next->open;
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
            buffer[length] = rest.text[0];
            length += rest.text[0] != '\\';
            rest = span_from(rest, 1);
        }
    }
    return (span){buffer, length};
}
