/* Reading an answer as cells and as text. */
#include "answer/answer.h"

#include <stdio.h>

bool minebase_is_solvable(const minebase_answer *answer)
{
    const mb_record record = mb_answer_record(answer);
    return mb_record_has_board(&record);
}

bool minebase_is_mine(const minebase_answer *answer, int row, int col)
{
    const mb_record record = mb_answer_record(answer);
    if (!mb_record_has_board(&record) || row < 0 || row >= answer->rows || col < 0 ||
        col >= answer->cols)
        return false;
    for (int i = 0; i < MB_BANDS; i++) {
        if (row < record.bands[i].height)
            return col >= record.bands[i].width;
        row -= record.bands[i].height;
    }
    return true;
}

/* After the record's own bands comes one of mines, which reaches past the board's last row. */
static mb_band band_at(const mb_record *record, int i)
{
    return i < MB_BANDS ? record->bands[i] : (mb_band){0, MINEBASE_MAX_SIDE};
}

/* Every row is a window onto this pattern. Rows are copied in whole chunks, which compile to a few
 * vector moves; the next row overwrites the excess. */
enum { CHUNK = 64, DOTS = 256 };
#define TIMES_4(text) text text text text
#define TIMES_256(text) TIMES_4(TIMES_4(TIMES_4(TIMES_4(text))))
static const char pattern[] = TIMES_256(".") TIMES_256("*");

void mb_answer_rows(const minebase_answer *answer, const char *ending, char *out, size_t size)
{
    const mb_record record = mb_answer_record(answer);
    const size_t cols = (size_t)answer->cols;
    const char tail[2] = {ending[0], ending[1]};
    const size_t stride = cols + (tail[1] ? 2 : 1);
    size = MB_MIN(size, (size_t)answer->rows * stride);

    size_t at = 0;
    for (int i = 0; i <= MB_BANDS; i++) {
        const mb_band band = band_at(&record, i);
        const char *const row = pattern + DOTS - band.width;
        const size_t band_end = MB_MIN(size, at + band.height * stride);
        for (; at < band_end && at + cols + CHUNK < size; at += stride) {
            memcpy(out + at, row, CHUNK);
            if (cols > CHUNK)
                memcpy(out + at, row, cols);
            memcpy(out + at + cols, tail, sizeof tail);
        }
        for (; at < band_end; at += stride) {
            memcpy(out + at, row, MB_MIN(cols, size - at));
            for (size_t k = cols; k < stride && at + k < size; k++)
                out[at + k] = tail[k - cols];
        }
    }
    if (size > 0)
        out[0] = 'c';
}

size_t minebase_text(const minebase_answer *answer, char *buffer, size_t size)
{
    if (!minebase_is_solvable(answer))
        return (size_t)snprintf(buffer, size, MB_IMPOSSIBLE "\n");
    const bool valid = mb_case_is_valid(mb_answer_case(answer));
    const size_t length = valid ? (size_t)(answer->rows * (answer->cols + 1)) : 0;
    if (size > 0) {
        const size_t written = MB_MIN(length, size - 1);
        mb_answer_rows(answer, "\n", buffer, written);
        buffer[written] = '\0';
    }
    return length;
}

void minebase_cells(const minebase_answer *answer, uint8_t *cells, size_t stride)
{
    if (!minebase_is_solvable(answer))
        return;
    const mb_record record = mb_answer_record(answer);
    const size_t cols = (size_t)answer->cols;
    int row = 0;
    for (int i = 0; i <= MB_BANDS; i++) {
        const mb_band band = band_at(&record, i);
        for (const int end = MB_MIN(row + band.height, answer->rows); row < end; row++) {
            memset(cells + (size_t)row * stride, MINEBASE_CELL_MINE, cols);
            memset(cells + (size_t)row * stride, MINEBASE_CELL_SAFE, MB_MIN(band.width, cols));
        }
    }
    cells[0] = MINEBASE_CELL_CLICK;
}
