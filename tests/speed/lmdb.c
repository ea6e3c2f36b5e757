/* A program for `make bench` alone, so that minebase need not link LMDB. It copies a table into
 * LMDB with one integer key per case, times both on the same uniform queries, and prints the pairs.
 */
#include <lmdb.h>
#include <stdio.h>
#include <stdlib.h>

#include "answer/answer.h"
#include "bench/paths.h"
#include "print_pairs.h"

enum { QUERIES = 1000 * 1000, MAP_BYTES = 1 << 30 };

typedef struct {
    minebase *table;
    mb_shape largest;
    MDB_txn *reading; /* one transaction throughout */
    MDB_dbi cases;
    bench_query queries[QUERIES];
} stores;

static void require(bool holds, const char *otherwise)
{
    if (holds)
        return;
    fprintf(stderr, "bench-lmdb: %s\n", otherwise);
    exit(EXIT_FAILURE);
}

static void check_lmdb(int code)
{
    if (code != MDB_SUCCESS)
        require(false, mdb_strerror(code));
}

MB_INLINE void from_table(const stores *s, mb_case c, minebase_answer *answer)
{
    const minebase_status status = minebase_lookup(s->table, c.rows, c.cols, c.mines, answer);
    if (status != MINEBASE_OK)
        require(false, minebase_strerror(status));
}

MB_INLINE void from_lmdb(const stores *s, mb_case c, minebase_answer *answer)
{
    unsigned number = (unsigned)bench_key(c, s->largest);
    MDB_val key = {sizeof number, &number};
    MDB_val value;
    check_lmdb(mdb_get(s->reading, s->cases, &key, &value));
    mb_answer_set(answer, c, value.mv_data);
}

/* Appending in order fills every page. */
static void copy_table(stores *s, MDB_env *lmdb)
{
    MDB_txn *writing = NULL;
    check_lmdb(mdb_txn_begin(lmdb, NULL, 0, &writing));
    check_lmdb(mdb_dbi_open(writing, NULL, MDB_INTEGERKEY, &s->cases));
    mb_case c = {1, 1, 0};
    for (uint64_t left = mb_case_count(s->largest); left > 0; left--) {
        minebase_answer answer;
        from_table(s, c, &answer);
        unsigned number = (unsigned)bench_key(c, s->largest);
        MDB_val key = {sizeof number, &number};
        MDB_val value = {sizeof answer.entry, answer.entry};
        check_lmdb(mdb_put(writing, s->cases, &key, &value, MDB_APPEND));
        c = bench_next_case(c, s->largest);
    }
    check_lmdb(mdb_txn_commit(writing));
}

MB_INLINE uint64_t sum_of(void (*look_up)(const stores *, mb_case, minebase_answer *),
                          const stores *s, size_t first, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = first; i < first + count; i++) {
        minebase_answer answer;
        look_up(s, bench_case_of(s->queries[i]), &answer);
        sum += bench_fold_entry(&answer);
    }
    return sum;
}

static minebase_status run_side(void *s, bench_piece piece, uint64_t *sum)
{
    *sum += piece.side == SIDE_OURS ? sum_of(from_table, s, piece.first, piece.count)
                                    : sum_of(from_lmdb, s, piece.first, piece.count);
    return MINEBASE_OK;
}

int main(int argc, char **argv)
{
    require(argc == 3, "give a table, and a name for a new LMDB file");
    static stores s;
    const minebase_status status = minebase_open(argv[1], &s.table);
    require(status == MINEBASE_OK, minebase_strerror(status));
    s.largest = (mb_shape){minebase_max_rows(s.table), minebase_max_cols(s.table)};

    MDB_env *lmdb = NULL;
    check_lmdb(mdb_env_create(&lmdb));
    check_lmdb(mdb_env_set_mapsize(lmdb, MAP_BYTES));
    check_lmdb(mdb_env_open(lmdb, argv[2], MDB_NOSUBDIR | MDB_NOSYNC | MDB_NOLOCK, 0600));
    copy_table(&s, lmdb);
    check_lmdb(mdb_txn_begin(lmdb, NULL, MDB_RDONLY, &s.reading));
    bench_make_queries(WORKLOAD_UNIFORM, s.largest, 1, s.queries, QUERIES);
    bench_pairs pairs = {
        .answer = run_side, .context = &s, .queries = QUERIES, .max_piece = QUERIES};
    require(print_pairs(&pairs) == MINEBASE_OK, "the table and LMDB gave different answers");
    mdb_txn_abort(s.reading);
    mdb_env_close(lmdb);
    minebase_close(s.table);
    return EXIT_SUCCESS;
}
