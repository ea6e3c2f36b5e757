/* Counts the ways to complete a puzzle, up to a limit. A sweep visits every state, but this
 * visits only those that the givens lead to. With many givens it takes microseconds. */
#ifndef MB_COUNT_COMPLETIONS_H
#define MB_COUNT_COMPLETIONS_H

#include "base/buffer.h"
#include "count/automaton.h"
#include "count/question.h"

enum { MB_MAX_COMPLETIONS = 1 << 30 };

/* MINEBASE_TOO_LARGE if a puzzle of this shape could take more than a few seconds. */
minebase_status mb_completions_check(mb_shape shape, mb_error *error);

/* The size of the scratch. `scarcer` is the number of mines or of safe cells, whichever is less. */
size_t mb_completions_bytes(int width, int scarcer);

/* For one thread. A zeroed one is ready, and only its scratch needs freeing. */
typedef struct {
    mb_buffer scratch; /* it grows as needed, and serves the next call too */
    mb_work work;      /* it advances after each row */
} mb_completer;

/* Gives the number of winning layouts that fit the givens, or `limit` if there are more. The
 * automaton is that of the shorter side. */
minebase_status mb_count_completions(mb_completer *completer, const mb_automaton *automaton,
                                     const mb_question *question, const mb_givens *givens,
                                     uint32_t limit, uint32_t *count, mb_error *error);

#endif
