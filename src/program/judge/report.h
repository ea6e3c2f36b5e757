/* Verdicts in words and in JSON. */
#ifndef MB_JUDGE_REPORT_H
#define MB_JUDGE_REPORT_H

#include "base/buffer.h"
#include "base/humanize.h"
#include "judge/judge.h"

/* One line: "Case #3 (4 4 7), line 7: false_impossible: ...". */
void judge_report_fault(mb_buffer *out, const judged_case *judged);

/* Consecutive cases that have the same fault at the same line, as missing ones do, are reported
 * together. A zeroed run is empty. */
typedef struct {
    uint64_t first; /* 0 if there is none */
    uint64_t last;
    uint64_t line;
    mb_case asked; /* of the first */
    mb_verdict verdict;
} fault_run;

/* Adds a wrong case to the run. If it does not continue the run, that is reported first, and the
 * case starts a new one. */
void judge_report_add(mb_buffer *out, fault_run *run, const judged_case *judged);

/* Reports the run in one line, if it has any case, and empties it. */
void judge_report_run(mb_buffer *out, fault_run *run);

/* The board with its unrevealed cells marked, or a right board for a false Impossible.
 * Returns false, having added nothing, if the fault leaves nothing to draw. */
bool judge_report_drawing(mb_buffer *out, const judged_case *judged);

/* One line of JSON. */
void judge_report_json(mb_buffer *out, const judged_case *judged);

/* One line of JSON for a reply. `id` is JSON already, or its text is NULL. */
void judge_report_score(mb_buffer *out, span id, const mb_verdict *verdict);

/* "9 cases: 7 right, 2 wrong (size 2)" */
mb_phrase judge_totals(const verdict_tally *tally, const char *noun);

#endif
