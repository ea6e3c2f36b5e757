/* Reads a folder's manifest, which is untrusted. Its paths are compared with those that a folder
 * must have, and never opened. Its arguments only tell what kind of records to expect. */
#ifndef MB_AUDIT_MANIFEST_READER_H
#define MB_AUDIT_MANIFEST_READER_H

#include "audit/labels.h"
#include "folder/contents.h"

/* A zeroed one is empty. The caller frees its files. */
typedef struct {
    record_rules rules; /* all but the split */
    data_file *files;
    size_t count;
    uint32_t files_of[FOLDER_SPLITS];
} manifest;

/* A fault is MINEBASE_DAMAGED. A format that is too new is no fault, but MINEBASE_INVALID_INPUT. */
minebase_status manifest_read(manifest *m, const char *path, mb_error *error);

#endif
