/* The text is split into pieces of one size, which threads deflate a batch at a time. Each piece
 * has the text before it as its dictionary and ends on a byte boundary, so they form one stream. */
#define ZLIB_CONST
#include "io/gzip.h"

#include <zlib.h>

#include "os/pages.h"
#include "os/parallel.h"

enum {
    WINDOW_BYTES = 1 << MAX_WBITS,
    PIECE_BYTES = 1 << 17,
    MAX_PIECES = GZIP_MAX_BYTES / 2 / PIECE_BYTES, /* a batch takes half the memory */
    THREAD_BYTES = MB_THREAD_BYTES + (1 << 18),
};

typedef struct {
    span window;
    span text;
    mb_buffer deflated;
    uLong crc;
} piece;

/* Boards have few symbols, which makes zlib's hash chains long. A quarter of level 6's search takes
 * down to half its time, for at most an eighth more bytes. */
static bool start_deflating(z_stream *z)
{
    enum { LEVEL = 6, MEMORY_LEVEL = 8, GOOD = 8, LAZY = 32, NICE = 258, CHAIN = 32 };
    return deflateInit2(z, LEVEL, Z_DEFLATED, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY) ==
               Z_OK &&
           deflateTune(z, GOOD, LAZY, NICE, CHAIN) == Z_OK;
}

static void deflate_piece(void *pieces, size_t number)
{
    piece *const p = (piece *)pieces + number;
    z_stream z = {.next_in = (const Bytef *)p->text.text, .avail_in = (uInt)p->text.length};
    p->crc = crc32(0, z.next_in, z.avail_in);
    p->deflated.failed = !start_deflating(&z);
    deflateSetDictionary(&z, (const Bytef *)p->window.text, (uInt)p->window.length);
    while (!p->deflated.failed && z.avail_out == 0) {
        Bytef bytes[1 << 14];
        z.next_out = bytes;
        z.avail_out = sizeof bytes;
        deflate(&z, Z_SYNC_FLUSH);
        mb_buffer_add(&p->deflated, bytes, sizeof bytes - z.avail_out);
    }
    deflateEnd(&z);
}

static minebase_status deflate_batch(gzip_writer *writer, mb_buffer *out, mb_error *error)
{
    /* RFC 1952: the magic, the method, no flags, no time, no hint, and an unknown system. */
    static const uint8_t header[] = {0x1F, 0x8B, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xFF};
    if (writer->size == 0)
        mb_buffer_add(out, header, sizeof header);

    piece pieces[MAX_PIECES];
    size_t count = 0;
    for (size_t at = writer->window_size; at < writer->text_size; at += PIECE_BYTES) {
        const size_t window = MB_MIN(at, WINDOW_BYTES);
        const span text = {writer->text + at, MB_MIN(writer->text_size - at, PIECE_BYTES)};
        pieces[count++] = (piece){.window = {text.text - window, window}, .text = text};
    }
    const int threads = MB_MIN(writer->threads, (int)(writer->memory / 2 / THREAD_BYTES));
    mb_parallel_run(deflate_piece, pieces, count, threads);
    for (piece *p = pieces; p < pieces + count; p++) {
        out->failed |= p->deflated.failed;
        if (!out->failed)
            mb_buffer_add(out, p->deflated.data, p->deflated.size);
        mb_buffer_free(&p->deflated);
        writer->crc = (uint32_t)crc32_combine(writer->crc, p->crc, (z_off_t)p->text.length);
        writer->size += p->text.length;
    }
    return out->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

static size_t batch_bytes(const gzip_writer *writer)
{
    return MB_MAX(writer->memory / 2 / PIECE_BYTES, 1) * PIECE_BYTES;
}

/* The text is mapped: if each of many files took it from malloc, the heap would fragment. */
minebase_status gzip_add(gzip_writer *writer, span bytes, mb_buffer *out, mb_error *error)
{
    while (bytes.length > 0) {
        if (!writer->text)
            writer->text = mb_pages_map(WINDOW_BYTES + batch_bytes(writer));
        if (!writer->text)
            return MB_FAIL_MEMORY(error);
        const size_t end = writer->window_size + batch_bytes(writer);
        const size_t taken = MB_MIN(bytes.length, end - writer->text_size);
        memcpy(writer->text + writer->text_size, bytes.text, taken);
        writer->text_size += taken;
        bytes = span_from(bytes, taken);
        if (writer->text_size == end) {
            MB_TRY(deflate_batch(writer, out, error));
            memcpy(writer->text, writer->text + end - WINDOW_BYTES, WINDOW_BYTES);
            writer->text_size = writer->window_size = WINDOW_BYTES;
        }
    }
    return MINEBASE_OK;
}

minebase_status gzip_finish(gzip_writer *writer, mb_buffer *out, mb_error *error)
{
    static const uint8_t empty_last_block[] = {0x03, 0x00};
    MB_TRY(deflate_batch(writer, out, error));
    const uint32_t trailer[] = {MB_LITTLE_ENDIAN_32(writer->crc),
                                MB_LITTLE_ENDIAN_32((uint32_t)writer->size)};
    mb_buffer_add(out, empty_last_block, sizeof empty_last_block);
    mb_buffer_add(out, trailer, sizeof trailer);
    return out->failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}

void gzip_free(gzip_writer *writer)
{
    mb_pages_unmap(writer->text, WINDOW_BYTES + batch_bytes(writer));
    writer->text = NULL;
}
