/* The one way to fail: return a status, and leave the message for the user in an mb_error. */
#ifndef MB_BASE_ERROR_H
#define MB_BASE_ERROR_H

#include <errno.h>

#include "base/compiler.h"
#include "base/printable.h"
#include "minebase.h"

typedef struct {
    char message[MB_PRINTABLE_BYTES]; /* one line, safe for a terminal whatever it quotes */
} mb_error;

/* Each sets the message and yields a status, as in `return MB_FAIL(error, status, "...")`. */
#define MB_FAIL(error, status, ...) (mb_error_set(error, __VA_ARGS__), (minebase_status)(status))
#define MB_FAIL_ERRNO(error, ...) (mb_error_set_errno(error, __VA_ARGS__), mb_errno_status())
#define MB_FAIL_MEMORY(error) MB_FAIL(error, MINEBASE_NO_MEMORY, "out of memory")

/* Returns the status of a call that fails. Only for functions that hold nothing to release. */
#define MB_TRY(call)                           \
    do {                                       \
        const minebase_status tried_ = (call); \
        if (tried_ != MINEBASE_OK)             \
            return tried_;                     \
    } while (0)

/* The arguments may include error->message, so a caller can add context to it. */
void mb_error_set(mb_error *error, const char *format, ...) MB_PRINTF(2, 3);

/* Appends the description of errno, and leaves errno as it was. */
void mb_error_set_errno(mb_error *error, const char *format, ...) MB_PRINTF(2, 3);

/* Ends a public call: copies the message of a failure, or else an empty one. Returns `status`. */
minebase_status mb_copy_message(minebase_status status, const mb_error *error, char *message,
                                size_t size);

static inline minebase_status mb_errno_status(void)
{
    switch (errno) {
    case EACCES:
    case EPERM:
    case EROFS:
        return MINEBASE_NO_PERMISSION;
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return MINEBASE_NO_SPACE;
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG:
        return MINEBASE_INVALID_INPUT;
    case ENOMEM:
        return MINEBASE_NO_MEMORY;
    default:
        return MINEBASE_IO_ERROR;
    }
}

#endif
