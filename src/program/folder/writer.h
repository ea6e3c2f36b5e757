/* Fills a dataset's folder: the files of all three splits, the manifest and the card. */
#ifndef MB_FOLDER_WRITER_H
#define MB_FOLDER_WRITER_H

#include "export/stream.h"
#include "folder/description.h"
#include "folder/draft.h"

/* Each file passes through the stream, which has no output open. `items` gets the splits' sizes. */
minebase_status folder_write(const folder_draft *draft, const folder_recipe *recipe,
                             const item_source *source, stream *s, uint64_t items[FOLDER_SPLITS],
                             mb_error *error);

#endif
