/* Writes random puzzles, each from a uniformly drawn board. */
#ifndef MB_EXPORT_PUZZLES_H
#define MB_EXPORT_PUZZLES_H

#include "export/stream.h"

enum { MAX_SOLUTIONS = 1000000000 };

typedef struct {
    uint64_t count; /* in all shards together */
    uint64_t seed;
    uint64_t solutions; /* the most that a puzzle may have */
    double impossible;  /* the share that have none */
} puzzle_recipe;

minebase_status dataset_puzzles(dataset *d, const puzzle_recipe *recipe, mb_error *error);

#endif
