/* Finds a random answer to one case of a sample, right or wrong, and has the judge label it. */
#ifndef MB_EXPORT_SAMPLE_ITEM_H
#define MB_EXPORT_SAMPLE_ITEM_H

#include "answer/solve.h"
#include "export/uniform.h"
#include "sample/sampler.h"
#include "writers/item.h"

typedef struct {
    const selection *selection;
    const uniform_sampler *uniform; /* or NULL, to grow boards */
    bool is_hard;
} sample_style;

/* For one thread. A zeroed one is ready, and only its prover needs freeing. */
typedef struct {
    mb_prover prover;
    mb_verdict verdict;
    mb_board right;
    mb_board wrong;
    mb_sampler sampler;
} sample_workspace;

/* The item's board lies in the workspace. *found is false if a bounded search finds no answer that
 * suits the style; then another case must be drawn. */
minebase_status sample_item(const sample_style *style, sample_workspace *work, mb_case c,
                            bool is_wrong, mb_random *random, item *it, bool *found,
                            mb_error *error);

#endif
