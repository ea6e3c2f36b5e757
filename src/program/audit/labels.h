/* Recomputes the labels of one record, by playing, proving and counting. It never reruns the random
 * sampler. */
#ifndef MB_AUDIT_LABELS_H
#define MB_AUDIT_LABELS_H

#include "attempt/score.h"
#include "queries/query_reader.h"

typedef enum {
    RECORDS_OF_ANY_KIND,
    RECORDS_OF_TABLE,
    RECORDS_OF_SAMPLES,
    RECORDS_OF_PUZZLES
} record_kind;

/* What a manifest says of a file's records. */
typedef struct {
    record_kind kind;
    bool has_levels;
    minebase_split split; /* or MINEBASE_SPLIT_ALL */
    bool splits_by_layout;
} record_rules;

/* For one thread. A zeroed one is ready. */
typedef struct {
    minebase_scorer scorer;
    mb_board witness;
    mb_buffer expected;
} label_checker;

void label_checker_free(label_checker *checker);

/* Whether the reader's last row has any label. */
bool labels_are_present(const query_reader *row);

/* Checks the labels of the reader's last row. The first wrong one is MINEBASE_DAMAGED, with a
 * message that starts with its field. Any other failure means that the check could not be made. */
minebase_status labels_check(label_checker *checker, query_reader *row, const record_rules *rules,
                             mb_error *error);

#endif
