/* The lockstep player, which is bit-sliced. A vector holds one cell of many boards, a bit each, so
 * the plain cell-by-cell rules become bitwise operations that play all the boards together,
 * whatever their width.
 *
 * A vector wider than the processor's registers would be kept in memory. So this file is compiled
 * once for each size of register: define VECTOR_BYTES before including it. */
#include <string.h>

#include "verify/lockstep.h"

/* A set of the boards being played; each has its own lane. */
typedef uint64_t boards __attribute__((vector_size(VECTOR_BYTES), aligned(VECTOR_BYTES)));

#define NONE ((boards){0})
#define ALL (~NONE)

enum {
    LANES = 8 * VECTOR_BYTES,
    WORDS = LANES / 64,
    WORD_BITS = 6, /* of a lane's index in its word */
    COUNT_BITS = 16,
    LOW_BITS = 3, /* of the mine counts, which are summed as the rows go by */
    SPAN = MINEBASE_MAX_SIDE + 1,
};

/* What an mb_lockstep's memory holds. */
typedef struct {
    boards wide[MB_BANDS][SPAN]; /* [band][c]: those whose band is at least c wide */
    boards deep[MB_BANDS][SPAN]; /* [band][r]: those whose band ends at least r rows down */
    boards opened[SPAN];   /* [col]: those with an opened zero there, in the last row played */
    boards mines[3][SPAN]; /* [row % 3][col]: three rows are enough, and stay in the cache */
    boards eights[];       /* carries from the low bits, worth eight mines each */
} workspace;

/* Whether the entries differ only in where their last two bands meet, and neither band is empty.
 * If one of them fits, so does the other. */
MB_INLINE bool are_alike(const mb_entry *first, const mb_entry *other)
{
    const mb_band *const a = first->bands;
    const mb_band *const b = other->bands;
    return memcmp(&a[0], &b[0], sizeof a[0]) == 0 && a[1].width == b[1].width &&
           a[2].width == b[2].width && a[1].height + a[2].height == b[1].height + b[2].height &&
           a[2].height && b[1].height && b[2].height;
}

/* Marks, for one word of lanes, the width of each band and the row where it ends. Consecutive
 * entries are mostly alike, and are then marked together. */
MB_INLINE void mark_edges(workspace *player, mb_shape shape, int word, const mb_entry *entries,
                          int count)
{
    for (int lane = 0; lane < count;) {
        const mb_entry first = entries[lane];
        uint64_t bit = UINT64_C(1) << lane++;
        if (!mb_entry_fits(&first, shape.rows, shape.cols))
            continue;
        const int top = first.bands[0].height;
        uint64_t run = bit;
        player->deep[1][top + first.bands[1].height][word] |= bit;
        for (; lane < count && are_alike(&first, &entries[lane]); lane++) {
            bit <<= 1;
            run |= bit;
            player->deep[1][top + entries[lane].bands[1].height][word] |= bit;
        }
        player->deep[0][top][word] |= run;
        player->deep[2][top + first.bands[1].height + first.bands[2].height][word] |= run;
#pragma GCC unroll 3
        for (int i = 0; i < MB_BANDS; i++)
            player->wide[i][first.bands[i].width][word] |= run;
    }
}

/* Fills `wide` and `deep`. An entry that does not fit gets no bands, which puts a mine under its
 * click, so it loses. */
MB_INLINE void load_bands(workspace *player, int rows, int cols, const mb_entry *entries, int count)
{
    for (int i = 0; i < MB_BANDS; i++) {
        memset(player->wide[i], 0, (size_t)(cols + 1) * sizeof(boards));
        memset(player->deep[i], 0, (size_t)(rows + 1) * sizeof(boards));
    }
    for (int word = 0; 64 * word < count; word++)
        mark_edges(player, (mb_shape){rows, cols}, word, entries + 64 * word,
                   MB_MIN(count - 64 * word, 64));
    for (int i = 0; i < MB_BANDS; i++) {
        for (int col = cols; col > 1; col--)
            player->wide[i][col - 1] |= player->wide[i][col];
        for (int row = rows; row > 1; row--)
            player->deep[i][row - 1] |= player->deep[i][row];
    }
}

/* Expands the bands to the cells of a row, which counts from 1. */
MB_INLINE void lay_row(workspace *player, int row, int cols)
{
    boards *const cells = player->mines[row % 3];
    const boards top = player->deep[0][row];
    const boards middle = player->deep[1][row] & ~top;
    const boards bottom = player->deep[2][row] & ~player->deep[1][row];
#pragma GCC unroll 2
    for (int col = 1; col <= cols; col++)
        cells[col - 1] = ~((top & player->wide[0][col]) | (middle & player->wide[1][col]) |
                           (bottom & player->wide[2][col]));
}

