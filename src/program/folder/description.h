/* The two files that describe a dataset's folder. Neither holds any text of the user's. */
#ifndef MB_FOLDER_DESCRIPTION_H
#define MB_FOLDER_DESCRIPTION_H

#include "base/buffer.h"
#include "dataset/selection.h"
#include "folder/contents.h"

/* All that decides the items. */
typedef struct {
    mb_selection selection;
    const minebase_recipe *draws; /* of samples or puzzles; NULL for the table's answers */
    bool is_uniform;              /* the sampler of those */
    mb_case_kind only;            /* of the table's answers */
} folder_recipe;

/* Appends the arguments of `minebase` that make the same items again, separated by single
 * spaces. */
void folder_add_arguments(mb_buffer *out, const folder_recipe *recipe);

void folder_add_manifest(mb_buffer *out, const folder_recipe *recipe, const data_file *files,
                         size_t count);

void folder_add_card(mb_buffer *out, const folder_recipe *recipe,
                     const uint64_t items[FOLDER_SPLITS]);

#endif
