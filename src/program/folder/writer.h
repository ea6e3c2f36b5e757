/* Fills a dataset's folder: the files of all three splits, the manifest and the card. */
#ifndef MB_FOLDER_WRITER_H
#define MB_FOLDER_WRITER_H

#include "export/stream.h"
#include "folder/contents.h"
#include "folder/draft.h"

/* All that decides the items. */
typedef struct {
    mb_selection selection;
    const minebase_recipe *draws; /* of samples or puzzles; NULL for the table's answers */
    bool is_uniform;              /* the sampler of those */
    mb_case_kind only;            /* of the table's answers */
} folder_recipe;

/* Each file passes through the stream, which has no output open. `items` gets the splits' sizes. */
minebase_status folder_write(const folder_draft *draft, const folder_recipe *recipe,
                             const item_source *source, stream *s, uint64_t items[FOLDER_SPLITS],
                             mb_error *error);

/* The two files that describe the folder. Neither holds any text of the user's. */
void folder_add_manifest(mb_buffer *out, const folder_recipe *recipe, const data_file *files,
                         size_t count);
void folder_add_card(mb_buffer *out, const folder_recipe *recipe,
                     const uint64_t items[FOLDER_SPLITS]);

/* Appends the arguments of `minebase` that make the same items again, separated by spaces. */
void folder_add_arguments(mb_buffer *out, const folder_recipe *recipe);

#endif
