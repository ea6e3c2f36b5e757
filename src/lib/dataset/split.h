/* Which split a thing belongs to. It is the same for its mirror images and rotations, for any seed,
 * on every machine and in every release. Eight in ten go to train. */
#ifndef MB_DATASET_SPLIT_H
#define MB_DATASET_SPLIT_H

#include "game/givens.h"

enum { MB_SPLIT_TRIES = 64 }; /* this many draws all miss a split of a tenth once in 850 times */

/* A list that ends with NULL, so MINEBASE_SPLIT_ALL has no name. */
extern const char *const mb_split_names[];

minebase_split mb_split_of_shape(mb_shape shape);
minebase_split mb_split_of_case(mb_case c);
minebase_split mb_split_of_layout(const mb_board *board);
minebase_split mb_split_of_puzzle(const mb_givens *puzzle);

#endif
