/* Reads gzip from a file or pipe: any number of members, one after another. Unlike zlib's gzread,
 * it returns the bytes that it has instead of blocking for more. */
#ifndef MB_IO_GUNZIP_H
#define MB_IO_GUNZIP_H

#include "base/error.h"
#include "base/text.h"

#define GZIP_MAGIC "\x1F\x8B"

typedef struct gunzip gunzip;

/* `start` is what has been read from the descriptor already. NULL if out of memory. */
gunzip *gunzip_open(int fd, span start);

/* NULL is ignored. */
void gunzip_close(gunzip *reader);

/* As read(): it sets *count from 1 to `size`, or to 0 at the end. A stream that is cut off or
 * damaged is MINEBASE_INVALID_INPUT. The message does not name the file. */
minebase_status gunzip_read(gunzip *reader, char *bytes, size_t size, size_t *count,
                            mb_error *error);

/* The CRC-32 of the content, once all of it has been read. */
uint32_t gunzip_crc(const gunzip *reader);

#endif
