/* Reading, decoding and finding line ends. */
#include "io/input.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/descriptor.h"

/* Room for the longest line, one more read even if decoding doubles its size, and a NUL. */
enum { READ_BYTES = 1 << 16, BUFFER_BYTES = INPUT_MAX_LINE + 2 * READ_BYTES + 1 };

static bool is_standard_output(int fd)
{
    struct stat in;
    struct stat out;
    return fstat(fd, &in) == 0 && S_ISREG(in.st_mode) && fstat(STDOUT_FILENO, &out) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

minebase_status input_open(input *in, const char *path, mb_error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    *in = (input){.name = input_name(path), .line_end = span_of("\n")};
    in->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (in->fd < 0)
        return MB_FAIL_ERRNO(error, "cannot read %s", path);
    if (is_standard_output(in->fd))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s is the input and the output; write to another file", in->name);
    descriptor_widen_pipe(in->fd);
    in->data = malloc(BUFFER_BYTES);
    if (!in->data)
        return MB_FAIL_MEMORY(error);
    in->data[0] = '\0';
    return MINEBASE_OK;
}

void input_close(input *in)
{
    if (in->fd > STDIN_FILENO)
        close(in->fd);
    if (in->encoding)
        iconv_close(in->decoder);
    gunzip_close(in->gzip);
    free(in->data);
}

static void add_read(input *in, size_t count)
{
    in->has_nul |= memchr(in->data + in->end, '\0', count) != NULL;
    in->end += count;
    in->data[in->end] = '\0';
}

/* `bytes` has room for the last read's leftover, and then `count` new bytes. It converts both. An
 * incomplete character is the next leftover, and an invalid one ends the decoding. */
static void decode(input *in, char *bytes, size_t count)
{
    char *out = in->data + in->end;
    size_t room = BUFFER_BYTES - 1 - in->end;
    memcpy(bytes, in->undecoded, in->undecoded_size);
    count += in->undecoded_size;
    const bool is_converted = iconv(in->decoder, &bytes, &count, &out, &room) != (size_t)-1;
    in->is_invalid = !is_converted && errno != EINVAL;
    in->undecoded_size = MB_MIN(count, sizeof in->undecoded);
    memcpy(in->undecoded, bytes, in->undecoded_size);
    add_read(in, (size_t)(out - in->data) - in->end);
}

static minebase_status read_bytes(input *in, char *to, size_t room, size_t *count, mb_error *error)
{
    if (in->gzip) {
        const minebase_status status = gunzip_read(in->gzip, to, room, count, error);
        if (status != MINEBASE_OK)
            mb_error_set(error, "%s: %s", in->name, error->message);
        return status;
    }
    const ssize_t result = descriptor_read(in->fd, to, room);
    *count = (size_t)result;
    return result < 0 ? MB_FAIL_ERRNO(error, "cannot read %s", in->name) : MINEBASE_OK;
}

minebase_status input_fill(input *in, mb_error *error)
{
    if (in->is_invalid)
        return INPUT_FAIL(in, in->line + 1, error, "the UTF-16 text has half a surrogate pair");
    if (in->before_read)
        MB_TRY(in->before_read(in->context, error));
    if (in->start > 0)
        memmove(in->data, in->data + in->start, in->end - in->start);
    in->end -= in->start;
    in->start = 0;

    char raw[sizeof in->undecoded + READ_BYTES];
    char *const to = in->encoding ? raw + in->undecoded_size : in->data + in->end;
    const bool is_plain = in->line > 0 && !in->encoding; /* the first line settles the encoding */
    const size_t room = in->uses_large_reads && is_plain ? BUFFER_BYTES - 1 - in->end : READ_BYTES;
    size_t count = 0;
    MB_TRY(read_bytes(in, to, room, &count, error));
    if (in->encoding)
        decode(in, raw, count);
    else
        add_read(in, count);
    in->bytes_read += count;
    in->ended = count == 0;
    if (in->ended && in->undecoded_size > 0)
        return INPUT_FAIL(in, in->line + 1, error, "the UTF-16 text is cut off within a character");
    return MINEBASE_OK;
}

void input_shorten_line(input *in)
{
    char *const data = in->data;
    const size_t end = in->end;
    size_t to = in->start;
    bool after_blank = false;
    for (size_t at = to; at < end; at++) { /* branchless, so no input is slow */
        const bool blank = (data[at] == ' ') | (data[at] == '\t');
        data[to] = data[at];
        to += !(blank & after_blank);
        after_blank = blank;
    }
    data[to] = '\0';
    in->end = to;
    in->searched = 0;

    const size_t cut = in->start + INPUT_MAX_LINE / 2;
    const span head = {in->data + in->start, INPUT_MAX_LINE / 2};
    if (in->end > cut && !memchr(head.text, '\n', head.length) &&
        !memchr(head.text, '\r', head.length)) {
        in->data[cut] = '\n';
        in->is_cut = true;
    }
}

static minebase_status read_first_bytes(input *in, mb_error *error)
{
    while (in->end < strlen(UTF8_BYTE_ORDER_MARK) && !in->ended)
        MB_TRY(input_fill(in, error));
    return MINEBASE_OK;
}

minebase_status input_unzip(input *in, mb_error *error)
{
    MB_TRY(read_first_bytes(in, error));
    if (strncmp(in->data, GZIP_MAGIC, strlen(GZIP_MAGIC)) != 0)
        return MINEBASE_OK;
    in->gzip = gunzip_open(in->fd, input_unread(in));
    if (!in->gzip)
        return MB_FAIL_MEMORY(error);
    in->bytes_read = in->end = 0;
    in->has_nul = in->ended = false;
    return read_first_bytes(in, error);
}

minebase_status input_detect_encoding(input *in, const char **encoding, mb_error *error)
{
    MB_TRY(read_first_bytes(in, error));
    *encoding = NULL;
    if (in->end < 2)
        return MINEBASE_OK;
    const uint8_t first = (uint8_t)in->data[0];
    const uint8_t second = (uint8_t)in->data[1];
    if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0))
        *encoding = "UTF-16LE";
    else if ((first == 0xFE && second == 0xFF) || (first == 0 && second != 0))
        *encoding = "UTF-16BE";
    return MINEBASE_OK;
}

minebase_status input_decode(input *in, const char *encoding, mb_error *error)
{
    in->decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)in->decoder == -1)
        return MB_FAIL_ERRNO(error, "the system cannot convert %s to UTF-8", encoding);
    char raw[READ_BYTES + sizeof UTF8_BYTE_ORDER_MARK];
    const size_t count = in->end;
    memcpy(raw, in->data, count);
    in->encoding = encoding;
    in->end = 0;
    in->has_nul = false;
    decode(in, raw, count);
    return MINEBASE_OK;
}
