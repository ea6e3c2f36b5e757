/* Finds a random answer to one case of a sample, right or wrong, and has the judge label it. */
#ifndef MB_DATASET_SAMPLE_ITEM_H
#define MB_DATASET_SAMPLE_ITEM_H

#include "answer/solve.h"
#include "dataset/item.h"
#include "dataset/uniform.h"
#include "sample/sampler.h"

typedef struct {
    const mb_selection *selection;
    mb_uniform_sampler *uniform; /* or NULL, to grow boards */
    bool is_hard;
} mb_sample_style;

/* For one thread. Only its prover needs zeroing and freeing. */
typedef struct {
    mb_prover prover;
    mb_verdict verdict;
    mb_board right;
    mb_board wrong;
    mb_sampler sampler;
} mb_sample_workspace;

/* The item's board lies in the workspace. *found is false if a bounded search finds no answer that
 * suits the style; then the item has only its case and verdict, and another case must be drawn. */
minebase_status mb_sample_item(const mb_sample_style *style, mb_sample_workspace *work, mb_case c,
                               bool is_wrong, mb_random *random, mb_item *it, bool *found,
                               mb_error *error);

#endif
