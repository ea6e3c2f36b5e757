/* The list of formats. */
#include "writers/format.h"

static const format *const formats[] = {
    &format_text,   &format_codejam, &format_jsonl, &format_csv,    &format_queries,  &format_npy,
    &format_pretty, &format_svg,     &format_mbf,   &format_tatham, &format_verdicts,
};

mb_phrase format_list(void)
{
    mb_phrase names = {0};
    for (size_t i = 0; i < MB_COUNT(formats); i++)
        mb_phrase_add(&names, ", ", formats[i]->name);
    return names;
}

minebase_status format_find(const char *name, const format **found, mb_error *error)
{
    for (size_t i = 0; i < MB_COUNT(formats); i++) {
        if (strcmp(formats[i]->name, name) == 0) {
            *found = formats[i];
            return MINEBASE_OK;
        }
    }
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is not a format; the formats are %s",
                   mb_quoted(span_of(name)).text, format_list().text);
}

void format_add_case(mb_buffer *out, const mb_case *c, char separator)
{
    mb_buffer_number(out, (uint64_t)c->rows);
    mb_buffer_add(out, &separator, 1);
    mb_buffer_number(out, (uint64_t)c->cols);
    mb_buffer_add(out, &separator, 1);
    mb_buffer_number(out, (uint64_t)c->mines);
}

void format_add_csv_click(mb_buffer *out, const mb_cell *click)
{
    mb_buffer_text(out, ",");
    if (click)
        mb_buffer_number(out, (uint64_t)click->row + 1);
    mb_buffer_text(out, ",");
    if (click)
        mb_buffer_number(out, (uint64_t)click->col + 1);
}

void format_begin(const format *f, mb_buffer *out, const document *doc)
{
    if (f->begin)
        f->begin(out, doc);
}

static const char *refusal(const format *f, const mb_item *it)
{
    if (f->traits & FORMAT_BOARDS && !mb_item_has_board(it))
        return "the answer is Impossible, so there is no board";
    return f->refuse ? f->refuse(it) : NULL;
}

minebase_status format_write(const format *f, mb_buffer *out, const document *doc, uint64_t number,
                             const mb_item *it, mb_error *error)
{
    if (f->traits & FORMAT_SINGLE && (number > 1 || doc->count > 1))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "format %s holds one answer, and there are more; ask for one case", f->name);
    const char *const reason = refusal(f, it);
    if (reason)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "format %s cannot hold case %d %d %d: %s",
                       f->name, it->asked.rows, it->asked.cols, it->asked.mines, reason);
    if (f->traits & FORMAT_NUMBERED) {
        mb_buffer_text(out, "Case #");
        mb_buffer_number(out, number);
        mb_buffer_text(out, ":\n");
    }
    f->write(out, doc, it);
    return MINEBASE_OK;
}
