/* A folder that appears whole or not at all. It is filled under a temporary name, which is removed
 * at a failure or an interrupt. */
#ifndef MB_FOLDER_DRAFT_H
#define MB_FOLDER_DRAFT_H

#include "os/files.h"

typedef struct {
    mb_path target;
    bool exists;  /* the target is an empty folder, and the draft lies within it */
    mb_path root; /* of the draft, with a final slash */
} folder_draft;

/* Refuses a target that holds anything. After a failure there is nothing to close. */
minebase_status draft_open(folder_draft *draft, const char *target, mb_error *error);

/* Gives the path at which to write the file that has this name within the folder. */
minebase_status draft_add(const folder_draft *draft, const char *name, mb_path *path,
                          mb_error *error);

/* Publishes the draft if the status so far is good, and returns the final status. */
minebase_status draft_close(const folder_draft *draft, minebase_status status, mb_error *error);

#endif
