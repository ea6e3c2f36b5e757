/* Which split a thing belongs to. It is the same for its mirror images and rotations, for any seed,
 * on every machine and in every release. Eight in ten go to train. */
#ifndef MB_EXPORT_SPLIT_H
#define MB_EXPORT_SPLIT_H

#include "game/givens.h"

typedef enum { SPLIT_TRAIN, SPLIT_VALIDATION, SPLIT_TEST, SPLIT_ALL } dataset_split;

/* It ends with NULL, in the place of "all". */
extern const char *const split_names[];

dataset_split split_of_shape(mb_shape shape);
dataset_split split_of_case(mb_case c);
dataset_split split_of_layout(const mb_board *board);
dataset_split split_of_puzzle(const mb_givens *puzzle);

#endif
