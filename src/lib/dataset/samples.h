/* Random cases with varied answers, right and wrong. It needs no table. */
#ifndef MB_DATASET_SAMPLES_H
#define MB_DATASET_SAMPLES_H

#include "dataset/dataset.h"
#include "dataset/selection.h"

typedef struct {
    uint64_t count;
    uint64_t seed;
    bool sets_impossible; /* otherwise cases come as they fall */
    double impossible;    /* the two shares, drawn independently for each item */
    double wrong;
    bool is_uniform;
    bool is_hard; /* every wrong answer has two openings */
} mb_sample_recipe;

/* The selection must outlive the dataset. */
minebase_status mb_samples_open(mb_dataset **dataset, const mb_selection *chosen,
                                mb_sample_recipe recipe, minebase_effort effort, mb_error *error);

#endif
