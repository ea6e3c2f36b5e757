/* minebase info */
#include <inttypes.h>
#include <stdlib.h>

#include "base/humanize.h"
#include "cli/command.h"
#include "io/output.h"
#include "writers/json.h"

enum { AS_TEXT, AS_JSON };
static const char *const formats[] = {"text", "json", NULL};

static void write_text(mb_buffer *out, const char *path, const minebase_info *info)
{
    mb_buffer_printf(out,
                     "table           %s\nformat version  %" PRIu32 "\nlargest shape   %dx%d\n"
                     "cases           %s\nsolvable        %s\nimpossible      %s\n"
                     "size            %s\n",
                     mb_printable_of(path).text, info->format_version, info->max_rows,
                     info->max_cols, mb_grouped(info->cases).text,
                     mb_grouped(info->cases - info->impossible).text,
                     mb_grouped(info->impossible).text, mb_bytes(info->bytes).text);
    if (info->counts_width > 0)
        mb_buffer_printf(out, "counts          %s, for a shorter side of up to %d\n",
                         mb_grouped(info->counts).text, info->counts_width);
    else if (info->can_hold_counts)
        mb_buffer_text(out, "counts          none\n");
}

static minebase_status run(const arguments *args, mb_error *error)
{
    unsigned as = AS_TEXT;
    const char *const path = value_table_path(args);
    minebase *table = NULL;
    minebase_info *info = NULL;
    MB_TRY(value_choice(args, OPTION_FORMAT, formats, &as, error));
    MB_TRY(minebase_open_explained(path, &table, error->message, sizeof error->message));
    const minebase_status status =
        minebase_describe(table, &info, error->message, sizeof error->message);
    minebase_close(table);
    MB_TRY(status);

    mb_buffer text = {0};
    if (as == AS_JSON) {
        json_add_info(&text, info);
        mb_buffer_text(&text, "\n");
    } else {
        write_text(&text, path, info);
    }
    free(info);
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
