/* Random puzzles, each from a uniformly drawn board. */
#ifndef MB_DATASET_PUZZLES_H
#define MB_DATASET_PUZZLES_H

#include "dataset/dataset.h"
#include "dataset/selection.h"

enum { MB_MAX_SOLUTIONS = 1000000000 };

typedef struct {
    uint64_t count;
    uint64_t seed;
    uint64_t solutions; /* the most that a puzzle may have */
    double impossible;  /* the share that have none */
} mb_puzzle_recipe;

/* The selection must outlive the dataset. */
minebase_status mb_puzzles_open(mb_dataset **dataset, const mb_selection *chosen,
                                mb_puzzle_recipe recipe, minebase_effort effort, mb_error *error);

#endif
