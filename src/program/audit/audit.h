/* Audits a dataset: a folder, or one file of records. It needs no table. */
#ifndef MB_AUDIT_AUDIT_H
#define MB_AUDIT_AUDIT_H

#include "audit/labels.h"
#include "folder/contents.h"
#include "table/audit.h"

enum { AUDIT_MAX_FAULTS = 10 };

/* The caller sets the first two, and zeroes the rest. */
typedef struct {
    minebase_effort effort; /* its progress counts bytes, and must not cancel */
    mb_audit_listener listener;

    uint64_t faults;
    uint64_t records;
    uint64_t files;
    uint64_t bytes_done; /* on disk, so before gunzip */
    uint64_t bytes;
    label_checker *checkers; /* one for each thread that reads ahead */
} dataset_audit;

/* MINEBASE_DAMAGED if the listener was told of any fault. It stops at AUDIT_MAX_FAULTS. "-" is
 * standard input. */
minebase_status audit_dataset(dataset_audit *audit, const char *path, mb_error *error);

/* The rest is internal to audit/. These calls report a fault and carry on, so they fail with
 * MINEBASE_DAMAGED only when the faults reach AUDIT_MAX_FAULTS. */

/* If the status is MINEBASE_DAMAGED, reports that fault to the listener. Any other is returned. */
static inline minebase_status audit_report(dataset_audit *audit, minebase_status status,
                                           const mb_error *error)
{
    if (status != MINEBASE_DAMAGED)
        return status;
    audit->listener.fault(audit->listener.context, error->message);
    return ++audit->faults < AUDIT_MAX_FAULTS ? MINEBASE_OK : MINEBASE_DAMAGED;
}

#define AUDIT_FAULT(audit, error, ...) \
    audit_report(audit, MB_FAIL(error, MINEBASE_DAMAGED, __VA_ARGS__), error)

/* What was found in a file. The rest is meaningful only if it could be read to its end. */
typedef struct {
    bool reached_end;
    uint64_t records;
    bool is_gzip;
    uint32_t crc32;
} file_summary;

minebase_status audit_records(dataset_audit *audit, const char *path, const record_rules *rules,
                              file_summary *summary, mb_error *error);

/* A zeroed one is empty. The caller frees its files. */
typedef struct {
    record_rules rules; /* all but the split */
    data_file *files;
    size_t count;
    uint32_t files_of[FOLDER_SPLITS];
} manifest;

/* It reports nothing itself: a fault is MINEBASE_DAMAGED, and a format that is too new is
 * MINEBASE_INVALID_INPUT. */
minebase_status manifest_read(manifest *m, const char *path, mb_error *error);

#endif
