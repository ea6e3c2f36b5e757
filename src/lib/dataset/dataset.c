/* The public calls on a dataset of any kind. */
#include "dataset/dataset.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "dataset/recipe.h"
#include "os/work.h"

void mb_workspace_free(const minebase_dataset *dataset, void *workspace)
{
    if (workspace && dataset->kind->free_workspace)
        dataset->kind->free_workspace(workspace);
    free(workspace);
}

/* Takes a workspace from the pool, or allocates one. NULL if out of memory. */
static void *take_workspace(minebase_dataset *dataset)
{
    for (size_t i = 0; i < MB_COUNT(dataset->idle); i++) {
        void *const workspace = dataset->idle[i] ? atomic_exchange(&dataset->idle[i], NULL) : NULL;
        if (workspace)
            return workspace;
    }
    return calloc(1, dataset->kind->workspace_size);
}

/* Puts a workspace back in the pool, or frees it if that is full. An exchange with an occupied slot
 * yields the workspace that was there, and that one goes on to the next slot. */
static void return_workspace(minebase_dataset *dataset, void *workspace)
{
    for (size_t i = 0; workspace && i < MB_COUNT(dataset->idle); i++)
        workspace = atomic_exchange(&dataset->idle[i], workspace);
    mb_workspace_free(dataset, workspace);
}

static minebase_status open_dataset(const minebase_recipe *recipe, minebase_effort effort,
                                    minebase_dataset **dataset, mb_error *error)
{
    static const mb_dataset_kind *const kinds[] = {[MINEBASE_SAMPLES] = &mb_samples,
                                                   [MINEBASE_PUZZLES] = &mb_puzzles,
                                                   [MINEBASE_LAYOUTS] = &mb_layouts};
    MB_TRY(mb_check_threads(effort.threads, error));
    MB_TRY(mb_recipe_check(recipe, error));
    minebase_dataset *const d = calloc(1, kinds[recipe->kind]->size);
    if (!d)
        return MB_FAIL_MEMORY(error);
    *dataset = d;
    d->kind = kinds[recipe->kind];
    d->recipe = *recipe;
    if (recipe->click) {
        d->click = *recipe->click;
        d->recipe.click = &d->click;
    }
    if (recipe->level) {
        d->levels = *recipe->level;
        d->recipe.level = &d->levels;
    }
    d->selection = mb_recipe_selection(&d->recipe);
    d->count = recipe->count;
    d->spare_bytes = mb_pipeline_bytes(effort.memory);
    return d->kind->open(d, effort, error);
}

minebase_status minebase_dataset_open(const minebase_recipe *recipe, const minebase_effort *effort,
                                      minebase_dataset **dataset, char *message, size_t size)
{
    mb_error error;
    *dataset = NULL;
    const minebase_status status =
        open_dataset(recipe, effort ? *effort : (minebase_effort){0}, dataset, &error);
    if (status != MINEBASE_OK) {
        minebase_dataset_close(*dataset);
        *dataset = NULL;
    }
    return mb_copy_message(status, &error, message, size);
}

void minebase_dataset_close(minebase_dataset *dataset)
{
    if (!dataset)
        return;
    for (size_t i = 0; i < MB_COUNT(dataset->idle); i++)
        mb_workspace_free(dataset, dataset->idle[i]);
    dataset->kind->close(dataset);
    mb_uniform_close(dataset->uniform);
    free(dataset);
}

uint64_t minebase_dataset_count(const minebase_dataset *dataset)
{
    return dataset->count;
}

bool minebase_dataset_is_uniform(const minebase_dataset *dataset)
{
    return dataset->uniform || dataset->kind == &mb_layouts;
}

static minebase_status make(const minebase_dataset *dataset, void *workspace, uint64_t index,
                            mb_item *it, mb_error *error)
{
    if (index >= dataset->count)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "there is no item %" PRIu64 " in a dataset of %" PRIu64, index,
                       dataset->count);
    if (!workspace)
        return MB_FAIL_MEMORY(error);
    return dataset->kind->make(dataset, workspace, index, it, error);
}

minebase_status minebase_dataset_item(minebase_dataset *dataset, uint64_t index,
                                      minebase_item **item, char *message, size_t size)
{
    mb_error error;
    mb_item it;
    void *const workspace = take_workspace(dataset);
    minebase_status status = make(dataset, workspace, index, &it, &error);
    *item = status == MINEBASE_OK ? mb_item_publish(&it) : NULL;
    if (status == MINEBASE_OK && !*item)
        status = MB_FAIL_MEMORY(&error);
    return_workspace(dataset, workspace);
    return mb_copy_message(status, &error, message, size);
}

static mb_packing packing_of(const minebase_dataset *dataset)
{
    return (mb_packing){{dataset->selection.rows.high, dataset->selection.cols.high},
                        .has_fault = dataset->kind == &mb_samples};
}

size_t minebase_dataset_packed_size(const minebase_dataset *dataset)
{
    return dataset->kind == &mb_puzzles ? 0 : mb_packed_size(packing_of(dataset));
}

static minebase_status pack(const minebase_dataset *dataset, void *workspace, uint64_t first,
                            size_t count, char *packed, mb_error *error)
{
    const size_t size = minebase_dataset_packed_size(dataset);
    if (size == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "puzzles have no form in the npy format");
    for (size_t i = 0; i < count; i++) {
        mb_item it;
        MB_TRY(make(dataset, workspace, first + i, &it, error));
        mb_item_pack(&it, packing_of(dataset), packed + i * size);
    }
    return MINEBASE_OK;
}

minebase_status minebase_dataset_pack(minebase_dataset *dataset, uint64_t first, size_t count,
                                      void *packed, char *message, size_t size)
{
    mb_error error;
    void *const workspace = take_workspace(dataset);
    const minebase_status status = pack(dataset, workspace, first, count, packed, &error);
    return_workspace(dataset, workspace);
    return mb_copy_message(status, &error, message, size);
}
