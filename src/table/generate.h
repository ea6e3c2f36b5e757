/* Generating a table: minebase_generate, with a report for the program. */
#ifndef MB_TABLE_GENERATE_H
#define MB_TABLE_GENERATE_H

#include "table/layout.h"

typedef struct {
    const char *path;
    mb_shape largest;
    int threads; /* 0 for all processors */
    bool force;
    /* May be NULL. The first call comes before any work, and counts the cases resumed from. */
    minebase_progress *progress;
    void *context;
    /* NULL for the solver. Tests put a faulty one here to see it caught. */
    void (*construct)(int rows, int cols, mb_record *records);
} mb_generation;

typedef struct {
    bool built; /* or else an intact table was already there, and the rest is not set */
    uint32_t impossible;
    uint64_t bytes;
} mb_generated;

minebase_status mb_generate(const mb_generation *request, mb_generated *result, mb_error *error);

#endif
