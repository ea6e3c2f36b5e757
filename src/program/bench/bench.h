/* The benchmark of the table against the solver: what to measure, and what was measured. */
#ifndef MB_BENCH_BENCH_H
#define MB_BENCH_BENCH_H

#include "base/buffer.h"
#include "bench/pairs.h"
#include "game/case.h"

typedef enum {
    WORKLOAD_UNIFORM,
    WORKLOAD_HOT,
    WORKLOAD_SEQUENTIAL,
    WORKLOAD_FILE,
    WORKLOADS
} bench_workload;
typedef enum { OUTPUT_ANSWER, OUTPUT_TEXT, OUTPUTS } bench_output;
typedef enum { MODE_THROUGHPUT, MODE_LATENCY, MODES } bench_mode;

/* A path is one way to answer a query. */
typedef enum {
    PATH_CONSTRUCT,
    PATH_CONSTRUCT_VERIFY,
    PATH_TABLE,
    PATH_TABLE_COLD,
    PATH_SQL_VIEW,
    PATH_ROW_PER_CASE,
    PATH_TABLE_BATCH,
    PATH_CONSTRUCT_BATCH,
    PATH_FLAT_ARRAY,
    PATHS,
} bench_path;

/* The verdict compares the table with each rival, in each of four ways to use it. */
typedef enum { RIVAL_CHECKED, RIVAL_BARE, RIVAL_SQLITE, RIVALS } bench_rival;
typedef enum { USE_ANSWER, USE_TEXT, USE_BATCH, USE_LATENCY, USES } bench_use;

extern const bench_path bench_rival_paths[RIVALS];

/* A set of paths or of workloads has a bit for each member. */
static inline bool bench_set_has(unsigned set, unsigned member)
{
    return set >> member & 1;
}

enum {
    ALL_PATHS = (1 << PATHS) - 1,
    TABLE_PATHS = 1 << PATH_TABLE | 1 << PATH_TABLE_BATCH,
    SOLVER_PATHS = 1 << PATH_CONSTRUCT | 1 << PATH_CONSTRUCT_VERIFY | 1 << PATH_CONSTRUCT_BATCH,
    THREADED_PATHS = 1 << PATH_CONSTRUCT | 1 << PATH_CONSTRUCT_VERIFY | 1 << PATH_TABLE,
    COPYING_PATHS = 1 << PATH_ROW_PER_CASE | 1 << PATH_FLAT_ARRAY, /* they store every case again */
    VERDICT_PATHS = TABLE_PATHS | SOLVER_PATHS | 1 << PATH_ROW_PER_CASE,
};

/* Each list ends with NULL. */
extern const char *const bench_workload_names[];
extern const char *const bench_output_names[];
extern const char *const bench_mode_names[];
extern const char *const bench_path_names[];

enum {
    BENCH_DEFAULT_QUERIES = 1000 * 1000,
    BENCH_MAX_QUERIES = 100 * 1000 * 1000,
    BENCH_MAX_THREADED_ROWS = 3 * 10, /* for each of THREADED_PATHS, threads double up to 1024 */
    BENCH_MAX_ROWS = WORKLOADS * OUTPUTS * PATHS * MODES + BENCH_MAX_THREADED_ROWS,
    /* Past this, generating a second table or copying every case would take too long. */
    BENCH_MAX_REBUILT_CASES = 20 * 1000 * 1000,
};

typedef struct {
    const char *table;
    const char *queries; /* the file of WORKLOAD_FILE, or NULL */
    size_t count;        /* queries in a workload; a file that has fewer lowers it */
    uint64_t seed;
    unsigned workloads; /* the sets that are measured */
    unsigned paths;
    bool has_chosen_paths;
    bool wants_rows; /* the tables of timings, as well as the comparisons */
    int threads;     /* scaling is measured up to this many; 0 for all processors */

    const char *solver;  /* a user's command, which is then all that is measured; or NULL */
    size_t solver_count; /* the cases in one of its runs, or 0 to choose */
    const char *program; /* the path of this program */
} bench_plan;

/* The time of one path, as a line in the tables of timings. */
typedef struct {
    bench_workload workload;
    bench_output output;
    bench_path path;
    bench_mode mode;
    int threads;

    size_t queries;     /* in one timing, not counting repeats of the workload */
    bench_summary time; /* per query; with threads, wall time over the queries of all */
    uint32_t checksum;
} bench_row;

/* Two paths that are timed against each other, and how. */
typedef struct {
    bench_path paths[SIDES];
    bench_output output;
    bench_mode mode;
    int threads;
} bench_matchup;

/* It is zeroed if it was not measured. */
typedef struct {
    bench_matchup sides;
    bench_outcome outcome;
} bench_comparison;

/* A user's solver against `minebase lookup`. */
typedef struct {
    size_t queries; /* in a run */
    double start_ns[SIDES];
    bench_outcome outcome; /* per query, without the time to start */
    mb_buffer faults;      /* why it was not timed, as lines; the caller frees it */
} bench_solver;

/* How much longer the table takes to start. */
static inline double bench_extra_start(const bench_solver *solver)
{
    return solver->start_ns[SIDE_OURS] - solver->start_ns[SIDE_RIVAL];
}

static inline bool bench_is_measured(const bench_outcome *outcome)
{
    return outcome->ratio.median > 0;
}

typedef struct {
    bench_plan plan;
    mb_shape largest;
    double load_seconds;     /* to read and check every shape once */
    double generate_seconds; /* a table of this size, on one thread; 0 if not measured */
    bool skipped_copying_paths;
    const char *cache_at_start; /* the table's bench_cache_state */
    const char *cache_at_end;
    double others_load; /* the share of the processors that other programs used */
    bench_solver solver;
    bench_comparison comparisons[WORKLOADS][RIVALS][USES];
    bench_outcome counts; /* stored against computed; zeroed if the table has none */
    int counted_side;     /* of the square that was counted; 0 for cases from the file */
    size_t row_count;
    bench_row rows[BENCH_MAX_ROWS];
} bench_results;

/* The verdict is about the plan's first workload. */
static inline bench_workload bench_main_workload(const bench_results *results)
{
    return (bench_workload)__builtin_ctz(results->plan.workloads);
}

/* Fails with MINEBASE_CHECK_FAILED if the paths do not give the same results. */
minebase_status bench_run(const bench_plan *plan, bench_results *results, mb_error *error);

/* The row for one thread, or NULL if it was not measured. */
const bench_row *bench_find_row(const bench_results *results, bench_workload workload,
                                bench_output output, bench_path path, bench_mode mode);

#endif
