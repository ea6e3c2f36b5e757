/* The pages of help. */
#include "cli/help.h"

#include "base/text.h"
#include "writers/format.h"

enum { HELP_COLUMN = 22, WIDTH = 80 };

void help_overview(mb_buffer *out, const command *const *commands)
{
    mb_buffer_text(out,
                   "Usage: minebase COMMAND [OPTIONS]\n"
                   "For R rows, C columns and M mines: a Minesweeper board that one click wins.\n");
    for (; *commands; commands++) {
        if ((*commands)->heading)
            mb_buffer_printf(out, "%s:\n", (*commands)->heading);
        mb_buffer_printf(out, "  %-9s %s\n", (*commands)->name, (*commands)->summary);
    }
    mb_buffer_text(out,
                   "Examples:\n"
                   "  minebase generate && minebase lookup 6 7 14 --format pretty\n"
                   "'minebase COMMAND --help' says more. --quiet and --version work everywhere.\n");
}

/* The names that the command's --format takes, separated by commas. */
static mb_phrase formats_of(const command *cmd)
{
    if (!cmd->report_formats)
        return format_list();
    mb_phrase names = {0};
    for (const char *const *name = cmd->report_formats; *name; name++)
        mb_phrase_add(&names, ", ", *name);
    return names;
}

/* Continues a line that has reached HELP_COLUMN, and breaks the text at spaces. */
static void add_wrapped(mb_buffer *out, span text)
{
    while (text.length > WIDTH - HELP_COLUMN) {
        size_t length = WIDTH - HELP_COLUMN;
        while (text.text[length] != ' ')
            length--;
        mb_buffer_printf(out, "%.*s\n%*s", (int)length, text.text, HELP_COLUMN, "");
        text = span_from(text, length + 1);
    }
    mb_buffer_printf(out, "%.*s\n", (int)text.length, text.text);
}

/* `start` is the offset of the current line, which may already hold options without help. */
static void add_option(mb_buffer *out, size_t start, const command *cmd, option_id id)
{
    const option_spec *const spec = &option_specs[id];
    mb_buffer_text(out, out->size == start ? "  " : ", ");
    if (spec->letter)
        mb_buffer_printf(out, "-%c, ", spec->letter);
    mb_buffer_printf(out, "--%s %s", spec->name, spec->value ? spec->value : "");
    if (!spec->help)
        return;
    mb_buffer_printf(out, "%*s", MB_MAX(HELP_COLUMN - (int)(out->size - start), 2), "");
    const mb_phrase formats = formats_of(cmd);
    add_wrapped(out, span_of(id == OPTION_FORMAT ? formats.text : spec->help));
}

void help_command(mb_buffer *out, const command *cmd)
{
    const char *heading = "Usage:";
    for (span forms = span_of(cmd->usage); forms.length > 0; heading = "") {
        const span form = span_take_line(&forms);
        mb_buffer_printf(out, "%-6s minebase %s %.*s\n", heading, cmd->name, (int)form.length,
                         form.text);
    }
    mb_buffer_printf(out, "%s\n\n", cmd->details);
    size_t start = out->size;
    for (option_id id = 0; id < OPTIONS; id++) {
        if (option_set_has(cmd->options, id))
            add_option(out, start, cmd, id);
        if (option_specs[id].help)
            start = out->size;
    }
    mb_buffer_text(out, "\nExamples:\n");
    for (span examples = span_of(cmd->examples); examples.length > 0;) {
        const span example = span_take_line(&examples);
        mb_buffer_printf(out, "  %.*s\n", (int)example.length, example.text);
    }
}
