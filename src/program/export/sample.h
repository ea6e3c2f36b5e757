/* Writes random cases with varied answers, right and wrong. It needs no table. */
#ifndef MB_EXPORT_SAMPLE_H
#define MB_EXPORT_SAMPLE_H

#include "export/stream.h"

typedef struct {
    uint64_t count; /* in all shards together */
    uint64_t seed;
    bool sets_impossible; /* otherwise cases come as they fall */
    double impossible;    /* the two shares, drawn independently for each item */
    double wrong;
    bool is_uniform;
    bool is_hard; /* every wrong answer has two openings */
} sample_recipe;

minebase_status dataset_sample(dataset *d, const sample_recipe *recipe, mb_error *error);

#endif
