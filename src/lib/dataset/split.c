/* A layout or a puzzle is hashed in each of its eight orientations. The sum of those hashes is the
 * same for all its rotations and mirror images. */
#include "dataset/split.h"

#include "base/random.h"

const char *const mb_split_names[] = {"train", "validation", "test", NULL};

enum { FLIP_ROWS = 1, FLIP_COLS = 2, TRANSPOSE = 4, ORIENTATIONS = 8 };

typedef enum { MARK_MINE = 1, MARK_SAFE, MARK_CLICK } mark;

typedef struct {
    mb_shape shape;
    uint64_t hashes[ORIENTATIONS];
} oriented_hashes;

static minebase_split split_of(uint64_t key)
{
    const uint64_t tenth = mb_mix(key) % 10;
    return tenth < 8    ? MINEBASE_SPLIT_TRAIN
           : tenth == 8 ? MINEBASE_SPLIT_VALIDATION
                        : MINEBASE_SPLIT_TEST;
}

static uint64_t pair(int first, int second, bool is_swapped)
{
    return (uint64_t)(is_swapped ? second * 256 + first : first * 256 + second);
}

minebase_split mb_split_of_shape(mb_shape shape)
{
    return split_of(pair(shape.rows, shape.cols, shape.rows > shape.cols));
}

minebase_split mb_split_of_case(mb_case c)
{
    return split_of((uint64_t)c.mines << 16 | pair(c.rows, c.cols, c.rows > c.cols));
}

static void add_cell(oriented_hashes *h, mb_cell cell, mark kind)
{
    for (unsigned way = 0; way < ORIENTATIONS; way++) {
        const int row = way & FLIP_ROWS ? h->shape.rows - 1 - cell.row : cell.row;
        const int col = way & FLIP_COLS ? h->shape.cols - 1 - cell.col : cell.col;
        h->hashes[way] += mb_mix((uint64_t)kind << 16 | pair(row, col, way & TRANSPOSE));
    }
}

static void add_cells(oriented_hashes *h, const mb_cells *cells, mark kind)
{
    for (int row = 0; row < h->shape.rows; row++)
        for (int word = 0; word < mb_row_words(h->shape.cols); word++)
            for (uint64_t bits = cells->row[row][word]; bits != 0; bits &= bits - 1)
                add_cell(h, (mb_cell){row, 64 * word + __builtin_ctzll(bits)}, kind);
}

static minebase_split split_of_hashes(const oriented_hashes *h)
{
    uint64_t key = 0;
    for (unsigned way = 0; way < ORIENTATIONS; way++)
        key += mb_mix(h->hashes[way] + pair(h->shape.rows, h->shape.cols, way & TRANSPOSE));
    return split_of(key);
}

minebase_split mb_split_of_layout(const mb_board *board)
{
    oriented_hashes h = {.shape = {board->rows, board->cols}};
    add_cells(&h, &board->mines, MARK_MINE);
    return split_of_hashes(&h);
}

minebase_split mb_split_of_puzzle(const mb_givens *puzzle)
{
    oriented_hashes h = {.shape = puzzle->shape};
    add_cells(&h, &puzzle->mines, MARK_MINE);
    add_cells(&h, &puzzle->safe, MARK_SAFE);
    add_cell(&h, puzzle->click, MARK_CLICK);
    return split_of_hashes(&h);
}
