/* Answers questions exactly. It builds each width's automaton once. */
#ifndef MB_COUNT_COUNT_H
#define MB_COUNT_COUNT_H

#include "count/deals.h"
#include "count/decimals.h"
#include "count/moduli.h"

typedef struct {
    const mb_question *questions; /* from mb_question_make */
    size_t count;
    const mb_givens *givens;   /* or NULL */
    minebase_first_click rule; /* each question must have passed mb_first_click_check */
    minebase_effort effort;
    uint64_t reserved; /* the part of the effort's memory that the caller needs */

    mb_residue modulus; /* if not 0, the counts are computed only modulo this */
    bool along_rows;    /* only tests set it: read by rows even if they are the longer side */
} mb_counting;

/* Gives each question's winning deals, in a list that the caller frees even on failure.
 * MINEBASE_TOO_LARGE, before any work, if one needs more memory than the effort allows. */
minebase_status mb_count(const mb_counting *request, mb_decimals *wins, mb_error *error);

/* The memory that each question takes, with its answer. */
uint64_t mb_question_bytes(mb_case c);

/* Makes mb_count's checks without counting. *spare is the allowed memory that it would not need. */
minebase_status mb_count_check(const mb_counting *request, uint64_t *spare, mb_error *error);

#endif
