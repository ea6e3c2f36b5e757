/* Generating a table: minebase_generate, with a report for the program. */
#ifndef MB_GENERATE_GENERATE_H
#define MB_GENERATE_GENERATE_H

#include "generate/slicer.h"
#include "table/format.h"

typedef struct {
    const char *path;
    mb_shape largest;
    int threads; /* 0 for all processors */
    bool force;
    /* For the boards. May be NULL. The first call comes before any work, with the number of cases
     * that an earlier run stored. */
    minebase_progress *progress;
    void *context;

    int count_width; /* counts are stored up to this shorter side */
    uint64_t memory; /* 0 for the default */
    /* For counting, and for auditing a table that is already there. May be NULL. */
    minebase_progress *count_or_audit_progress;

    /* mb_generate divides `memory` into these. */
    uint64_t memory_for_boards;
    uint64_t memory_for_counts;

    /* Only tests set these: to see a faulty solver caught, to write an older format, and to have
     * commits in a small table. */
    mb_block_source *construct;
    const mb_table_format *format;
    uint64_t round_cases; /* in the first round */
} mb_generation;

/* The table that is now at the path. */
typedef struct {
    bool built; /* or else it was already there */
    const mb_table_format *format;
    uint32_t impossible;
    uint64_t bytes;
    int count_width;
} mb_generated;

static inline minebase_effort mb_counting_effort(const mb_generation *request)
{
    return (minebase_effort){request->threads, request->memory, request->count_or_audit_progress,
                             request->context};
}

/* The width of the counts of the table at the path; 0 if the file is missing, is no table, or is
 * too damaged to tell. */
minebase_status mb_stored_count_width(const char *path, int *width, mb_error *error);

minebase_status mb_generate(const mb_generation *request, mb_generated *result, mb_error *error);

#endif
