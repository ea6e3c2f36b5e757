/* Numbered items, each of which depends only on its number and the recipe. So any thread, process
 * or machine can make any of them. samples.h, puzzles.h and layouts.h each open one kind. */
#ifndef MB_DATASET_DATASET_H
#define MB_DATASET_DATASET_H

#include "dataset/item.h"

/* Each kind keeps its own state behind this, in one allocation. */
typedef struct mb_dataset mb_dataset;
struct mb_dataset {
    uint64_t count;

    /* Makes an item, whose board and puzzle lie in the workspace. Each thread brings a workspace of
     * its own, which starts zeroed. */
    minebase_status (*make)(const mb_dataset *dataset, void *workspace, uint64_t index, mb_item *it,
                            mb_error *error);
    size_t workspace_size;
    size_t workspace_growth;                 /* the most that a workspace comes to point to */
    void (*free_workspace)(void *workspace); /* releases that; may be NULL */
    uint64_t spare_bytes; /* what its limit leaves for the threads that make items */

    void (*close)(mb_dataset *dataset);
};

/* Close a dataset even if opening it failed. NULL is ignored. */
static inline void mb_dataset_close(mb_dataset *dataset)
{
    if (dataset)
        dataset->close(dataset);
}

#endif
