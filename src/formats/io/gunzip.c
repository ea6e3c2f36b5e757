/* zlib checks each member's header, length and checksum. */
#include "io/gunzip.h"

#include <stdlib.h>
#include <zlib.h>

#include "io/descriptor.h"

enum { READ_BYTES = 1 << 16, GZIP_ONLY = 16 };

struct gunzip {
    int fd;
    z_stream z;
    bool is_between_members;
    uLong crc; /* of the members that have ended */
    char compressed[];
};

gunzip *gunzip_open(int fd, span start)
{
    gunzip *const reader = calloc(1, sizeof *reader + MB_MAX(start.length, READ_BYTES));
    if (!reader || inflateInit2(&reader->z, MAX_WBITS + GZIP_ONLY) != Z_OK) {
        free(reader);
        return NULL;
    }
    reader->fd = fd;
    reader->z.next_in = memcpy(reader->compressed, start.text, start.length);
    reader->z.avail_in = (uInt)start.length;
    return reader;
}

void gunzip_close(gunzip *reader)
{
    if (reader)
        inflateEnd(&reader->z);
    free(reader);
}

static minebase_status inflate_some(gunzip *reader, mb_error *error)
{
    z_stream *const z = &reader->z;
    if (z->avail_in > 0)
        reader->is_between_members = false;
    const int result = inflate(z, Z_NO_FLUSH);
    if (result == Z_STREAM_END) {
        reader->crc = crc32_combine(reader->crc, z->adler, (z_off_t)z->total_out);
        reader->is_between_members = true;
        inflateReset(z);
    }
    if (result == Z_MEM_ERROR)
        return MB_FAIL_MEMORY(error);
    if (result == Z_DATA_ERROR)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "its gzip is damaged: %s", z->msg);
    return MINEBASE_OK;
}

minebase_status gunzip_read(gunzip *reader, char *bytes, size_t size, size_t *count,
                            mb_error *error)
{
    z_stream *const z = &reader->z;
    z->next_out = (Bytef *)bytes;
    z->avail_out = (uInt)size;
    for (;;) {
        MB_TRY(inflate_some(reader, error));
        *count = size - z->avail_out;
        if (*count > 0)
            return MINEBASE_OK;
        if (z->avail_in > 0)
            continue;
        const ssize_t read = descriptor_read(reader->fd, reader->compressed, READ_BYTES);
        if (read < 0)
            return MB_FAIL_ERRNO(error, "reading failed");
        if (read == 0)
            return reader->is_between_members
                       ? MINEBASE_OK
                       : MB_FAIL(error, MINEBASE_INVALID_INPUT, "its gzip is cut off");
        z->next_in = (Bytef *)reader->compressed;
        z->avail_in = (uInt)read;
    }
}

uint32_t gunzip_crc(const gunzip *reader)
{
    return (uint32_t)reader->crc;
}
