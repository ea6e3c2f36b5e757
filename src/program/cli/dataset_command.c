/* From options to a dataset. */
#include "cli/dataset_command.h"

#include "cli/destination.h"

minebase_status dataset_command_parse(dataset_command *s, const arguments *args,
                                      mb_selection defaults, mb_error *error)
{
    stream *const to = &s->stream;
    s->args = args;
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
    MB_TRY(value_number(args, OPTION_COUNT, 1, INT64_MAX, &recipe->count, error));
    MB_TRY(value_number(args, OPTION_SEED, 0, UINT64_MAX, &recipe->seed, error));
    return value_share(args, OPTION_IMPOSSIBLE, &recipe->impossible, error);
}

minebase_status dataset_command_open(dataset_command *s, mb_error *error)
{
    const arguments *const args = s->args;
    s->bar = progress_new(args, NULL);
    MB_TRY(destination_open(args, args->given[OPTION_OUTPUT],
                            s->stream.format->traits & FORMAT_BINARY, NULL, &s->stream.out, error));
    s->bar.enabled &= !output_may_be_shown(&s->stream.out);
    return MINEBASE_OK;
}

minebase_status dataset_command_close(dataset_command *s, minebase_status status, mb_error *error)
{
    progress_erase(&s->bar);
    MB_TRY(output_close(&s->stream.out, status, error));
    if (s->stream.doc.count == 0 && s->stream.total > 0)
        report_note(s->args, "Shard %s is empty: there are fewer items than shards.",
                    s->args->given[OPTION_SHARD]);
    return MINEBASE_OK;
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

    MB_TRY(dataset_command_open(s, error));
    minebase_dataset *dataset = NULL;
    minebase_effort counting = s->stream.effort;
    counting.progress = progress_of_counting;
    minebase_status status =
        minebase_dataset_open(&recipe, &counting, &dataset, error->message, sizeof error->message);
    if (status == MINEBASE_OK) {
        s->is_uniform = minebase_dataset_is_uniform(dataset);
        status = stream_dataset(&s->stream, dataset, max_items_per_unit, error);
    }
    minebase_dataset_close(dataset);
    return dataset_command_close(s, status, error);
}
