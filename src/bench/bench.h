/* The benchmark of the table against the solver: what to measure, and what was measured. */
#ifndef MB_BENCH_BENCH_H
#define MB_BENCH_BENCH_H

#include "game/case.h"

typedef enum { WORKLOAD_UNIFORM, WORKLOAD_HOT, WORKLOAD_SEQUENTIAL, WORKLOADS } bench_workload;
typedef enum { OUTPUT_ANSWER, OUTPUT_TEXT, OUTPUTS } bench_output;
typedef enum { MODE_THROUGHPUT, MODE_LATENCY, MODES } bench_mode;
typedef enum {
    PATH_CONSTRUCT,
    PATH_CONSTRUCT_VERIFY,
    PATH_TABLE,
    PATH_TABLE_COLD,
    PATH_SQL_VIEW,
    PATH_ROW_PER_CASE,
    PATHS,
} bench_path;

/* Sets of paths. */
enum {
    SOLVER_PATHS = 1 << PATH_CONSTRUCT | 1 << PATH_CONSTRUCT_VERIFY,
    THREADED_PATHS = SOLVER_PATHS | 1 << PATH_TABLE,
};

/* Each list ends with NULL. */
extern const char *const bench_workload_names[];
extern const char *const bench_output_names[];
extern const char *const bench_mode_names[];
extern const char *const bench_path_names[];

enum {
    BENCH_REPEATS = 7,
    BENCH_MAX_ROWS =
        WORKLOADS * OUTPUTS * PATHS * MODES + PATHS * 10, /* threads double up to 1024 */
    /* Past this, generating a second table and a row for each case would take minutes. */
    BENCH_MAX_REBUILT_CASES = 20 * 1000 * 1000,
};

typedef struct {
    const char *table;
    size_t count; /* queries in a workload */
    uint64_t seed;
    unsigned workloads; /* a bit for each that is wanted */
    unsigned paths;
    int threads; /* the most that scaling is measured at; 0 for all processors */
} bench_plan;

typedef struct {
    bench_workload workload;
    bench_output output;
    bench_path path;
    bench_mode mode;
    int threads;

    size_t queries; /* in one timed pass, on each thread */
    size_t passes;  /* in one repeat */
    double ns[BENCH_REPEATS];
    double ns_per_query; /* their median; with threads, wall time over all their queries */
    double spread;       /* the distance between their quartiles, over the median */
    uint32_t checksum;
} bench_row;

typedef struct {
    bench_plan plan;
    mb_shape largest;
    double load_seconds;     /* to read and check every shape once */
    double generate_seconds; /* a table of this size, on one thread; 0 if not measured */
    bool skipped_baseline;
    size_t row_count;
    bench_row rows[BENCH_MAX_ROWS];
} bench_results;

/* Fails with MINEBASE_CHECK_FAILED if the paths do not give the same results. */
minebase_status bench_run(const bench_plan *plan, bench_results *results, mb_error *error);

/* The row for one thread, or NULL if it was not measured. */
const bench_row *bench_find(const bench_results *results, bench_workload workload,
                            bench_output output, bench_path path, bench_mode mode);

#endif
