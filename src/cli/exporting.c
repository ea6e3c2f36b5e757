/* From options to a dataset. */
#include "cli/exporting.h"

#include "cli/destination.h"

minebase_status exporting_parse(exporting *s, const arguments *args, mb_error *error)
{
    dataset *const d = &s->dataset;
    s->args = args;
    *d = (dataset){
        .format = &format_jsonl, .out = &s->out, .progress = progress_update, .context = &s->bar};
    if (args->given[OPTION_FORMAT])
        MB_TRY(format_find(args->given[OPTION_FORMAT], &d->format, error));
    MB_TRY(value_threads(args, &d->threads, error));
    return value_selection(args, &d->selection, error);
}

minebase_status exporting_open(exporting *s, mb_shape largest, mb_error *error)
{
    const arguments *const args = s->args;
    selection_default_to(&s->dataset.selection, largest);
    s->bar = progress_new(args, NULL);
    /* What goes to standard output may reach the same terminal, even through a pipe. */
    s->bar.enabled &= args->given[OPTION_OUTPUT] != NULL;
    return destination_open(args, args->given[OPTION_OUTPUT],
                            s->dataset.format->traits & FORMAT_BINARY, NULL, &s->out, error);
}

minebase_status exporting_close(exporting *s, minebase_status status, mb_error *error)
{
    progress_erase(&s->bar);
    MB_TRY(output_close(&s->out, status, error));
    if (s->dataset.items == 0)
        report_note(s->args, "Shard %s is empty: there are fewer items than shards.",
                    s->args->given[OPTION_SHARD]);
    return MINEBASE_OK;
}