/* Floods one row, left to right. A cell is revealed by the click, or by an opened zero to its left
 * or among the three above it. Adds to `lost` the boards in which a safe cell stays hidden. */
MB_INLINE void flood_row(workspace *player, int row, int cols, boards *lost)
{
    const boards *const above = player->mines[(row - 1) % 3];
    const boards *const here = player->mines[row % 3];
    const boards *const below = player->mines[(row + 1) % 3];
    boards *const opened = player->opened;
    boards whole = ALL;
    boards mines_left = NONE;
    boards mines_mid = above[0] | here[0] | below[0];
    boards open_left = row == 1 ? ALL : NONE; /* the click reveals the first cell */
    boards open_above_left = NONE;
#pragma GCC unroll 2
    for (int col = 0; col < cols; col++) {
        const boards mines_right = above[col + 1] | here[col + 1] | below[col + 1];
        const boards revealed = open_above_left | opened[col] | opened[col + 1] | open_left;
        whole &= revealed | here[col];
        open_above_left = opened[col];
        opened[col] = open_left = revealed & ~(mines_left | mines_mid | mines_right);
        mines_left = mines_mid;
        mines_mid = mines_right;
    }
    *lost |= ~whole;
}

/* A carry-save adder: adds two terms to one bit of each count. The carry is for the next bit. */
MB_INLINE void add_pair(boards *bit, const boards terms[2], boards *carry)
{
    const boards either = terms[0] ^ terms[1];
    *carry = (terms[0] & terms[1]) | (either & *bit);
    *bit ^= either;
}

/* Adds a row's mines to the low bits of the counts, eight cells at a time. Returns the end of the
 * carries that it appends to `eights`. */
MB_INLINE boards *count_row(const boards *cells, int cols, boards low[LOW_BITS], boards *eights)
{
    for (int col = 0; col < cols; col += 8) {
        boards twos[4];
        boards fours[2];
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            add_pair(&low[0], &cells[col + 2 * i], &twos[i]);
        add_pair(&low[1], &twos[0], &fours[0]);
        add_pair(&low[1], &twos[2], &fours[1]);
        add_pair(&low[2], fours, eights++);
    }
    return eights;
}

/* Adds to `lost` the boards that do not have first_mines + their lane number. Summing the terms in
 * pairs gives the next bit of every count and half as many carries, which overwrite them. */
MB_INLINE void check_counts(workspace *player, const boards low[LOW_BITS], size_t count,
                            int first_mines, boards *lost)
{
    /* [k]: the lanes of a word whose index in it has bit k set */
    static const uint64_t with_bit[WORD_BITS] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC,
                                                 0xF0F0F0F0F0F0F0F0, 0xFF00FF00FF00FF00,
                                                 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
    boards word_mines = NONE; /* in each word, the mines of its first lane */
    for (int word = 0; word < WORDS; word++)
        word_mines[word] = (uint64_t)(first_mines + 64 * word);

    boards *const terms = player->eights;
#pragma GCC unroll 3
    for (int bit = 0; bit < LOW_BITS; bit++)
        *lost |= low[bit] ^ with_bit[bit];
    for (int bit = LOW_BITS; bit < COUNT_BITS; bit++) {
        boards sum = count % 2 ? terms[count - 1] : NONE;
        count /= 2;
        for (size_t i = 0; i < count; i++)
            add_pair(&sum, &terms[2 * i], &terms[i]);
        *lost |= bit < WORD_BITS ? sum ^ with_bit[bit] : sum ^ -(word_mines >> bit & 1);
    }
}

/* As mb_lockstep_play, for LANES boards. */
MB_INLINE void play(workspace *player, mb_case first, const mb_entry *entries, uint64_t *won)
{
    const int rows = first.rows;
    const int cols = first.cols;
    load_bands(player, rows, cols, entries + first.mines, MB_MIN(mb_safe_cells(first), LANES));

    /* There are no mines off the board: above it, below it, or in the columns that pad a row to a
     * multiple of eight. */
    const size_t row_bytes = (size_t)(cols / 8 + 1) * 8 * sizeof(boards);
    for (int i = 0; i < 3; i++)
        memset(player->mines[i], 0, row_bytes);
    memset(player->opened, 0, row_bytes);

    lay_row(player, 1, cols);
    boards lost = player->mines[1][0]; /* under the click */
    boards low[LOW_BITS] = {NONE, NONE, NONE};
    boards *eights = player->eights;
    for (int row = 1; row <= rows; row++) {
        if (row < rows)
            lay_row(player, row + 1, cols);
        else
            memset(player->mines[(row + 1) % 3], 0, row_bytes);
        flood_row(player, row, cols, &lost);
        eights = count_row(player->mines[row % 3], cols, low, eights);
    }
    check_counts(player, low, (size_t)(eights - player->eights), first.mines, &lost);
    for (int word = 0; word < WORDS; word++)
        won[word] = ~lost[word];
}
