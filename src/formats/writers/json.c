/* Only a user's text needs escaping, so the records are written directly. */
#include "writers/json.h"

#include <inttypes.h>

void json_add_string(mb_buffer *out, span text)
{
    mb_buffer_text(out, "\"");
    for (const char *c = text.text; c < text.text + text.length; c++) {
        if ((uint8_t)*c < ' ')
            mb_buffer_printf(out, "\\u%04x", *c);
        else if (*c == '"' || *c == '\\')
            mb_buffer_add(out, (char[]){'\\', *c}, 2);
        else
            mb_buffer_add(out, c, 1);
    }
    mb_buffer_text(out, "\"");
}

static void add_click(mb_buffer *out, const mb_cell *click)
{
    mb_buffer_text(out, ",\"click_row\":");
    mb_buffer_number(out, (uint64_t)click->row + 1);
    mb_buffer_text(out, ",\"click_col\":");
    mb_buffer_number(out, (uint64_t)click->col + 1);
}

MB_INLINE void open_with_case(mb_buffer *out, mb_case c)
{
    mb_buffer_text(out, "{\"rows\":");
    mb_buffer_number(out, (uint64_t)c.rows);
    mb_buffer_text(out, ",\"cols\":");
    mb_buffer_number(out, (uint64_t)c.cols);
    mb_buffer_text(out, ",\"mines\":");
    mb_buffer_number(out, (uint64_t)c.mines);
}

void json_add_item(mb_buffer *out, const document *doc, const mb_item *it)
{
    open_with_case(out, it->asked);
    if (it->solvable)
        mb_buffer_text(out, ",\"solvable\":true,\"board\":\"");
    else
        mb_buffer_text(out, ",\"solvable\":false,\"board\":\"");
    mb_item_add_rows(out, it, "\\n", "");
    if (doc->has_faults) {
        mb_buffer_text(out, "\",\"fault\":\"");
        mb_buffer_text(out, minebase_fault_name(it->fault));
    }
    mb_buffer_text(out, "\"");
    if (doc->has_clicks && it->click)
        add_click(out, it->click);
    mb_buffer_text(out, "}");
}

void json_add_count(mb_buffer *out, const mb_question *question, const char *wins,
                    const char *layouts, double probability)
{
    open_with_case(out, question->asked);
    mb_buffer_printf(out, ",\"wins\":\"%s\",\"layouts\":\"%s\",\"probability\":%s", wins, layouts,
                     strcmp(layouts, "0") == 0 ? "null" : mb_exact(probability).text);
    if (mb_question_click(question))
        add_click(out, &question->click);
    mb_buffer_text(out, "}");
}

void json_add_info(mb_buffer *out, const minebase_info *info)
{
    mb_buffer_printf(out,
                     "{\"format_version\":%" PRIu32
                     ",\"max_rows\":%d,\"max_cols\":%d,\"cases\":%" PRIu64 ",\"solvable\":%" PRIu64
                     ",\"impossible\":%" PRIu64 ",\"bytes\":%" PRIu64,
                     info->format_version, info->max_rows, info->max_cols, info->cases,
                     info->cases - info->impossible, info->impossible, info->bytes);
    if (info->can_hold_counts)
        mb_buffer_printf(out, ",\"counts_width\":%d,\"counts\":%" PRIu64, info->counts_width,
                         info->counts);
    mb_buffer_text(out, "}");
}
