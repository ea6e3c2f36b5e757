/* A program for `make bench` alone. For uniform cases up to 50x50, it times writing the boards
 * against memcpy of as many bytes, first as text and then as cells, and prints the pairs. */
#include <stdlib.h>

#include "answer/answer.h"
#include "bench/workload.h"
#include "print_pairs.h"

enum { QUERIES = 1000 * 1000, SIDE = 50 };

static minebase_answer answers[QUERIES];
static _Alignas(64) char source[MINEBASE_MAX_TEXT];
static _Alignas(64) char board[MINEBASE_MAX_TEXT];

static minebase_status write_boards(void *is_text, bench_piece piece, uint64_t *sum)
{
    const int newline = *(const bool *)is_text ? 1 : 0;
    for (const minebase_answer *a = answers + piece.first; a < answers + piece.first + piece.count;
         a++) {
        if (piece.side == SIDE_RIVAL)
            memcpy(board, source, (size_t)a->rows * (size_t)(a->cols + newline));
        else if (newline)
            minebase_text(a, board, sizeof board);
        else
            minebase_cells(a, (uint8_t *)board, (size_t)a->cols);
        __asm__ volatile(""
                         :
                         : "r"(board), "r"(source)
                         : "memory"); /* so that no copy is skipped */
    }
    *sum += piece.count;
    return MINEBASE_OK;
}

int main(void)
{
    static bench_query queries[QUERIES];
    bench_make_queries(WORKLOAD_UNIFORM, (mb_shape){SIDE, SIDE}, 1, queries, QUERIES);
    size_t count = 0;
    for (const bench_query *q = queries; q < queries + QUERIES; q++) {
        minebase_construct(q->rows, q->cols, q->mines, &answers[count]);
        count += minebase_is_solvable(&answers[count]);
    }
    memset(source, '.', sizeof source);

    bool is_text[] = {true, false};
    for (size_t i = 0; i < MB_COUNT(is_text); i++) {
        bench_pairs pairs = {
            .answer = write_boards, .context = &is_text[i], .queries = count, .max_piece = count};
        if (print_pairs(&pairs) != MINEBASE_OK)
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
