/* Verdicts on whole files. It needs no table and no answer file. */
#ifndef MB_JUDGE_JUDGE_H
#define MB_JUDGE_JUDGE_H

#include "attempt/attempt.h"
#include "queries/totals.h"

typedef struct {
    uint64_t number;           /* from 1 */
    uint64_t line;             /* in the judged file */
    const mb_attempt *attempt; /* with its verdict */
    bool is_puzzle;
} judged_case;

typedef struct {
    uint64_t cases;
    uint64_t by_fault[MB_FAULTS];
} verdict_tally;

typedef struct {
    /* Called for every case in order, right or wrong. */
    minebase_status (*on_verdict)(void *context, const judged_case *judged, mb_error *error);
    /* If set, called before each read of a contestant's output. */
    minebase_status (*before_read)(void *context, mb_error *error);
    void *context;
    const mb_cell *click;
    bool stop_at_fault;         /* the rest of the input is then only checked for being valid */
    bool is_raw_output;         /* a program's own bytes: gzip or binary data is a format fault */
    bool output_may_be_missing; /* a missing file is then a format fault, not a failure */

    /* The results: */
    verdict_tally tally;
    totals left_out;
} judging;

/* A failure of either call is the judge's or the input's, never the contestant's. */

/* Judges a contestant's output to the cases of a query file. */
minebase_status judge_output(judging *j, const char *input_path, const char *output_path,
                             mb_error *error);

/* Judges the `board` of each line in a JSONL or CSV file. */
minebase_status judge_dataset(judging *j, const char *path, mb_error *error);

/* Adds the `board` field of such a line to an attempt. An empty one claims Impossible. */
void judge_add_board(mb_attempt *attempt, span board, bool is_json);

static inline void tally_add(verdict_tally *tally, minebase_fault fault)
{
    tally->cases++;
    tally->by_fault[fault]++;
}

static inline bool tally_all_right(const verdict_tally *tally)
{
    return tally->by_fault[MINEBASE_FAULT_NONE] == tally->cases;
}

#endif
