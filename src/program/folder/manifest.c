/* Writes the manifest. Its arguments spell out every default, since a later release may change
 * one. */
#include "folder/writer.h"

static void add_range(mb_buffer *out, const char *option, mb_range range)
{
    mb_buffer_printf(out, " %s %d", option, range.low);
    if (range.high > range.low)
        mb_buffer_printf(out, "-%d", range.high);
}

static void add_selection(mb_buffer *out, const mb_selection *s)
{
    add_range(out, "--rows", s->rows);
    add_range(out, "--cols", s->cols);
    const int most_mines = s->rows.high * s->cols.high - 1;
    if (mb_selection_has_middle_mines(s))
        mb_buffer_text(out, " --mines " MB_MIDDLE_MINES_NAME);
    else
        add_range(out, "--mines", (mb_range){s->mines.low, MB_MIN(s->mines.high, most_mines)});
    if (s->click)
        mb_buffer_printf(out, " --click %d,%d", s->click->row + 1, s->click->col + 1);
}

static void add_draws(mb_buffer *out, const minebase_recipe *r, bool is_uniform)
{
    mb_buffer_printf(out, " --count %" PRIu64 " --seed %" PRIu64, r->count, r->seed);
    if (r->impossible != MINEBASE_NO_SHARE)
        mb_buffer_printf(out, " --impossible %s", mb_exact(r->impossible).text);
    if (r->kind == MINEBASE_PUZZLES) {
        mb_buffer_printf(out, " --solutions %" PRIu64, r->solutions);
        if (r->level)
            add_range(out, "--level", *r->level);
        return;
    }
    mb_buffer_printf(out, " --wrong %s", mb_exact(r->wrong).text);
    if (r->hard)
        mb_buffer_text(out, " --hard");
    mb_buffer_printf(out, " --split-by %s", r->split_by_layout ? "layout" : "shape");
    mb_buffer_text(out, is_uniform ? " --uniform" : " --grown");
    if (r->wide)
        mb_buffer_text(out, " --wide");
}

void folder_add_arguments(mb_buffer *out, const folder_recipe *recipe)
{
    const minebase_recipe *const draws = recipe->draws;
    mb_buffer_text(out, !draws ? "export" : draws->kind == MINEBASE_PUZZLES ? "puzzles" : "sample");
    add_selection(out, &recipe->selection);
    if (draws)
        add_draws(out, draws, recipe->is_uniform);
    else if (recipe->only != MB_CASES_ALL)
        mb_buffer_printf(out, " --only %s", mb_case_kind_names[recipe->only]);
}

void folder_add_manifest(mb_buffer *out, const folder_recipe *recipe, const data_file *files,
                         size_t count)
{
    mb_buffer_printf(out, "{\n  \"format\": %d,\n  \"version\": \"%s\",\n  \"arguments\": [",
                     MANIFEST_FORMAT, minebase_version());
    mb_buffer arguments = {0};
    folder_add_arguments(&arguments, recipe);
    for (span rest = {arguments.data, arguments.size}; rest.text && rest.length > 0;) {
        const span word = span_take_until(&rest, ' ');
        mb_buffer_printf(out, "\"%.*s\"%s", (int)word.length, word.text,
                         rest.length > 0 ? ", " : "],\n  \"files\": [\n");
    }
    out->failed |= arguments.failed;
    mb_buffer_free(&arguments);
    for (size_t i = 0; i < count; i++)
        mb_buffer_printf(out,
                         "    {\"path\": \"%s\", \"split\": \"%s\", \"items\": %" PRIu64
                         ", \"crc32\": %" PRIu32 "}%s\n",
                         data_file_path(&files[i]).text, mb_split_names[files[i].split],
                         files[i].items, files[i].crc32, i + 1 < count ? "," : "");
    mb_buffer_text(out, "  ]\n}\n");
}
