/* The results of `count`, on their way to one of its four formats. */
#ifndef MB_WRITERS_COUNTS_REPORT_H
#define MB_WRITERS_COUNTS_REPORT_H

#include "base/humanize.h"
#include "count/deals.h"
#include "count/decimals.h"

#define NO_PUZZLE SIZE_MAX

typedef struct {
    const mb_question *questions;
    const mb_decimals *wins;
    size_t count;
    const mb_givens *givens; /* of every question, or NULL */
    const char *puzzles;     /* grids of givens, each ending in a NUL; NULL if there is none */
    const size_t *puzzle_of; /* for each question, the offset of its grid there, or NO_PUZZLE */
    minebase_first_click rule;
    const mb_cell *click; /* of every question, or NULL */
    bool clicks_differ;   /* each question has its own, or none */
    bool all_clicks;      /* each case has a question for each of its cells, by rows */
} count_report;

/* One question's numbers. */
typedef struct {
    const mb_question *question;
    const char *wins;
    char layouts[MINEBASE_MAX_COUNT_TEXT];
    bool any_layout;
    bool any_win;
    double probability; /* if any layout */
    uint64_t odds;      /* layouts / wins, rounded down; 0 if that has too many digits to read */

    /* If any wins: the chance is 1 in mantissa * 10^exponent, which no double could always hold. */
    double mantissa;
    int exponent;
} count_result;

/* A question's givens, which may be read into `scratch`, or NULL. */
const mb_givens *count_givens_at(const count_report *report, size_t index, mb_givens *scratch);

/* `cache` starts zeroed. It holds the last binomial coefficient, which speeds up the next call. */
count_result count_result_at(const count_report *report, size_t index, mb_binomial *cache);

/* The logarithm to base 10 of a chance that is not zero. */
double count_log_chance(const count_result *result);

/* The N of "1 in N": 2.25, 64,431 or 4.52e18; or a dash for no chance. */
mb_string count_odds(const count_result *result);

/* 1 in 64,431 */
mb_string count_chance(const count_result *result);

/* Which layouts were counted: "won by some click". */
mb_phrase count_subject(const count_report *report);

/* The case, followed by count_subject. */
mb_phrase count_title(const count_report *report, mb_case c);

/* For the case whose cells start at question `first`, marks the cells with the best chance, if any
 * wins. Returns a sentence that names them. */
mb_phrase count_best_clicks(const count_report *report, size_t first,
                            bool is_best[MB_MAX_COUNT_CELLS]);

void count_write_text(mb_buffer *out, const count_report *report);
void count_write_jsonl(mb_buffer *out, const count_report *report);
void count_write_csv(mb_buffer *out, const count_report *report);

/* A curve for each shape, or for all clicks a heat map. The check needs only the questions. */
minebase_status count_check_svg(const count_report *report, mb_error *error);
void count_write_plot(mb_buffer *out, const count_report *report);
void count_write_heat_map(mb_buffer *out, const count_report *report);

#endif
