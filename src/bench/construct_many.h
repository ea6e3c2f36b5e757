/* The solver in the form of minebase_lookup_many, so that the table's vector instructions meet a
 * rival that has them too. */
#ifndef MB_BENCH_CONSTRUCT_MANY_H
#define MB_BENCH_CONSTRUCT_MANY_H

#include "game/case.h"

/* Fails only with MINEBASE_INVALID_CASE. */
minebase_status bench_construct_many(const mb_case *cases, size_t count, minebase_answer *answers);

#endif
