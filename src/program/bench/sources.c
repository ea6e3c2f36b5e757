/* Loads the table, builds the baselines, and times generation. Temporary files have names only
 * while signals are blocked, so even Ctrl-C leaves none behind. */
#include "bench/sources.h"

#include <stdlib.h>
#include <unistd.h>

#include "answer/answer.h"
#include "generate/generate.h"
#include "generate/staging.h"
#include "io/temporary.h"
#include "lookup/lookup.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/pages.h"
#include "table/schema.h"

/* SQLite at its best: the file mapped, and one read transaction throughout. */
#define FAST_READS "PRAGMA mmap_size = 2000000000; BEGIN;"

enum { GENERATIONS = 3 };

static minebase_status load_table(bench_sources *sources, bench_results *results, mb_error *error)
{
    const double start = mb_now();
    MB_TRY(minebase_open_explained(sources->path, &sources->table, error->message,
                                   sizeof error->message));
    const mb_shape largest = {minebase_max_rows(sources->table), minebase_max_cols(sources->table)};
    for (int i = 0; i < mb_shape_count(largest); i++) {
        const mb_shape shape = mb_shape_at(largest, (uint64_t)i);
        minebase_answer answer;
        MB_TRY(bench_look_up(sources->table, (mb_case){shape.rows, shape.cols, 0}, &answer, error));
    }
    results->largest = sources->largest = largest;
    results->load_seconds = mb_now() - start;
    return MINEBASE_OK;
}

static minebase_status open_view(bench_sources *sources, mb_error *error)
{
    MB_TRY(mb_database_open(&sources->view, sources->path, SQLITE_OPEN_READONLY, error));
    MB_TRY(mb_database_run(&sources->view, FAST_READS, error));
    MB_TRY(mb_schema_check(&sources->view, mb_table_file(sources->table)->format, sources->largest,
                           error)); /* so that no foreign SQL is run */
    return mb_database_prepare(&sources->view,
                               "SELECT board FROM boards WHERE rows = ? AND cols = ? AND mines = ?",
                               &sources->select_board, error);
}

static minebase_status fill_baseline(bench_sources *sources, mb_error *error)
{
    const mb_database *const db = &sources->baseline;
    sqlite3_stmt *insert = NULL;
    MB_TRY(mb_database_run(db, "BEGIN; CREATE TABLE cases (key INTEGER PRIMARY KEY, entry BLOB)",
                           error));
    MB_TRY(mb_database_prepare(db, "INSERT INTO cases VALUES (?, ?)", &insert, error));
    mb_case c = {1, 1, 0};
    for (uint64_t left = mb_case_count(sources->largest); left > 0; left--) {
        minebase_answer answer;
        MB_TRY(bench_look_up(sources->table, c, &answer, error));
        sqlite3_bind_int64(insert, 1, bench_key(c, sources->largest));
        sqlite3_bind_blob(insert, 2, answer.entry, sizeof answer.entry, SQLITE_STATIC);
        MB_TRY(mb_database_execute(db, insert, error));
        c = bench_next_case(c, sources->largest);
    }
    /* The scan faults in every mapped page. */
    MB_TRY(mb_database_run(db, "COMMIT;" FAST_READS "SELECT count(*) FROM cases", error));
    return mb_database_prepare(db, "SELECT entry FROM cases WHERE key = ?", &sources->select_entry,
                               error);
}

static size_t flat_bytes(const bench_sources *sources)
{
    return mb_whole_huge_pages((size_t)mb_case_count(sources->largest) * sizeof(mb_entry));
}

/* On huge pages, as the table's own entries are. */
static minebase_status fill_flat_array(bench_sources *sources, mb_error *error)
{
    const mb_shape largest = sources->largest;
    sources->flat = mb_pages_map(flat_bytes(sources));
    sources->flat_starts = calloc((size_t)mb_shape_count(largest), sizeof *sources->flat_starts);
    if (!sources->flat || !sources->flat_starts)
        return MB_FAIL_MEMORY(error);
    mb_case c = {1, 1, 0};
    for (uint32_t at = 0; at < mb_case_count(largest); at++, c = bench_next_case(c, largest)) {
        minebase_answer answer;
        MB_TRY(bench_look_up(sources->table, c, &answer, error));
        sources->flat[at] = mb_answer_entry(&answer);
        if (c.mines == 0)
            sources->flat_starts[bench_shape_index(c, largest)] = at;
    }
    return MINEBASE_OK;
}

void bench_touch_flat_array(const bench_sources *sources)
{
    enum { LINE_BYTES = 64, LARGEST_CACHE_BYTES = 128 << 20 };
    const volatile char *const bytes = (const volatile char *)sources->flat;
    for (size_t at = 0; at < MB_MIN(flat_bytes(sources), LARGEST_CACHE_BYTES); at += LINE_BYTES)
        (void)bytes[at];
}

