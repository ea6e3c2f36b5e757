/* Writes one gzip member on many threads. Its bytes do not depend on their number. */
#ifndef MB_IO_GZIP_H
#define MB_IO_GZIP_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"

#define GZIP_EXTENSION ".gz"

enum { GZIP_MAX_BYTES = 20 << 20 };

static inline bool gzip_is_named(const char *path)
{
    const size_t length = strlen(path);
    return length >= strlen(GZIP_EXTENSION) &&
           span_is_word(span_of(path + length - strlen(GZIP_EXTENSION)), GZIP_EXTENSION);
}

/* A zeroed one is ready, once the caller has set the first two. */
typedef struct {
    int threads;
    size_t memory; /* at most GZIP_MAX_BYTES */

    char *text; /* the window of text already compressed, and then the pending text */
    size_t text_size;
    size_t window_size;
    uint64_t size; /* of all that has been compressed */
    uint32_t crc;  /* of the same */
} gzip_writer;

/* Takes the next bytes, and appends to `out` whatever is compressed by then. */
minebase_status gzip_add(gzip_writer *writer, span bytes, mb_buffer *out, mb_error *error);

/* Appends the rest of the member. */
minebase_status gzip_finish(gzip_writer *writer, mb_buffer *out, mb_error *error);

void gzip_free(gzip_writer *writer);

#endif
