/* A rectangle with its corners nibbled; docs/algorithm.md has drawings. The safe cells of every
 * row are one run, so a board is a run for each row. */
#include "solver/any_click.h"

#include "solver/rule.h"

/* Rows or columns, from `first` up to but not including `end`. */
typedef struct {
    int first;
    int end;
} run;

typedef struct {
    run rows;
    run cols;
} rectangle;

static int length(run r)
{
    return r.end - r.first;
}

/* The rows, or the columns, of the click's neighbourhood. */
static run around(int at, int side)
{
    return (run){MB_MAX(at - 1, 0), MB_MIN(at + 2, side)};
}

/* The thinnest run that the flood can travel along: three lines, or two against an edge. */
static run core_of(int at, int side)
{
    if (at < 2)
        return around(0, side);
    return around(at < side - 2 ? at : side - 1, side);
}

/* A run of this length, as nearly centred on `at` as the side allows. */
static run centred(int at, int side, int wanted)
{
    const int first = MB_MAX(MB_MIN(at - (wanted - 1) / 2, side - wanted), 0);
    return (run){first, first + wanted};
}

static void set_row(mb_board *board, int row, run safe)
{
    for (int word = 0; word < mb_row_words(board->cols); word++)
        board->mines.row[row][word] =
            mb_first_cells(safe.first, word) |
            (mb_first_cells(board->cols, word) & ~mb_first_cells(safe.end, word));
}

/* The cells of a rectangle that lie in the core rows or the core columns. */
static int cross_size(rectangle core, int height, int width)
{
    return length(core.rows) * width + length(core.cols) * (height - length(core.rows));
}

/* Finds the least tall rectangle that holds the click's neighbourhood and can be nibbled to the
 * number of safe cells, which must lie between the size of its cross and its area. */
static bool choose_rectangle(mb_case c, mb_cell click, rectangle core, rectangle *chosen)
{
    const int safe = mb_safe_cells(c);
    const int min_height = length(around(click.row, c.rows));
    const int min_width = length(around(click.col, c.cols));
    /* One cell in from a corner, the neighbourhood has a cell that is in neither core. */
    const int beyond_cores = (min_height - length(core.rows)) * (min_width - length(core.cols));
    for (int height = MB_MAX(min_height, (safe + c.cols - 1) / c.cols); height <= c.rows;
         height++) {
        const int width = MB_MAX(min_width, (safe + height - 1) / height);
        if (cross_size(core, height, width) + beyond_cores <= safe) {
            *chosen =
                (rectangle){centred(click.row, c.rows, height), centred(click.col, c.cols, width)};
            return true;
        }
    }
    return false;
}

/* A row above or below the core rows: the core columns, and up to *spare cells beside them. */
static run nibbled_row(run core, run whole, int *spare)
{
    const int right = MB_MIN(*spare, whole.end - core.end);
    const int left = MB_MIN(*spare - right, core.first - whole.first);
    *spare -= left + right;
    return (run){core.first - left, core.end + right};
}

static void nibbled_rectangle(mb_board *board, rectangle core, rectangle whole, int safe)
{
    int spare = safe - cross_size(core, length(whole.rows), length(whole.cols));
    for (int row = core.rows.first; row < core.rows.end; row++)
        set_row(board, row, whole.cols);
    for (int row = core.rows.end; row < whole.rows.end; row++)
        set_row(board, row, nibbled_row(core.cols, whole.cols, &spare));
    for (int row = core.rows.first - 1; row >= whole.rows.first; row--)
        set_row(board, row, nibbled_row(core.cols, whole.cols, &spare));
}

/* For when no rectangle will do. 14 safe cells are the neighbourhoods of the click and of the cell
 * below it to the right. 17 add the neighbourhood of the cell above the click. */
static void two_squares(mb_board *board, mb_cell click, int safe)
{
    const int col = click.col;
    if (safe == 17)
        set_row(board, click.row - 2, (run){col - 1, col + 2});
    set_row(board, click.row - 1, (run){col - 1, col + 2});
    set_row(board, click.row, (run){col - 1, col + 3});
    set_row(board, click.row + 1, (run){col - 1, col + 3});
    set_row(board, click.row + 2, (run){col, col + 3});
}

bool mb_construct_from(mb_case c, mb_cell click, mb_board *board)
{
    if (!mb_is_solvable(c, &click))
        return false;
    mb_board_surround(board, c.rows, c.cols, click);
    const int safe = mb_safe_cells(c);
    if (safe == 1)
        return true;
    const rectangle core = {core_of(click.row, c.rows), core_of(click.col, c.cols)};
    rectangle whole;
    if (choose_rectangle(c, click, core, &whole))
        nibbled_rectangle(board, core, whole, safe);
    else
        two_squares(board, click, safe);
    return true;
}
