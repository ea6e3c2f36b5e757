/* minebase info */
#include <inttypes.h>

#include "base/words.h"
#include "cli/command.h"
#include "io/output.h"
#include "table/counts.h"

typedef enum { AS_TEXT, AS_JSON } info_format;
static const char *const formats[] = {"text", "json", NULL};

static void describe(mb_buffer *out, const mb_reader *table, info_format as)
{
    const uint64_t cases = mb_case_count(table->largest);
    if (as == AS_JSON)
        mb_buffer_printf(out,
                         "{\"format_version\":%" PRIu32
                         ",\"max_rows\":%d,\"max_cols\":%d,\"cases\":%" PRIu64
                         ",\"solvable\":%" PRIu64 ",\"impossible\":%" PRIu32 ",\"bytes\":%" PRIu64,
                         table->format->version, table->largest.rows, table->largest.cols, cases,
                         cases - table->impossible, table->impossible, table->size.actual);
    else
        mb_buffer_printf(out,
                         "table           %s\nformat version  %" PRIu32 "\nlargest shape   %dx%d\n"
                         "cases           %s\nsolvable        %s\nimpossible      %s\n"
                         "size            %s\n",
                         mb_printable_of(table->db.path).text, table->format->version,
                         table->largest.rows, table->largest.cols, mb_grouped(cases).text,
                         mb_grouped(cases - table->impossible).text,
                         mb_grouped(table->impossible).text, mb_bytes(table->size.actual).text);
}

static void describe_counts(mb_buffer *out, const mb_reader *table, int width, info_format as)
{
    const uint64_t cases = mb_counted_cases(table->largest, width);
    if (as == AS_JSON)
        mb_buffer_printf(out, ",\"counts_width\":%d,\"counts\":%" PRIu64, width, cases);
    else if (width == 0)
        mb_buffer_text(out, "counts          none\n");
    else
        mb_buffer_printf(out, "counts          %s, for a shorter side of up to %d\n",
                         mb_grouped(cases).text, width);
}

static minebase_status describe_all(mb_buffer *out, mb_reader *table, info_format as,
                                    mb_error *error)
{
    int width = 0;
    MB_TRY(mb_reader_check_size(table, error));
    MB_TRY(mb_counts_width(table, &width, error));
    describe(out, table, as);
    if (table->format->has_counts)
        describe_counts(out, table, width, as);
    mb_buffer_text(out, as == AS_JSON ? "}\n" : "");
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    unsigned as = AS_TEXT;
    mb_reader table;
    MB_TRY(value_choice(args, OPTION_FORMAT, formats, &as, error));
    MB_TRY(mb_reader_open(&table, value_table_path(args), error));
    mb_buffer text = {0};
    const minebase_status status = describe_all(&text, &table, (info_format)as, error);
    mb_reader_close(&table);
    MB_TRY(status);
    return output_print(&text, error);
}

const command command_info = {
    .name = "info",
    .summary = "describe a table",
    .usage = "[OPTIONS]",
    .details = "Shows a table's size and what it holds. It checks no answers; 'minebase verify'\n"
               "does.",
    .examples = "minebase info\n"
                "minebase info --format json",
    .options = WITH(DB) | WITH(FORMAT),
    .report_formats = formats,
    .run = run,
};
