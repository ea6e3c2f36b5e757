/* From options to a dataset. */
#include "cli/dataset_command.h"

#include "cli/destination.h"

minebase_status dataset_command_parse(dataset_command *s, const arguments *args,
                                      mb_selection defaults, mb_error *error)
{
    stream *const to = &s->stream;
    *s = (dataset_command){.args = args};
    MB_TRY(options_exclude(args, OPTION_FOLDER,
                           WITH(OUTPUT) | WITH(SPLIT) | WITH(SHARD) | WITH(FORMAT),
                           "writes all three splits, as gzipped JSONL", error));
    *to = (stream){.selection = defaults,
                   .format = &format_jsonl,
                   .effort = {.progress = progress_update, .context = &s->bar}};
    if (args->given[OPTION_FORMAT])
        MB_TRY(format_find(args->given[OPTION_FORMAT], &to->format, error));
    MB_TRY(value_threads(args, &to->effort.threads, error));
    MB_TRY(value_memory(args, &to->effort.memory, error));
    MB_TRY(value_selection(args, &to->selection, error));
    MB_TRY(value_part(args, OPTION_SHARD, MAX_SHARDS, &to->shard, &to->shards, error));
    return value_click(args, &s->click, &to->selection.click, error);
}

minebase_status dataset_command_parse_draws(const arguments *args, minebase_recipe *recipe,
                                            mb_error *error)
{
    if (!args->given[OPTION_COUNT])
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "this needs --count N, the number of items");
    const bool is_folder = args->given[OPTION_FOLDER];
    MB_TRY(value_number(args, OPTION_COUNT, 1, is_folder ? FOLDER_MAX_ITEMS : INT64_MAX,
                        &recipe->count, error));
    if (is_folder && folder_split_items(recipe->count, MINEBASE_SPLIT_TEST) == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "validation and test would be empty: each gets a tenth of --count, so "
                       "--folder needs at least 10");
    MB_TRY(value_number(args, OPTION_SEED, 0, UINT64_MAX, &recipe->seed, error));
    return value_share(args, OPTION_IMPOSSIBLE, &recipe->impossible, error);
}

/* Opens the output or the folder. After a failure there is nothing to close. */
static minebase_status open_destination(dataset_command *s, mb_error *error)
{
    const arguments *const args = s->args;
    s->bar = progress_new(args, NULL);
    if (args->given[OPTION_FOLDER])
        return draft_open(&s->draft, args->given[OPTION_FOLDER], error);
    MB_TRY(destination_open(args, args->given[OPTION_OUTPUT],
                            s->stream.format->traits & FORMAT_BINARY, NULL, &s->stream.out, error));
    s->bar.enabled &= !output_may_be_shown(&s->stream.out);
    return MINEBASE_OK;
}

static minebase_status write_items(dataset_command *s, const folder_recipe *recipe,
                                   const item_source *source, mb_error *error)
{
    if (s->args->given[OPTION_FOLDER])
        return folder_write(&s->draft, recipe, source, &s->stream, s->split_items, error);
    uint64_t items = 0;
    MB_TRY(source->select(source->context, &s->stream.selection, &items, error));
    return source->write(source->context, &s->stream, error);
}

static minebase_status close_folder(dataset_command *s, minebase_status status, mb_error *error)
{
    const uint64_t *const items = s->split_items;
    MB_TRY(draft_close(&s->draft, status, error));
    s->written = items[0] + items[1] + items[2];
    report_note(s->args, "Wrote %s: %s train, %s validation and %s test items.",
                s->args->given[OPTION_FOLDER], mb_grouped(items[MINEBASE_SPLIT_TRAIN]).text,
                mb_grouped(items[MINEBASE_SPLIT_VALIDATION]).text,
                mb_grouped(items[MINEBASE_SPLIT_TEST]).text);
    return MINEBASE_OK;
}

static minebase_status close_destination(dataset_command *s, minebase_status status,
                                         mb_error *error)
{
    progress_erase(&s->bar);
    if (s->args->given[OPTION_FOLDER])
        return close_folder(s, status, error);
    MB_TRY(output_close(&s->stream.out, status, error));
    s->written = s->stream.doc.count;
    if (s->stream.doc.count == 0 && s->stream.total > 0)
        report_note(s->args, "Shard %s is empty: there are fewer items than shards.",
                    s->args->given[OPTION_SHARD]);
    return MINEBASE_OK;
}

minebase_status dataset_command_export(dataset_command *s, mb_reader *table, mb_case_kind only,
                                       mb_error *error)
{
    MB_TRY(open_destination(s, error));
    table_export e = {.table = table, .only = only};
    const item_source source = table_export_source(&e);
    const folder_recipe recipe = {.selection = s->stream.selection, .only = only};
    const minebase_status status = write_items(s, &recipe, &source, error);
    table_export_free(&e);
    return close_destination(s, status, error);
}

typedef struct {
    minebase_dataset *dataset;
    uint64_t count; /* of all splits */
    uint64_t max_items_per_unit;
} draw_source;

/* The dataset is opened for the split of --split. Only --folder selects others, in turn. */
static minebase_status select_draws(void *context, const mb_selection *chosen, uint64_t *items,
                                    mb_error *error)
{
    const draw_source *const d = context;
    if (chosen->split != d->dataset->selection.split)
        MB_TRY(mb_dataset_set_split(d->dataset, chosen->split,
                                    folder_split_items(d->count, chosen->split), error));
    *items = d->dataset->count;
    return MINEBASE_OK;
}

static minebase_status write_draws(void *context, stream *s, mb_error *error)
{
    const draw_source *const d = context;
    return stream_dataset(s, d->dataset, d->max_items_per_unit, error);
}

minebase_status dataset_command_write(dataset_command *s, minebase_recipe recipe,
                                      uint64_t max_items_per_unit, mb_error *error)
{
    const mb_selection *const chosen = &s->stream.selection;
    recipe.rows = chosen->rows;
    recipe.cols = chosen->cols;
    recipe.mines = chosen->mines;
    recipe.click = chosen->click;
    recipe.split = chosen->split;
    recipe.split_by_layout = chosen->splits_by_layout;

    MB_TRY(open_destination(s, error));
    minebase_dataset *dataset = NULL;
    minebase_effort counting = s->stream.effort;
    counting.progress = progress_of_counting;
    minebase_status status =
        minebase_dataset_open(&recipe, &counting, &dataset, error->message, sizeof error->message);
    if (status == MINEBASE_OK) {
        s->is_uniform = minebase_dataset_is_uniform(dataset);
        draw_source d = {dataset, recipe.count, max_items_per_unit};
        const folder_recipe whole = {*chosen, &recipe, s->is_uniform, MB_CASES_ALL};
        status = write_items(s, &whole, &(item_source){select_draws, write_draws, &d}, error);
    }
    minebase_dataset_close(dataset);
    return close_destination(s, status, error);
}
