/* From options to a dataset. */
#include "cli/dataset_command.h"

#include "cli/destination.h"

minebase_status dataset_command_parse(dataset_command *s, const arguments *args, mb_error *error)
{
    dataset *const d = &s->dataset;
    s->args = args;
    *d = (dataset){.format = &format_jsonl,
                   .out = &s->out,
                   .effort = {.progress = progress_update, .context = &s->bar}};
    if (args->given[OPTION_FORMAT])
        MB_TRY(format_find(args->given[OPTION_FORMAT], &d->format, error));
    MB_TRY(value_threads(args, &d->effort.threads, error));
    MB_TRY(value_memory(args, &d->effort.memory, error));
    MB_TRY(value_selection(args, &d->selection, error));
    return value_click(args, &s->click, &d->selection.click, error);
}

minebase_status dataset_command_parse_draws(const arguments *args, uint64_t *count, uint64_t *seed,
                                            mb_error *error)
{
    *seed = 1;
    if (!args->given[OPTION_COUNT])
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "this needs --count N, the number of items");
    MB_TRY(value_number(args, OPTION_COUNT, 1, INT64_MAX, count, error));
    return value_number(args, OPTION_SEED, 0, UINT64_MAX, seed, error);
}

minebase_status dataset_command_open(dataset_command *s, range rows, range cols, mb_error *error)
{
    const arguments *const args = s->args;
    selection_default_to(&s->dataset.selection, rows, cols);
    s->bar = progress_new(args, NULL);
    /* What goes to standard output may reach the same terminal, even through a pipe. */
    s->bar.enabled &= args->given[OPTION_OUTPUT] != NULL;
    return destination_open(args, args->given[OPTION_OUTPUT],
                            s->dataset.format->traits & FORMAT_BINARY, NULL, &s->out, error);
}

minebase_status dataset_command_close(dataset_command *s, minebase_status status, mb_error *error)
{
    progress_erase(&s->bar);
    MB_TRY(output_close(&s->out, status, error));
    if (s->dataset.items == 0 && s->dataset.total > 0)
        report_note(s->args, "Shard %s is empty: there are fewer items than shards.",
                    s->args->given[OPTION_SHARD]);
    return MINEBASE_OK;
}
