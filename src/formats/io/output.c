/* Opening, writing and closing an output. Every failed write is an error. */
#include "io/output.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "io/descriptor.h"
#include "io/temporary.h"
#include "os/access.h"

static minebase_status write_failure(const output *out, mb_error *error)
{
    return MB_FAIL_ERRNO(error, "cannot write %s", out->name);
}

static minebase_status open_temporary(output *out, const char *path, mb_error *error)
{
    MB_TRY(mb_path_resolve(&out->target, path, error));
    if (access(path, W_OK) != 0 && errno != ENOENT)
        return write_failure(out, error); /* a rename would replace a read-only file */
    MB_TRY(mb_path_join(&out->temporary, out->target.text, ".tmp-XXXXXX", error));
    out->fd = temporary_make_file(&out->temporary);
    if (out->fd < 0)
        return write_failure(out, error);
    return MINEBASE_OK;
}

/* The temporary file is private until it is complete. It then gets the permissions of the file that
 * it replaces, or those of a new file. */
static void grant_access(const output *out)
{
    if (mb_copy_access(out->target.text, out->fd, 0))
        return;
    const mode_t mask = umask(0);
    umask(mask);
    fchmod(out->fd, 0666 & ~mask);
}

/* Names like /dev/fd/3 stand for a file that the shell has opened, so it must not be replaced. */
static bool is_descriptor_name(const char *path)
{
    span name = span_of(path);
    return span_take(&name, "/dev/fd/") || span_take(&name, "/dev/std") ||
           span_take(&name, "/proc/");
}

minebase_status output_open(output *out, const char *path, mb_error *error)
{
    *out = (output){.name = path, .is_compressed = path && gzip_is_named(path)};
    if (out->is_compressed)
        out->gzip = (gzip_writer){.threads = mb_processors(), .memory = GZIP_MAX_BYTES};
    struct stat file;
    if (!path || strcmp(path, "-") == 0 || mb_is_file_of_descriptor(path, STDOUT_FILENO)) {
        out->name = "standard output";
        out->fd = STDOUT_FILENO;
    } else if (!is_descriptor_name(path) && (stat(path, &file) != 0 || S_ISREG(file.st_mode))) {
        return open_temporary(out, path, error);
    } else {
        out->fd = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    }
    if (out->fd < 0)
        return write_failure(out, error);
    descriptor_widen_pipe(out->fd);
    return MINEBASE_OK;
}

minebase_status output_encode(output *out, const char *encoding, mb_error *error)
{
    out->encoder = iconv_open(encoding, "UTF-8");
    if ((intptr_t)out->encoder == -1)
        return MB_FAIL_ERRNO(error, "the system cannot convert UTF-8 to %s", encoding);
    out->is_encoded = true;
    return MINEBASE_OK;
}

/* UTF-16 takes at most two bytes for each of UTF-8. */
static minebase_status encode(output *out, const mb_buffer *text, mb_error *error)
{
    char *from = text->data;
    size_t left = text->size;
    size_t room = 2 * text->size;
    out->encoded.size = 0;
    char *to = mb_buffer_extend(&out->encoded, room);
    if (!to)
        return MB_FAIL_MEMORY(error);
    if (iconv(out->encoder, &from, &left, &to, &room) == (size_t)-1)
        return write_failure(out, error);
    out->encoded.size -= room;
    return MINEBASE_OK;
}

static minebase_status send_as_is(output *out, const mb_buffer *bytes, mb_error *error)
{
    const size_t sent = pipe_feed_send(&out->feed, out->fd, bytes->data, bytes->size);
    if (sent < bytes->size && !descriptor_write(out->fd, bytes->data + sent, bytes->size - sent))
        return write_failure(out, error);
    return MINEBASE_OK;
}

static minebase_status send_bytes(output *out, const mb_buffer *bytes, mb_error *error)
{
    if (bytes->failed)
        return MB_FAIL_MEMORY(error);
    if (out->is_encoded) {
        MB_TRY(encode(out, bytes, error));
        bytes = &out->encoded;
    }
    if (out->is_compressed) {
        out->compressed.size = 0;
        MB_TRY(gzip_add(&out->gzip, (span){bytes->data, bytes->size}, &out->compressed, error));
        bytes = &out->compressed;
    }
    return send_as_is(out, bytes, error);
}

static minebase_status end_gzip(output *out, mb_error *error)
{
    out->compressed.size = 0;
    MB_TRY(gzip_finish(&out->gzip, &out->compressed, error));
    return send_as_is(out, &out->compressed, error);
}

minebase_status output_flush(output *out, mb_error *error)
{
    const minebase_status status = send_bytes(out, &out->pending, error);
    out->pending.size = 0;
    return status;
}

minebase_status output_write(output *out, const mb_buffer *bytes, mb_error *error)
{
    MB_TRY(output_flush(out, error));
    return send_bytes(out, bytes, error);
}

minebase_status output_close(output *out, minebase_status status, mb_error *error)
{
    const bool replaces = out->temporary.text[0] != '\0';
    mb_error ignored;
    if (status == MINEBASE_OK)
        status = output_flush(out, error);
    else if (!replaces)
        output_flush(out, &ignored);
    if (status == MINEBASE_OK && out->is_compressed)
        status = end_gzip(out, error);
    gzip_free(&out->gzip);
    mb_buffer_free(&out->compressed);
    mb_buffer_free(&out->pending);
    mb_buffer_free(&out->encoded);
    if (out->is_encoded)
        iconv_close(out->encoder);
    pipe_feed_free(&out->feed);

    if (replaces && status == MINEBASE_OK)
        grant_access(out);
    if (replaces && status == MINEBASE_OK && fsync(out->fd) != 0)
        status = write_failure(out, error);
    if (out->fd != STDOUT_FILENO && close(out->fd) != 0 && status == MINEBASE_OK)
        status = write_failure(out, error);
    if (replaces && status == MINEBASE_OK)
        status = mb_replace_file(out->temporary.text, out->target.text, error);
    if (replaces && status != MINEBASE_OK)
        unlink(out->temporary.text);
    return status;
}

minebase_status output_print(mb_buffer *text, mb_error *error)
{
    output out;
    minebase_status status = output_open(&out, NULL, error);
    if (status == MINEBASE_OK)
        status = output_close(&out, output_write(&out, text, error), error);
    mb_buffer_free(text);
    return status;
}

uint64_t output_reserve_memory(output *out, uint64_t memory)
{
    if (out->is_compressed) {
        out->gzip.memory = (size_t)MB_MIN(memory / 2, GZIP_MAX_BYTES);
        memory -= out->gzip.memory;
    }
    out->feed.is_disabled |= out->is_compressed || memory < 2 * (uint64_t)PIPE_FEED_BYTES;
    return out->feed.is_disabled ? memory : memory - PIPE_FEED_BYTES;
}

bool output_may_be_shown(const output *out)
{
    struct stat file;
    return output_is_terminal(out) || (out->fd == STDOUT_FILENO && fstat(out->fd, &file) == 0 &&
                                       (S_ISFIFO(file.st_mode) || S_ISSOCK(file.st_mode)));
}

bool output_is_terminal(const output *out)
{
    return isatty(out->fd);
}

bool output_wants_colour(const output *out)
{
    const char *const no_colour = getenv("NO_COLOR");
    const char *const terminal = getenv("TERM");
    return output_is_terminal(out) && !(no_colour && no_colour[0] != '\0') &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}
