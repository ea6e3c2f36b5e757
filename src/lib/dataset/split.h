/* Which split a thing belongs to. It is the same for its mirror images and rotations, for any seed,
 * on every machine and in every release. Eight in ten go to train. */
#ifndef MB_DATASET_SPLIT_H
#define MB_DATASET_SPLIT_H

#include "game/givens.h"

typedef enum { MB_SPLIT_TRAIN, MB_SPLIT_VALIDATION, MB_SPLIT_TEST, MB_SPLIT_ALL } mb_split;

/* A list that ends with NULL, so MB_SPLIT_ALL has no name. */
extern const char *const mb_split_names[];

mb_split mb_split_of_shape(mb_shape shape);
mb_split mb_split_of_case(mb_case c);
mb_split mb_split_of_layout(const mb_board *board);
mb_split mb_split_of_puzzle(const mb_givens *puzzle);

#endif
