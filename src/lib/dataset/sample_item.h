/* Finds a random answer to one case of a sample, right or wrong, and has the judge label it. */
#ifndef MB_DATASET_SAMPLE_ITEM_H
#define MB_DATASET_SAMPLE_ITEM_H

#include "answer/solve.h"
#include "dataset/draw.h"
#include "sample/sampler.h"

/* For one thread. Only its prover needs zeroing and freeing. */
typedef struct {
    mb_prover prover;
    mb_verdict verdict;
    mb_board right;
    mb_board wrong;
    mb_sampler sampler;
} mb_sample_workspace;

/* The workspace is an mb_sample_workspace, and holds the item's board. *found is false if a bounded
 * search finds no suitable answer; only the item's case and `solvable` are then valid. */
mb_try_case mb_sample_item;

#endif
