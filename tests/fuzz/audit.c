/* A dataset that is audited: the same bytes as a manifest, and as a file of records. */
#include "audit/audit.h"

#include "fuzz/fuzz.h"

static bool ignore_progress(MB_UNUSED void *context, MB_UNUSED uint64_t done,
                            MB_UNUSED uint64_t total)
{
    return true;
}

static void check_fault(void *path, const char *message)
{
    REQUIRE(strncmp(message, path, strlen(path)) == 0);
    require_printable(message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    memory_file file = memory_file_of(data, size);
    mb_error error;
    manifest m = {0};
    minebase_status status = manifest_read(&m, file.path, &error);
    REQUIRE(status != MINEBASE_OK || m.count >= FOLDER_SPLITS);
    if (status != MINEBASE_OK)
        check_fault(file.path, error.message);
    free(m.files);

    dataset_audit audit = {.effort = {.threads = 1, .progress = ignore_progress},
                           .listener = {check_fault, file.path}};
    status = audit_dataset(&audit, file.path, &error);
    REQUIRE(audit.faults > 0 || status != MINEBASE_DAMAGED);
    REQUIRE(status != MINEBASE_OK || (audit.faults == 0 && audit.records > 0));
    close(file.fd);
    return 0;
}
