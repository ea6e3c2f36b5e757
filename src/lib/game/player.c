/* The player: a flood fill on rows of bits. A zero is a cell with no mine on or around it; the
 * click opens the zeros connected to it, and those reveal their neighbours. */
#include "game/player.h"

typedef uint64_t row_bits[MB_ROW_WORDS];

/* Rows count from 1, between two empty rows, so that the edges need no special case. */
typedef struct {
    row_bits closed[MINEBASE_MAX_SIDE + 2]; /* zeros not yet opened */
    row_bits near[MINEBASE_MAX_SIDE + 2];   /* opened zeros, and the cells left and right of them */
} flood;

/* One word of a row's cells together with their left and right neighbours. */
MB_INLINE uint64_t widen(const uint64_t *row, int word, int words)
{
    uint64_t bits = row[word] | row[word] << 1 | row[word] >> 1;
    if (word > 0)
        bits |= row[word - 1] >> 63;
    if (word + 1 < words)
        bits |= row[word + 1] << 63;
    return bits;
}

/* The runs of consecutive set bits in `runs` that contain a bit of `seeds`. */
MB_INLINE uint64_t runs_with(uint64_t runs, uint64_t seeds)
{
    if (seeds == runs)
        return runs; /* a common case, and the next row need not wait for the sums below */
    /* Adding a seed carries up to the top of its run. Filling down takes doubling shifts. */
    uint64_t found = (((runs + seeds) ^ runs) & runs) | seeds;
    if (found >> 1 & runs & ~found) {
        for (int step = 1; step < 64; step *= 2) {
            found |= found >> step & runs;
            runs &= runs >> step;
        }
    }
    return found;
}

/* Marks every zero as closed, and returns the number of mines. */
MB_INLINE int start_flood(flood *f, const mb_board *board, int words)
{
    const int rows = board->rows;
    int mines = 0;
    for (int word = 0; word < words; word++) {
        const uint64_t whole = mb_first_cells(board->cols, word);
        uint64_t above = 0;
        uint64_t here = widen(board->mines.row[0], word, words);
        for (int row = 1; row <= rows; row++) {
            const uint64_t below = row < rows ? widen(board->mines.row[row], word, words) : 0;
            f->closed[row][word] = whole & ~(above | here | below);
            f->near[row][word] = 0;
            mines += __builtin_popcountll(board->mines.row[row - 1][word]);
            above = here;
            here = below;
        }
        f->closed[0][word] = f->near[0][word] = f->near[rows + 1][word] = 0;
    }
    return mines;
}

MB_INLINE bool touches(const uint64_t *a, const uint64_t *b, int words)
{
    uint64_t both = 0;
    for (int word = 0; word < words; word++)
        both |= a[word] & b[word];
    return both != 0;
}

/* Opens the zeros of a row that touch an opened one. Returns whether there were any. */
MB_INLINE bool open_row(flood *f, int row, int words)
{
    uint64_t any = 0;
    do {
        row_bits opened;
        for (int word = 0; word < words; word++) {
            const uint64_t near =
                f->near[row - 1][word] | f->near[row][word] | f->near[row + 1][word];
            opened[word] = runs_with(f->closed[row][word], f->closed[row][word] & near);
            any |= opened[word];
        }
        for (int word = 0; word < words; word++) {
            f->closed[row][word] &= ~opened[word];
            f->near[row][word] |= widen(opened, word, words);
        }
    } while (words > 1 && touches(f->near[row], f->closed[row], words)); /* a run may cross words */
    return any != 0;
}

/* Walks down the rows, and climbs back whenever the row above has more to open. */
MB_INLINE void flood_from(flood *f, int row, int rows, int words)
{
    for (int deepest = row; row <= rows; row++) {
        if (!open_row(f, row, words) && row > deepest)
            return;
        deepest = MB_MAX(deepest, row);
        while (touches(f->near[row], f->closed[row - 1], words))
            open_row(f, --row, words);
    }
}

MB_INLINE mb_played play_words(const mb_board *board, mb_cells *hidden, int words)
{
    flood f;
    mb_played played = {start_flood(&f, board, words), 0};

    const int click_word = words > 1 ? board->click_col / 64 : 0;
    const uint64_t click = UINT64_C(1) << (board->click_col % 64);
    if (f.closed[board->click_row + 1][click_word] & click) {
        f.near[board->click_row + 1][click_word] = click;
        flood_from(&f, board->click_row + 1, board->rows, words);
    }

    for (int word = 0; word < words; word++) {
        const uint64_t whole = mb_first_cells(board->cols, word);
        for (int row = 0; row < board->rows; row++) {
            const uint64_t shown =
                f.near[row][word] | f.near[row + 1][word] | f.near[row + 2][word];
            hidden->row[row][word] = whole & ~(shown | board->mines.row[row][word]);
            played.hidden += __builtin_popcountll(hidden->row[row][word]);
        }
    }
    if (hidden->row[board->click_row][click_word] & click) { /* a number reveals only itself */
        hidden->row[board->click_row][click_word] ^= click;
        played.hidden--;
    }
    return played;
}

/* Boards of one word a row get their own copy, in which the loops over words compile away. */
MB_INLINE mb_played play(const mb_board *board, mb_cells *hidden)
{
    const int words = mb_row_words(board->cols);
    return words > 1 ? play_words(board, hidden, words) : play_words(board, hidden, 1);
}

static MB_TARGET_AVX2 mb_played play_avx2(const mb_board *board, mb_cells *hidden)
{
    return play(board, hidden);
}

mb_played mb_play(const mb_board *board, mb_cells *hidden, mb_isa isa)
{
    return isa == MB_ISA_AVX2 ? play_avx2(board, hidden) : play(board, hidden);
}

MB_INLINE int zeros_in_words(const mb_board *board, mb_cells *zeros, int words)
{
    flood f;
    start_flood(&f, board, words);
    int count = 0;
    for (int row = 0; row < board->rows; row++) {
        for (int word = 0; word < words; word++) {
            zeros->row[row][word] = f.closed[row + 1][word];
            count += __builtin_popcountll(zeros->row[row][word]);
        }
    }
    return count;
}

MB_INLINE int find_zeros(const mb_board *board, mb_cells *zeros)
{
    const int words = mb_row_words(board->cols);
    return words > 1 ? zeros_in_words(board, zeros, words) : zeros_in_words(board, zeros, 1);
}

static MB_TARGET_AVX2 int find_zeros_avx2(const mb_board *board, mb_cells *zeros)
{
    return find_zeros(board, zeros);
}

int mb_find_zeros(const mb_board *board, mb_cells *zeros, mb_isa isa)
{
    return isa == MB_ISA_AVX2 ? find_zeros_avx2(board, zeros) : find_zeros(board, zeros);
}
