/* Writes the manifest. Its arguments spell out every default, since a later release may change
 * one. */
#include "folder/description.h"

static void add_option(mb_phrase *words, const char *name, const char *value)
{
    mb_phrase_add(words, " --", name);
    if (value)
        mb_phrase_add(words, " ", value);
}

static void add_number(mb_phrase *words, const char *name, uint64_t number)
{
    mb_string value;
    snprintf(value.text, sizeof value.text, "%" PRIu64, number);
    add_option(words, name, value.text);
}

static void add_range(mb_phrase *words, const char *name, mb_range range)
{
    add_number(words, name, (uint64_t)range.low);
    mb_string high;
    snprintf(high.text, sizeof high.text, "%d", range.high);
    if (range.high > range.low)
        mb_phrase_add(words, "-", high.text);
}

static void add_selection(mb_phrase *words, const mb_selection *s)
{
    add_range(words, "rows", s->rows);
    add_range(words, "cols", s->cols);
    const int most_mines = s->rows.high * s->cols.high - 1;
    if (mb_selection_has_middle_mines(s))
        add_option(words, "mines", MB_MIDDLE_MINES_NAME);
    else
        add_range(words, "mines", (mb_range){s->mines.low, MB_MIN(s->mines.high, most_mines)});
    if (s->click) {
        mb_string click;
        snprintf(click.text, sizeof click.text, "%d,%d", s->click->row + 1, s->click->col + 1);
        add_option(words, "click", click.text);
    }
}

static void add_draws(mb_phrase *words, const minebase_recipe *r, bool is_uniform)
{
    add_number(words, "count", r->count);
    add_number(words, "seed", r->seed);
    if (r->impossible != MINEBASE_NO_SHARE)
        add_option(words, "impossible", mb_exact(r->impossible).text);
    if (r->kind == MINEBASE_PUZZLES) {
        add_number(words, "solutions", r->solutions);
        if (r->level)
            add_range(words, "level", *r->level);
        return;
    }
    add_option(words, "wrong", mb_exact(r->wrong).text);
    if (r->hard)
        add_option(words, "hard", NULL);
    add_option(words, "split-by", r->split_by_layout ? "layout" : "shape");
    add_option(words, is_uniform ? "uniform" : "grown", NULL);
    if (r->wide)
        add_option(words, "wide", NULL);
}

mb_phrase folder_arguments(const folder_recipe *recipe)
{
    const minebase_recipe *const draws = recipe->draws;
    mb_phrase words = {"export"};
    if (draws)
        words = draws->kind == MINEBASE_PUZZLES ? (mb_phrase){"puzzles"} : (mb_phrase){"sample"};
    add_selection(&words, &recipe->selection);
    if (draws)
        add_draws(&words, draws, recipe->is_uniform);
    else if (recipe->only != MB_CASES_ALL)
        add_option(&words, "only", mb_case_kind_names[recipe->only]);
    return words;
}

void folder_add_manifest(mb_buffer *out, const folder_recipe *recipe, const data_file *files,
                         size_t count)
{
    mb_buffer_printf(out, "{\n  \"format\": %d,\n  \"version\": \"%s\",\n  \"arguments\": [",
                     MANIFEST_FORMAT, minebase_version());
    const mb_phrase arguments = folder_arguments(recipe);
    for (span rest = span_of(arguments.text); rest.length > 0;) {
        const span word = span_take_until(&rest, ' ');
        mb_buffer_printf(out, "\"%.*s\"%s", (int)word.length, word.text,
                         rest.length > 0 ? ", " : "],\n  \"files\": [\n");
    }
    for (size_t i = 0; i < count; i++)
        mb_buffer_printf(out,
                         "    {\"path\": \"%s\", \"split\": \"%s\", \"items\": %" PRIu64
                         ", \"crc32\": %" PRIu32 "}%s\n",
                         data_file_path(&files[i]).text, mb_split_names[files[i].split],
                         files[i].items, files[i].crc32, i + 1 < count ? "," : "");
    mb_buffer_text(out, "  ]\n}\n");
}
