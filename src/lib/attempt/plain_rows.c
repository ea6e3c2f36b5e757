/* The fast path for a board that is written the usual way. It reads 16 characters at a time. */
#include "attempt/attempt.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { CHUNK = 16 };

typedef char chunk __attribute__((vector_size(CHUNK)));

/* A bit for each character of the chunk that is `wanted`. */
static uint64_t match_mask(chunk text, char wanted)
{
    const chunk same = (chunk)(text == wanted);
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)same);
#else
    uint64_t halves[2];
    memcpy(halves, &same, sizeof halves);
    for (int i = 0; i < 2; i++) /* the product gathers one bit of each byte in its top byte */
        halves[i] = (MB_LITTLE_ENDIAN(halves[i]) & UINT64_C(0x0101010101010101)) *
                        UINT64_C(0x0102040810204080) >>
                    56;
    return halves[0] | halves[1] << 8;
#endif
}

/* After a failure the row may hold anything; the slower reader then writes it again. */
MB_INLINE bool read_row(mb_board *board, int row, int cols, int words, const char *text)
{
    int click = MB_NO_CLICK;
    for (int word = 0; word < words; word++) {
        const int count = MB_MIN(cols - 64 * word, 64);
        uint64_t stars = 0;
        uint64_t dots = 0;
#pragma GCC unroll 4
        for (int col = 0; col < 64; col += CHUNK) {
            if (col >= count)
                break;
            chunk cells;
            memcpy(&cells, &text[64 * word + col], sizeof cells);
            stars |= match_mask(cells, '*') << col;
            dots |= match_mask(cells, '.') << col;
        }
        const uint64_t whole = UINT64_MAX >> (64 - count);
        for (uint64_t others = whole & ~(stars | dots); others != 0; others &= others - 1) {
            if (click != MB_NO_CLICK || board->click_row != MB_NO_CLICK)
                return false;
            click = 64 * word + __builtin_ctzll(others);
            if (text[click] != 'c')
                return false;
        }
        board->mines.row[row][word] = stars & whole;
    }
    if (click != MB_NO_CLICK) {
        board->click_row = row;
        board->click_col = click;
    }
    return true;
}

MB_INLINE size_t read_rows(mb_board *board, int *next_row, int words, span text, char separator)
{
    const int cols = board->cols;
    size_t at = 0;
    int row = *next_row;
    for (; row < board->rows && at + (size_t)cols + CHUNK < text.length; row++) {
        const char *const start = text.text + at;
        const char *const end = start + cols;
        if (*end == separator && read_row(board, row, cols, words, start))
            at += (size_t)cols + 1;
        else if (memcmp(end, "\r\n", 2) == 0 && read_row(board, row, cols, words, start))
            at += (size_t)cols + 2;
        else
            break;
    }
    *next_row = row;
    return at;
}

size_t mb_attempt_add_plain_rows(mb_attempt *attempt, span text, char separator)
{
    if (attempt->impossible || attempt->verdict.fault != MINEBASE_FAULT_NONE)
        return 0;
    mb_board *const board = &attempt->board;
    const int words = mb_row_words(board->cols);
    return words > 1 ? read_rows(board, &attempt->rows_read, words, text, separator)
                     : read_rows(board, &attempt->rows_read, 1, text, separator);
}
