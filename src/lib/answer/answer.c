/* Reading an answer as cells and as text. */
#include "answer/answer.h"

#include <stdio.h>

bool minebase_is_solvable(const minebase_answer *answer)
{
    const mb_entry entry = mb_answer_entry(answer);
    return mb_entry_has_board(&entry);
}

bool minebase_is_mine(const minebase_answer *answer, int row, int col)
{
    const mb_entry entry = mb_answer_entry(answer);
    if (!mb_entry_has_board(&entry) || row < 0 || row >= answer->rows || col < 0 ||
        col >= answer->cols)
        return false;
    for (int i = 0; i < MB_BANDS; i++) {
        if (row < entry.bands[i].height)
            return col >= entry.bands[i].width;
        row -= entry.bands[i].height;
    }
    return true;
}

/* Every row is a substring of one pattern: safe cells followed by mines. A row's line is written as
 * two overlapping pieces of fixed size, which stay in registers for a whole band. The second piece
 * is the end of a vector, and includes the line's ending. */
enum { VECTOR = 16, MAX_HEAD = 3 * VECTOR, SAFE_CELLS = VECTOR + 256 };
typedef int8_t vector __attribute__((vector_size(VECTOR)));

#define TIMES_4(text) text text text text
#define TIMES_16(text) TIMES_4(TIMES_4(text))
#define PATTERN(safe, mine) TIMES_16(safe TIMES_16(safe)) TIMES_16(TIMES_16(mine))

static const char text_pattern[] = PATTERN(".", "*");
static const char cell_pattern[] = PATTERN("\0", "\1");
_Static_assert(MINEBASE_CELL_SAFE == 0 && MINEBASE_CELL_MINE == 1, "cell_pattern has these codes");

typedef struct {
    const char *pattern;
    size_t length; /* of a row and its ending */
    size_t stride;
    vector ending; /* in its last bytes; the others are 0 */
} line_format;

/* Writes each line as its first `head` bytes and its last `tail`. These cover the line unless the
 * head is MAX_HEAD, in which case a loop copies the bytes between them. */
MB_INLINE void write_lines(const minebase_answer *answer, line_format line, char *out, size_t head,
                           size_t tail)
{
    const mb_entry entry = mb_answer_entry(answer);
    int rows_left = answer->rows;
    size_t at = 0;
#pragma GCC unroll 4
    for (int i = 0; i <= MB_BANDS; i++) {
        const mb_band band = i < MB_BANDS ? entry.bands[i] : (mb_band){0, MINEBASE_MAX_SIDE};
        const int height = MB_MIN(band.height, rows_left);
        const char *const window = line.pattern + SAFE_CELLS - band.width;
        char first[MAX_HEAD];
        vector last;
        memcpy(first, window, head);
        memcpy(&last, window + line.length - VECTOR, VECTOR);
        last = (last & (line.ending == 0)) | line.ending;
        for (int row = 0; row < height; row++, at += line.stride) {
            memcpy(out + at, first, head);
            for (size_t end = line.length - tail; head == MAX_HEAD && end > head; end -= head)
                memcpy(out + at + end - head, window + end - head, head);
            memcpy(out + at + line.length - tail, (char *)&last + VECTOR - tail, tail);
        }
        rows_left -= height;
    }
}

/* Chooses the sizes of the pieces once for a board. */
MB_INLINE void write_board(const minebase_answer *answer, line_format line, char *out)
{
    if (line.length > MAX_HEAD)
        write_lines(answer, line, out, MAX_HEAD, VECTOR);
    else if (line.length > 32)
        write_lines(answer, line, out, 32, VECTOR);
    else if (line.length > 16)
        write_lines(answer, line, out, 16, VECTOR);
    else if (line.length > 8)
        write_lines(answer, line, out, 8, 8);
    else if (line.length > 4)
        write_lines(answer, line, out, 4, 4);
    else if (line.length > 1)
        write_lines(answer, line, out, 2, 2);
    else
        write_lines(answer, line, out, 0, 1);
}

/* A line ends with the bytes `first` and `second`, or with `second` alone if `first` is 0. */
MB_INLINE char *write_text(const minebase_answer *answer, int8_t first, int8_t second, char *out)
{
    const size_t length = (size_t)answer->cols + (first ? 2 : 1);
    const vector ending = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, first, second};
    write_board(answer, (line_format){text_pattern, length, length, ending}, out);
    out[0] = 'c';
    return out + (size_t)answer->rows * length;
}

char *mb_answer_rows(const minebase_answer *answer, const char *ending, char *out)
{
    const bool is_pair = ending[1] != '\0';
    return write_text(answer, (int8_t)(is_pair ? ending[0] : 0), (int8_t)ending[is_pair], out);
}

/* The text's first `length` bytes and a NUL, for a buffer that cannot hold all of it. */
static MB_COLD void write_truncated(const minebase_answer *answer, char *out, size_t length)
{
    minebase_answer top = *answer; /* the rows that fit whole */
    top.rows = (int)length / (answer->cols + 1);
    char *const row = top.rows > 0 ? mb_answer_rows(&top, "\n", out) : out;
    for (int col = 0; row + col < out + length; col++)
        row[col] = minebase_is_mine(answer, top.rows, col) ? '*' : '.';
    if (length > 0)
        out[0] = 'c';
    out[length] = '\0';
}

size_t minebase_text(const minebase_answer *answer, char *buffer, size_t size)
{
    if (!minebase_is_solvable(answer))
        return (size_t)snprintf(buffer, size, MB_IMPOSSIBLE "\n");
    const bool valid = mb_case_is_valid(mb_answer_case(answer));
    const size_t length = valid ? (size_t)(answer->rows * (answer->cols + 1)) : 0;
    if (valid && size > length)
        *write_text(answer, 0, '\n', buffer) = '\0';
    else if (valid && size > 0)
        write_truncated(answer, buffer, size - 1);
    else if (size > 0)
        buffer[0] = '\0';
    return length;
}

void minebase_cells(const minebase_answer *answer, uint8_t *cells, size_t stride)
{
    if (!minebase_is_solvable(answer) || !mb_case_is_valid(mb_answer_case(answer)))
        return;
    write_board(answer, (line_format){cell_pattern, (size_t)answer->cols, stride, {0}},
                (char *)cells);
    cells[0] = MINEBASE_CELL_CLICK;
}
