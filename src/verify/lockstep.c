/* The lockstep player. A vector holds one cell of 256 boards, a bit each, so the plain cell-by-cell
 * rules become bitwise operations that play all the boards together, whatever their width. */
#include "verify/lockstep.h"

#include <stdlib.h>
#include <string.h>

/* A set of the boards being played; each has its own lane. */
typedef uint64_t boards __attribute__((vector_size(MB_LANES / 8), aligned(MB_LANES / 8)));

#define NONE ((boards){0})
#define ALL (~NONE)

enum { LANE_BITS = 8, COUNT_BITS = 16, SPAN = MINEBASE_MAX_SIDE + 1 };

struct mb_lockstep {
    boards lane_bit[LANE_BITS];  /* [k]: the boards whose lane number has bit k */
    boards wide[MB_BANDS][SPAN]; /* [band][c]: those whose band is at least c wide */
    boards deep[MB_BANDS][SPAN]; /* [band][r]: those whose band ends at least r rows down */
    boards opened[SPAN]; /* [col]: those with an opened zero there, in the last row played */
    boards mines[];      /* the grid; an empty cell ends each row, an empty row each end */
};

size_t mb_lockstep_bytes(int rows, int cols)
{
    return sizeof(mb_lockstep) + (size_t)((rows + 2) * (cols + 1)) * sizeof(boards);
}

mb_lockstep *mb_lockstep_new(void)
{
    mb_lockstep *const player =
        aligned_alloc(sizeof(boards), mb_lockstep_bytes(MINEBASE_MAX_SIDE, MINEBASE_MAX_SIDE));
    if (!player)
        return NULL;
    memset(player->lane_bit, 0, sizeof player->lane_bit);
    for (int bit = 0; bit < LANE_BITS; bit++)
        for (int lane = 0; lane < MB_LANES; lane++)
            player->lane_bit[bit][lane / 64] |= (uint64_t)(lane >> bit & 1) << (lane % 64);
    return player;
}

/* Sorts the boards by the edges of their bands. A record that does not fit gets no bands, which
 * puts a mine under its click. */
MB_INLINE void sort_bands(mb_lockstep *player, int rows, int cols, const mb_record *records,
                          int count)
{
    for (int i = 0; i < MB_BANDS; i++) {
        memset(player->wide[i], 0, (size_t)(cols + 1) * sizeof(boards));
        memset(player->deep[i], 0, (size_t)(rows + 1) * sizeof(boards));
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
            player->wide[i][record.bands[i].width][lane / 64] |= bit;
            player->deep[i][depth][lane / 64] |= bit;
        }
    }
    for (int i = 0; i < MB_BANDS; i++) {
        for (int col = cols; col > 1; col--)
            player->wide[i][col - 1] |= player->wide[i][col];
        for (int row = rows; row > 1; row--)
            player->deep[i][row - 1] |= player->deep[i][row];
    }
}

/* Expands the bands to cells. */
MB_INLINE void lay_mines(mb_lockstep *player, int rows, int cols)
{
    const size_t stride = (size_t)cols + 1;
    boards *cell = player->mines;
    memset(cell, 0, stride * sizeof *cell);
    cell += stride;
    for (int row = 1; row <= rows; row++) {
        const boards top = player->deep[0][row];
        const boards middle = player->deep[1][row] & ~top;
        const boards bottom = player->deep[2][row] & ~player->deep[1][row];
        for (int col = 1; col <= cols; col++)
            *cell++ = ~((top & player->wide[0][col]) | (middle & player->wide[1][col]) |
                        (bottom & player->wide[2][col]));
        *cell++ = NONE;
    }
    memset(cell, 0, stride * sizeof *cell);
}

/* Clicks the first cell and floods. A cell is revealed by an opened zero to its left or among the
 * three above it. Adds to `lost` the boards with a mine under the click or a safe cell left. */
MB_INLINE void flood(mb_lockstep *player, int rows, int cols, boards *lost)
{
    const size_t stride = (size_t)cols + 1;
    boards *const opened = player->opened;
    memset(opened, 0, stride * sizeof *opened);

    boards failed = player->mines[stride];
    for (int row = 0; row < rows; row++) {
        const boards *const above = player->mines + (size_t)row * stride;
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

/* Adds to `lost` the boards that do not have first_mines + their lane number. Summing the
 * cells in pairs gives the lowest bit of every count and half as many carries, which overwrite the
 * grid and are summed in turn for the next bit. */
MB_INLINE void count_mines(mb_lockstep *player, int rows, int cols, int first_mines, boards *lost)
{
    boards *const terms = player->mines + cols + 1;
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
            *lost |= sum ^ player->lane_bit[bit];
        else
            *lost |= first_mines >> bit & 1 ? ~sum : sum;
    }
}

MB_INLINE void play(mb_lockstep *player, mb_case first, const mb_record *records, uint64_t *won)
{
    boards lost = NONE;
    sort_bands(player, first.rows, first.cols, records + first.mines,
               MB_MIN(mb_safe_cells(first), MB_LANES));
    lay_mines(player, first.rows, first.cols);
    flood(player, first.rows, first.cols, &lost);
    count_mines(player, first.rows, first.cols, first.mines, &lost);
    for (int word = 0; word < MB_LANE_WORDS; word++)
        won[word] = ~lost[word];
}

static MB_TARGET_AVX2 void play_avx2(mb_lockstep *player, mb_case first, const mb_record *records,
                                     uint64_t *won)
{
    play(player, first, records, won);
}

void mb_lockstep_play(mb_lockstep *player, mb_case first, const mb_record *records, mb_isa isa,
                      uint64_t won[MB_LANE_WORDS])
{
    if (isa == MB_ISA_AVX2)
        play_avx2(player, first, records, won);
    else
        play(player, first, records, won);
}
