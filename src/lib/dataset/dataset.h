/* Numbered items, each of which depends only on its number and the recipe. So any thread, process
 * or machine can make any of them. */
#ifndef MB_DATASET_DATASET_H
#define MB_DATASET_DATASET_H

#include "dataset/item.h"
#include "dataset/uniform.h"

enum { MB_IDLE_WORKSPACES = 64 }; /* the size of the pool; any more are freed after use */

typedef struct {
    size_t size; /* of the kind's own struct, which starts with a minebase_dataset */

    /* Gets a dataset that is zeroed but for its kind and a checked recipe. */
    minebase_status (*open)(minebase_dataset *dataset, minebase_effort effort, mb_error *error);
    void (*close)(minebase_dataset *dataset); /* called even if opening failed */

    /* Adapts to a new split without counting again. NULL if the kind has no splits. */
    minebase_status (*change_split)(minebase_dataset *dataset, mb_error *error);

    /* Makes an item, whose board and puzzle lie in the workspace. Each thread has its own
     * workspace, which starts zeroed. */
    minebase_status (*make)(const minebase_dataset *dataset, void *workspace, uint64_t index,
                            mb_item *it, mb_error *error);
    size_t workspace_size;
    void (*free_workspace)(void *workspace); /* releases what one points to; may be NULL */
} mb_dataset_kind;

extern const mb_dataset_kind mb_samples, mb_puzzles, mb_layouts;

struct minebase_dataset {
    const mb_dataset_kind *kind;
    minebase_recipe recipe; /* its givens are valid only while the dataset is being opened */
    mb_selection selection;
    mb_cell click; /* copies, for the recipe and the selection to point to */
    mb_range levels;

    /* The kind sets these as it opens. */
    uint64_t count;
    mb_uniform_sampler *uniform; /* NULL for layouts, and if the boards are grown */
    size_t workspace_growth;     /* the most heap memory that a workspace comes to own */
    uint64_t spare_bytes;        /* what the limit on memory leaves for threads that make items */

    _Atomic(void *) idle[MB_IDLE_WORKSPACES]; /* a lock-free pool of workspaces, or NULLs */
};

/* Turns a dataset that was opened for all splits into the same recipe with this split and count,
 * without setting it up again. No other thread may be using it. After a failure, only close it. */
static inline minebase_status mb_dataset_set_split(minebase_dataset *dataset, minebase_split split,
                                                   uint64_t count, mb_error *error)
{
    dataset->recipe.split = dataset->selection.split = split;
    dataset->recipe.count = dataset->count = count;
    return dataset->kind->change_split(dataset, error);
}

/* Frees a workspace and what it points to. NULL is ignored. */
void mb_workspace_free(const minebase_dataset *dataset, void *workspace);

#endif
