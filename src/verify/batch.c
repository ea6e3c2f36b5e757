/* The batch player. A vector holds one cell of 256 boards, a bit each, so the plain cell-by-cell
 * rules become bitwise operations that play all the boards together, whatever their width. */
#include "verify/batch.h"

#include <stdlib.h>
#include <string.h>

/* A set of the batch's boards. */
typedef uint64_t boards __attribute__((vector_size(MB_BATCH_SIZE / 8), aligned(MB_BATCH_SIZE / 8)));

#define NONE ((boards){0})
#define ALL (~NONE)

enum { LANE_BITS = 8, COUNT_BITS = 16, SPAN = MINEBASE_MAX_SIDE + 1 };

struct mb_batch {
    boards lane_bit[LANE_BITS];  /* [k]: the boards whose place in the batch has bit k */
    boards wide[MB_BANDS][SPAN]; /* [band][c]: those whose band is at least c wide */
    boards deep[MB_BANDS][SPAN]; /* [band][r]: those whose band ends at least r rows down */
    boards opened[SPAN]; /* [col]: those with an opened zero there, in the last row played */
    boards mines[];      /* the grid; an empty cell ends each row, an empty row each end */
};

size_t mb_batch_bytes(int rows, int cols)
{
    return sizeof(mb_batch) + (size_t)((rows + 2) * (cols + 1)) * sizeof(boards);
}

mb_batch *mb_batch_new(void)
{
    mb_batch *const batch =
        aligned_alloc(sizeof(boards), mb_batch_bytes(MINEBASE_MAX_SIDE, MINEBASE_MAX_SIDE));
    if (!batch)
        return NULL;
    memset(batch->lane_bit, 0, sizeof batch->lane_bit);
    for (int bit = 0; bit < LANE_BITS; bit++)
        for (int lane = 0; lane < MB_BATCH_SIZE; lane++)
            batch->lane_bit[bit][lane / 64] |= (uint64_t)(lane >> bit & 1) << (lane % 64);
    return batch;
}

/* Sorts the boards by the edges of their bands. A record that does not fit gets no bands, which
 * puts a mine under its click. */
MB_INLINE void sort_bands(mb_batch *batch, int rows, int cols, const mb_record *records, int count)
{
    for (int i = 0; i < MB_BANDS; i++) {
        memset(batch->wide[i], 0, (size_t)(cols + 1) * sizeof(boards));
        memset(batch->deep[i], 0, (size_t)(rows + 1) * sizeof(boards));
    }
    for (int lane = 0; lane < count; lane++) {
        const mb_record record = records[lane];
        if (!mb_record_fits(&record, rows, cols))
            continue;
        const uint64_t bit = UINT64_C(1) << (lane % 64);
        int depth = 0;
#pragma GCC unroll 3
        for (int i = 0; i < MB_BANDS; i++) {
            depth += record.bands[i].height;
            batch->wide[i][record.bands[i].width][lane / 64] |= bit;
            batch->deep[i][depth][lane / 64] |= bit;
        }
    }
    for (int i = 0; i < MB_BANDS; i++) {
        for (int col = cols; col > 1; col--)
            batch->wide[i][col - 1] |= batch->wide[i][col];
        for (int row = rows; row > 1; row--)
            batch->deep[i][row - 1] |= batch->deep[i][row];
    }
}

/* Expands the bands to cells. */
MB_INLINE void lay_mines(mb_batch *batch, int rows, int cols)
{
    const size_t stride = (size_t)cols + 1;
    boards *cell = batch->mines;
    memset(cell, 0, stride * sizeof *cell);
    cell += stride;
    for (int row = 1; row <= rows; row++) {
        const boards top = batch->deep[0][row];
        const boards middle = batch->deep[1][row] & ~top;
        const boards bottom = batch->deep[2][row] & ~batch->deep[1][row];
        for (int col = 1; col <= cols; col++)
            *cell++ = ~((top & batch->wide[0][col]) | (middle & batch->wide[1][col]) |
                        (bottom & batch->wide[2][col]));
        *cell++ = NONE;
    }
    memset(cell, 0, stride * sizeof *cell);
}

/* Clicks the first cell and floods. A cell is revealed by an opened zero to its left or among the
 * three above it. Adds to `lost` the boards with a mine under the click or a safe cell left. */
MB_INLINE void flood(mb_batch *batch, int rows, int cols, boards *lost)
{
    const size_t stride = (size_t)cols + 1;
    boards *const opened = batch->opened;
    memset(opened, 0, stride * sizeof *opened);

    boards failed = batch->mines[stride];
    for (int row = 0; row < rows; row++) {
        const boards *const above = batch->mines + (size_t)row * stride;
        const boards *const here = above + stride;
        const boards *const below = here + stride;
        boards mines_left = NONE;
        boards mines_mid = above[0] | here[0] | below[0];
        boards open_left = row == 0 ? ALL : NONE; /* the click reveals the first cell */
        boards open_above_left = NONE;
        for (int col = 0; col < cols; col++) {
            const boards mines_right = above[col + 1] | here[col + 1] | below[col + 1];
            const boards revealed = open_above_left | opened[col] | opened[col + 1] | open_left;
            failed |= ~(revealed | here[col]);
            open_above_left = opened[col];
            opened[col] = open_left = revealed & ~(mines_left | mines_mid | mines_right);
            mines_left = mines_mid;
            mines_mid = mines_right;
        }
    }
    *lost |= failed;
}

/* Adds to `lost` the boards that do not have first_mines + their place in the batch. Summing the
 * cells in pairs gives the lowest bit of every count and half as many carries, which overwrite the
 * grid and are summed in turn for the next bit. */
MB_INLINE void count_mines(mb_batch *batch, int rows, int cols, int first_mines, boards *lost)
{
    boards *const terms = batch->mines + cols + 1;
    size_t count = (size_t)rows * (size_t)(cols + 1);
    for (int bit = 0; bit < COUNT_BITS; bit++) {
        boards sum = count % 2 ? terms[count - 1] : NONE;
        count /= 2;
        for (size_t i = 0; i < count; i++) {
            const boards either = terms[2 * i] ^ terms[2 * i + 1];
            terms[i] = (terms[2 * i] & terms[2 * i + 1]) | (either & sum);
            sum ^= either;
        }
        if (bit < LANE_BITS)
            *lost |= sum ^ batch->lane_bit[bit];
        else
            *lost |= first_mines >> bit & 1 ? ~sum : sum;
    }
}

MB_INLINE void play(mb_batch *batch, mb_case first, const mb_record *records, uint64_t *won)
{
    boards lost = NONE;
    sort_bands(batch, first.rows, first.cols, records + first.mines,
               MB_MIN(mb_safe_cells(first), MB_BATCH_SIZE));
    lay_mines(batch, first.rows, first.cols);
    flood(batch, first.rows, first.cols, &lost);
    count_mines(batch, first.rows, first.cols, first.mines, &lost);
    for (int word = 0; word < MB_BATCH_WORDS; word++)
        won[word] = ~lost[word];
}

static MB_TARGET_AVX2 void play_avx2(mb_batch *batch, mb_case first, const mb_record *records,
                                     uint64_t *won)
{
    play(batch, first, records, won);
}

void mb_batch_play(mb_batch *batch, mb_case first, const mb_record *records, mb_isa isa,
                   uint64_t won[MB_BATCH_WORDS])
{
    if (isa == MB_ISA_AVX2)
        play_avx2(batch, first, records, won);
    else
        play(batch, first, records, won);
}
