/* Where results go: standard output, a device or pipe, or a regular file that is replaced whole or
 * not at all. */
#ifndef MB_IO_OUTPUT_H
#define MB_IO_OUTPUT_H

#include <iconv.h>

#include "base/buffer.h"
#include "io/gzip.h"
#include "io/pipe_feed.h"
#include "os/files.h"

typedef struct {
    mb_buffer pending; /* append here, then call output_flush or output_flush_if_full */
    const char *name;  /* for messages */
    int fd;
    pipe_feed feed;
    mb_path target;
    mb_path temporary; /* empty unless a regular file is being replaced */

    bool is_encoded;
    iconv_t encoder;
    mb_buffer encoded;

    bool is_compressed;
    gzip_writer gzip; /* the caller may change its threads */
    mb_buffer compressed;
} output;

/* NULL and "-" are standard output, and a name that ends in .gz gets gzip. `path` must outlive the
 * output. After a failure there is nothing to close. */
minebase_status output_open(output *out, const char *path, mb_error *error);

/* Takes the status of the work so far, and returns the final one. After a failure, pending bytes
 * still go to a pipe or device, but a regular file keeps its old contents. */
minebase_status output_close(output *out, minebase_status status, mb_error *error);

/* From here on, what is flushed must be whole characters of UTF-8, and is converted to UTF-16. */
minebase_status output_encode(output *out, const char *encoding, mb_error *error);

minebase_status output_flush(output *out, mb_error *error);

static inline minebase_status output_flush_if_full(output *out, mb_error *error)
{
    enum { FLUSH_BYTES = 1 << 17 };
    return out->pending.size < FLUSH_BYTES ? MINEBASE_OK : output_flush(out, error);
}

/* Writes what is pending, then these bytes without copying them. */
minebase_status output_write(output *out, const mb_buffer *bytes, mb_error *error);

/* Writes a whole text to standard output, and frees it. */
minebase_status output_print(mb_buffer *text, mb_error *error);

/* Takes the memory for gzip or for the pipe feed out of a budget, and returns the rest. A budget
 * that is too small disables the feed. */
uint64_t output_reserve_memory(output *out, uint64_t memory);

bool output_is_terminal(const output *out);

/* Whether it is a terminal, or a pipe or socket on standard output, which may lead to one. */
bool output_may_be_shown(const output *out);

/* Whether this is a terminal whose user has not asked for no colour. */
bool output_wants_colour(const output *out);

#endif