static minebase_status time_generation(bench_results *results, const char *path, mb_error *error)
{
    const mb_generation request = {.path = path, .largest = results->largest, .threads = 1};
    double seconds[GENERATIONS];
    for (int i = 0; i < GENERATIONS; i++) {
        mb_generated generated;
        const double start = mb_now();
        MB_TRY(mb_generate(&request, &generated, error));
        seconds[i] = mb_now() - start;
        unlink(path);
    }

    results->generate_seconds = bench_quartiles(seconds, GENERATIONS).median;
    return MINEBASE_OK;
}

/* Times generation and opens the baseline, if the plan needs them. Both files are unlinked again,
 * and the baseline stays usable while it is open. */
static minebase_status create_files(const char *folder, bench_sources *sources,
                                    bench_results *results, mb_error *error)
{
    const unsigned paths = results->plan.paths;

    mb_path file;
    MB_TRY(mb_path_join(&file, folder, "/bench.db", error));
    minebase_status status = MINEBASE_OK;
    if (bench_set_has(paths, PATH_TABLE) && paths & SOLVER_PATHS &&
        mb_case_count(results->largest) <= BENCH_MAX_REBUILT_CASES)
        status = time_generation(results, file.text, error);
    if (status == MINEBASE_OK && bench_set_has(paths, PATH_ROW_PER_CASE)) {
        status = mb_database_open(&sources->baseline, file.text,
                                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, error);
        if (status == MINEBASE_OK)
            status = mb_database_run(&sources->baseline,
                                     "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF", error);
    }
    unlink(file.text);
    if (mb_path_join(&file, folder, "/bench.db" MB_PARTIAL, &(mb_error){{0}}) == MINEBASE_OK)
        unlink(file.text); /* a generation that failed keeps this to resume from */
    return status;
}

const char *bench_temporary_folder(void)
{
    const char *const chosen = getenv("TMPDIR");
    return chosen && chosen[0] != '\0' ? chosen : "/tmp";
}

static minebase_status use_temporary_folder(bench_sources *sources, bench_results *results,
                                            mb_error *error)
{
    const char *const parent = bench_temporary_folder();
    mb_path folder;
    MB_TRY(mb_path_join(&folder, parent, "/minebase-XXXXXX", error));

    const sigset_t before = temporary_block_signals();
    minebase_status status = MINEBASE_OK;
    if (mkdtemp(folder.text)) {
        status = create_files(folder.text, sources, results, error);
        rmdir(folder.text);
    } else {
        status = MB_FAIL_ERRNO(error, "cannot make a temporary folder in %s", parent);
    }
    temporary_unblock_signals(&before);
    return status;
}

minebase_status bench_sources_open(bench_sources *sources, bench_results *results, mb_error *error)
{
    bench_plan *const plan = &results->plan;
    sources->path = plan->table;
    MB_TRY(load_table(sources, results, error));
    if (plan->queries) {
        MB_TRY(bench_read_queries(plan->queries, mb_table_file(sources->table), plan->count,
                                  &sources->file_queries, error));
        plan->count = sources->file_queries.size / sizeof(bench_query);
    }
    results->skipped_copying_paths =
        !plan->has_chosen_paths && mb_case_count(results->largest) > BENCH_MAX_REBUILT_CASES;
    if (results->skipped_copying_paths)
        plan->paths &= ~(unsigned)COPYING_PATHS;

    if (bench_set_has(plan->paths, PATH_SQL_VIEW))
        MB_TRY(open_view(sources, error));
    if (bench_set_has(plan->paths, PATH_FLAT_ARRAY))
        MB_TRY(fill_flat_array(sources, error));
    MB_TRY(use_temporary_folder(sources, results, error));
    return bench_set_has(plan->paths, PATH_ROW_PER_CASE) ? fill_baseline(sources, error)
                                                         : MINEBASE_OK;
}

bench_query *bench_new_queries(const bench_sources *sources, bench_workload workload, uint64_t seed,
                               size_t count, size_t capacity)
{
    bench_query *const queries = calloc(capacity, sizeof *queries);
    if (queries && workload == WORKLOAD_FILE)
        memcpy(queries, sources->file_queries.data, count * sizeof *queries);
    else if (queries)
        bench_make_queries(workload, sources->largest, seed, queries, count);
    return queries;
}

void bench_sources_close(bench_sources *sources)
{
    minebase_close(sources->table);
    mb_database_close(&sources->view);
    mb_database_close(&sources->baseline);
    mb_pages_unmap(sources->flat, flat_bytes(sources));
    free(sources->flat_starts);
    mb_buffer_free(&sources->file_queries);
}
