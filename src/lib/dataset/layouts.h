/* Every winning layout of a case once, in lexicographic order. */
#ifndef MB_DATASET_LAYOUTS_H
#define MB_DATASET_LAYOUTS_H

#include "count/question.h"
#include "dataset/dataset.h"

/* The givens may be NULL. */
minebase_status mb_layouts_open(mb_dataset **dataset, mb_question question, const mb_givens *givens,
                                minebase_effort effort, mb_error *error);

#endif
