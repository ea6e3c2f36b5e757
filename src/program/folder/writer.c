/* Writes a dataset's folder. Each data file is one shard of a split. */
#include "folder/writer.h"

typedef struct {
    const folder_draft *draft;
    const item_source *source;
    stream *stream;
    minebase_effort effort; /* the caller's */
    mb_buffer files;        /* of data_file */
    uint64_t written;       /* the items in those */
    uint64_t total;
} folder_writer;

static bool report_progress(void *context, uint64_t done, uint64_t units)
{
    const folder_writer *const w = context;
    return w->effort.progress(w->effort.context, w->written + w->stream->doc.count * done / units,
                              w->total);
}

static minebase_status select_split(const folder_writer *w, minebase_split split, uint64_t *items,
                                    mb_error *error)
{
    w->stream->selection.split = split;
    const minebase_status status =
        w->source->select(w->source->context, &w->stream->selection, items, error);
    if (status == MINEBASE_INVALID_INPUT)
        mb_error_set(error, "the split %s cannot be filled: %s", mb_split_names[split],
                     error->message);
    return status;
}

static minebase_status write_data_file(folder_writer *w, data_file file, mb_error *error)
{
    stream *const s = w->stream;
    mb_path path;
    MB_TRY(draft_add(w->draft, data_file_path(&file).text, &path, error));
    MB_TRY(output_open(&s->out, path.text, error));
    s->out.name = w->draft->target.text;
    if (s->effort.threads > 0)
        s->out.gzip.threads = s->effort.threads;
    s->shard = file.number + 1;
    s->shards = file.files;
    MB_TRY(output_close(&s->out, w->source->write(w->source->context, s, error), error));
    file.items = s->doc.count;
    file.crc32 = s->out.gzip.crc;
    w->written += file.items;
    mb_buffer_add(&w->files, &file, sizeof file);
    return w->files.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

/* The first pass counts the splits: that refuses an empty one before any file is written, and gives
 * the total for the progress bar. A source holds one split at a time, so each is selected again. */
static minebase_status write_data(folder_writer *w, uint64_t items[FOLDER_SPLITS], mb_error *error)
{
    for (minebase_split split = 0; split < MINEBASE_SPLIT_ALL; split++) {
        MB_TRY(select_split(w, split, &items[split], error));
        w->total += items[split];
    }
    for (minebase_split split = 0; split < MINEBASE_SPLIT_ALL; split++) {
        MB_TRY(select_split(w, split, &items[split], error));
        const uint32_t files = (uint32_t)((items[split] + MAX_FILE_ITEMS - 1) / MAX_FILE_ITEMS);
        for (data_file file = {.split = split, .files = files}; file.number < files; file.number++)
            MB_TRY(write_data_file(w, file, error));
    }
    return MINEBASE_OK;
}

static minebase_status write_descriptions(const folder_writer *w, const folder_recipe *recipe,
                                          const uint64_t items[FOLDER_SPLITS], mb_error *error)
{
    mb_path path;
    output out;
    MB_TRY(draft_add(w->draft, FOLDER_CARD, &path, error));
    MB_TRY(output_open(&out, path.text, error));
    folder_add_card(&out.pending, recipe, items);
    MB_TRY(output_close(&out, MINEBASE_OK, error));

    MB_TRY(draft_add(w->draft, FOLDER_MANIFEST, &path, error));
    MB_TRY(output_open(&out, path.text, error));
    folder_add_manifest(&out.pending, recipe, (const void *)w->files.data,
                        w->files.size / sizeof(data_file));
    return output_close(&out, MINEBASE_OK, error);
}

minebase_status folder_write(const folder_draft *draft, const folder_recipe *recipe,
                             const item_source *source, stream *s, uint64_t items[FOLDER_SPLITS],
                             mb_error *error)
{
    folder_writer w = {.draft = draft, .source = source, .stream = s, .effort = s->effort};
    s->effort.progress = report_progress;
    s->effort.context = &w;
    minebase_status status = write_data(&w, items, error);
    s->effort = w.effort;
    if (status == MINEBASE_OK)
        status = write_descriptions(&w, recipe, items, error);
    mb_buffer_free(&w.files);
    return status;
}
