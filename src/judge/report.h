/* Verdicts in words and in JSON. */
#ifndef MB_JUDGE_REPORT_H
#define MB_JUDGE_REPORT_H

#include "base/buffer.h"
#include "judge/judge.h"

/* One line: "Case #3 (4 4 7), line 7: false_impossible: ...". */
void judge_report_fault(mb_buffer *out, const judged_case *judged);

/* The board with its unrevealed cells marked, or a right board for a false Impossible.
 * Returns false, having added nothing, if the fault leaves nothing to draw. */
bool judge_report_drawing(mb_buffer *out, const mb_attempt *attempt);

/* One line of JSON. */
void judge_report_json(mb_buffer *out, const judged_case *judged);

/* One line: the count by fault. */
void judge_report_totals(mb_buffer *out, const judging *j);

#endif
