/* Someone's answer to one case, read line by line from untrusted text, and judged. */
#ifndef MB_ATTEMPT_ATTEMPT_H
#define MB_ATTEMPT_ATTEMPT_H

#include "base/text.h"
#include "game/verdict.h"
#include "verify/proof.h"

typedef struct {
    mb_case asked;
    const mb_cell *click;
    int rows_read; /* stops counting at one too many */
    bool impossible;
    mb_verdict verdict;
    /* Complete unless the answer is Impossible or has a fault of format or size. After a false
     * Impossible it is the board that refuted it. */
    mb_board board;
} mb_attempt;

/* The case and click are valid, and the click outlives the attempt. */
void mb_attempt_begin(mb_attempt *attempt, mb_case asked, const mb_cell *click);

/* Takes one line, without its line end. */
void mb_attempt_add_line(mb_attempt *attempt, span text);

/* The fast path. It takes leading rows for as long as each has the board's length, holds only `.`,
 * `*` and the board's first `c`, ends with the separator or CRLF, and is not within a few bytes of
 * the end of the text. Returns the bytes taken. The rest is for mb_attempt_add_line. */
size_t mb_attempt_add_plain_rows(mb_attempt *attempt, span text, char separator);

/* Takes any number of lines. */
void mb_attempt_add_text(mb_attempt *attempt, span text);

/* Takes all the text that a caller gave as its answer. Our own items have an empty board for
 * Impossible, so for an empty text the fault says to pass that word. */
void mb_attempt_add_answer(mb_attempt *attempt, span text);

/* Completes the verdict after the last line. A failure means that there is no verdict. */
minebase_status mb_attempt_judge(mb_attempt *attempt, mb_prover *prover, mb_error *error);

#endif
