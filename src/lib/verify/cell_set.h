/* Bit sets of the cells of a small grid, for the grader. Rows run along the shorter side, and row r
 * is in word r % 3. So the rows above and below a cell lie in the other two words, and no shift has
 * to carry from one word into the next. Any grid of up to 144 cells fits. */
#ifndef MB_VERIFY_CELL_SET_H
#define MB_VERIFY_CELL_SET_H

#include "game/case.h"

/* A cell's index is 64 times its word, plus its bit. */
enum { SET_WORDS = 3, CELL_INDEXES = 64 * SET_WORDS };

typedef struct {
    uint64_t word[SET_WORDS];
} cell_set;

typedef struct {
    mb_shape shape;
    int width;
    cell_set all;
    uint64_t row_starts; /* the first bit of each row, in any word */
} cell_grid;

#define FOR_EACH_CELL(index, set)                                                 \
    for (int word_ = 0, (index) = 0; word_ < SET_WORDS; word_++)                  \
        for (uint64_t left_ = (set).word[word_];                                  \
             left_ != 0 && ((index) = 64 * word_ + __builtin_ctzll(left_), true); \
             left_ &= left_ - 1)

static inline bool set_has(cell_set set, int index)
{
    return set.word[index / 64] >> index % 64 & 1;
}

static inline void set_add(cell_set *set, int index)
{
    set->word[index / 64] |= UINT64_C(1) << index % 64;
}

static inline cell_set set_of(int index)
{
    cell_set set = {{0}};
    set_add(&set, index);
    return set;
}

static inline cell_set set_or(cell_set a, cell_set b)
{
    return (cell_set){{a.word[0] | b.word[0], a.word[1] | b.word[1], a.word[2] | b.word[2]}};
}

static inline cell_set set_and(cell_set a, cell_set b)
{
    return (cell_set){{a.word[0] & b.word[0], a.word[1] & b.word[1], a.word[2] & b.word[2]}};
}

static inline cell_set set_without(cell_set a, cell_set b)
{
    return (cell_set){{a.word[0] & ~b.word[0], a.word[1] & ~b.word[1], a.word[2] & ~b.word[2]}};
}

static inline bool set_is_empty(cell_set set)
{
    return (set.word[0] | set.word[1] | set.word[2]) == 0;
}

static inline bool set_equals(cell_set a, cell_set b)
{
    return a.word[0] == b.word[0] && a.word[1] == b.word[1] && a.word[2] == b.word[2];
}

static inline int set_size(cell_set set)
{
    return __builtin_popcountll(set.word[0]) + __builtin_popcountll(set.word[1]) +
           __builtin_popcountll(set.word[2]);
}

static inline int index_of(const cell_grid *grid, mb_cell cell)
{
    if (grid->shape.cols > grid->shape.rows)
        cell = (mb_cell){cell.col, cell.row};
    return cell.row % SET_WORDS * 64 + cell.row / SET_WORDS * grid->width + cell.col;
}

static inline cell_grid grid_of(mb_shape shape)
{
    cell_grid grid = {.shape = shape, .width = MB_MIN(shape.rows, shape.cols)};
    for (mb_cell cell = {0, 0}; cell.row < shape.rows; cell.row++)
        for (cell.col = 0; cell.col < shape.cols; cell.col++)
            set_add(&grid.all, index_of(&grid, cell));
    for (int bit = 0; bit < 64; bit += grid.width)
        grid.row_starts |= UINT64_C(1) << bit;
    return grid;
}

static inline uint64_t grow_along_rows(const cell_grid *grid, uint64_t word)
{
    return word | (word << 1 & ~grid->row_starts) | (word & ~grid->row_starts) >> 1;
}

/* The cells with all their neighbours. */
static inline cell_set set_grow(const cell_grid *grid, cell_set set)
{
    const uint64_t top = grow_along_rows(grid, set.word[0]);
    const uint64_t middle = grow_along_rows(grid, set.word[1]);
    const uint64_t bottom = grow_along_rows(grid, set.word[2]);
    return set_and(grid->all,
                   (cell_set){{bottom << grid->width | top | middle, top | middle | bottom,
                               middle | bottom | top >> grid->width}});
}

#endif
