/* A picture is hashed in each of its eight orientations, and the sum of those hashes does not
 * depend on which of them it came in. */
#include "dataset/split.h"

#include "base/random.h"

const char *const mb_split_names[] = {"train", "validation", "test", NULL};

enum { FLIP_ROWS = 1, FLIP_COLS = 2, TRANSPOSE = 4, ORIENTATIONS = 8 };

typedef enum { MARK_MINE = 1, MARK_SAFE, MARK_CLICK } mark;

typedef struct {
    mb_shape shape;
    uint64_t hashes[ORIENTATIONS];
} picture;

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

static void add_cell(picture *p, mb_cell cell, mark kind)
{
    for (unsigned way = 0; way < ORIENTATIONS; way++) {
        const int row = way & FLIP_ROWS ? p->shape.rows - 1 - cell.row : cell.row;
        const int col = way & FLIP_COLS ? p->shape.cols - 1 - cell.col : cell.col;
        p->hashes[way] += mb_mix((uint64_t)kind << 16 | pair(row, col, way & TRANSPOSE));
    }
}

static void add_cells(picture *p, const mb_cells *cells, mark kind)
{
    for (int row = 0; row < p->shape.rows; row++)
        for (int word = 0; word < mb_row_words(p->shape.cols); word++)
            for (uint64_t bits = cells->row[row][word]; bits != 0; bits &= bits - 1)
                add_cell(p, (mb_cell){row, 64 * word + __builtin_ctzll(bits)}, kind);
}

static minebase_split split_of_picture(const picture *p)
{
    uint64_t key = 0;
    for (unsigned way = 0; way < ORIENTATIONS; way++)
        key += mb_mix(p->hashes[way] + pair(p->shape.rows, p->shape.cols, way & TRANSPOSE));
    return split_of(key);
}

minebase_split mb_split_of_layout(const mb_board *board)
{
    picture p = {.shape = {board->rows, board->cols}};
    add_cells(&p, &board->mines, MARK_MINE);
    return split_of_picture(&p);
}

minebase_split mb_split_of_puzzle(const mb_givens *puzzle)
{
    picture p = {.shape = puzzle->shape};
    add_cells(&p, &puzzle->mines, MARK_MINE);
    add_cells(&p, &puzzle->safe, MARK_SAFE);
    add_cell(&p, puzzle->click, MARK_CLICK);
    return split_of_picture(&p);
}
