/* Runs a contest program on a file of cases, and explains any way in which that fails. */
#ifndef MB_BENCH_TRIAL_H
#define MB_BENCH_TRIAL_H

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    const char *const *argv; /* for `sh`, ending with NULL */
    const char *input;
    size_t cases;
    size_t cases_passed; /* in the largest run that was right so far, or 0 */
    double seconds;      /* after which it is stopped */
} bench_trial;

/* Output that is not judged is dropped. If the program is at fault, it appends some lines to
 * `faults`, and fails with MINEBASE_CHECK_FAILED. */
minebase_status bench_run_trial(const bench_trial *trial, bool is_judged, mb_buffer *faults,
                                mb_error *error);

#endif
