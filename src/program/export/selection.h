/* Which cases a dataset draws on, and which part of it one run writes. */
#ifndef MB_EXPORT_SELECTION_H
#define MB_EXPORT_SELECTION_H

#include "export/split.h"

/* Both ends included. */
typedef struct {
    int low;
    int high;
} range;

typedef enum { CASES_SOLVABLE, CASES_IMPOSSIBLE, CASES_ALL } case_kind;

typedef struct {
    range rows; /* {0, 0} until the command fills in its default */
    range cols;
    range mines;
    const mb_cell *click; /* shapes without that cell are left out */
    dataset_split split;
    bool splits_by_layout; /* otherwise by shape */
    uint64_t shard;        /* from 1 */
    uint64_t shards;
} selection;

enum { MAX_SHARDS = 1000000000 };

/* It ends with NULL, in the place of "all". */
extern const char *const case_kind_names[];

static inline bool case_kind_has(case_kind kind, bool solvable)
{
    return kind == CASES_ALL || solvable == (kind == CASES_SOLVABLE);
}

/* Whether a layout, and not just its shape, must be in the split. */
static inline bool selection_sifts_layouts(const selection *s)
{
    return s->splits_by_layout && s->split != SPLIT_ALL;
}

static inline bool selection_has_layout(const selection *s, const mb_board *board)
{
    return !selection_sifts_layouts(s) || split_of_layout(board) == s->split;
}

/* Gives sides that were not chosen these ranges. */
void selection_default_to(selection *s, range rows, range cols);

/* The selected mine counts that the shape has. low > high if there are none. */
range selection_mines(const selection *s, mb_shape shape);

/* The shapes with a selected case, by rows and then columns; an error if there are none.
 * The caller frees *shapes. */
minebase_status selection_shapes(const selection *s, mb_shape **shapes, size_t *count,
                                 mb_error *error);

/* Where shard k + 1 starts among `total` items, so also where shard k ends. */
uint64_t shard_boundary(uint64_t total, uint64_t k, uint64_t shards);

#endif
