/* Reading, decoding and finding line ends. */
#include "io/input.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "io/descriptor.h"

/* Room for the longest line, one more read even if decoding doubles its size, and a NUL. */
enum { READ_BYTES = 1 << 16, BUFFER_BYTES = INPUT_MAX_LINE + 2 * READ_BYTES + 1 };

minebase_status input_open(input *in, const char *path, mb_error *error)
{
    const bool is_stdin = strcmp(path, "-") == 0;
    *in = (input){.name = is_stdin ? "standard input" : path};
    in->fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (in->fd < 0)
        return MB_FAIL_ERRNO(error, "cannot read %s", path);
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
    free(in->data);
}

static void put_utf8(input *in, uint32_t code)
{
    static const uint8_t lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    in->data[in->end++] = (char)(lead[more] | code >> 6 * more);
    for (int i = more - 1; i >= 0; i--)
        in->data[in->end++] = (char)(0x80 | (code >> 6 * i & 0x3F));
}

/* A surrogate pair has ten bits of the code point in each unit. */
enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 0x3FF };

static uint32_t undecoded_unit(const input *in, size_t at)
{
    const uint32_t first = in->undecoded[at];
    const uint32_t second = in->undecoded[at + 1];
    return in->encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

/* By hand, because a static program cannot load iconv's converters. */
static void decode(input *in, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        in->undecoded[in->undecoded_size++] = (uint8_t)bytes[i];
        if (in->undecoded_size % 2 != 0)
            continue;
        uint32_t code = undecoded_unit(in, in->undecoded_size - 2);
        const uint32_t kind = code - (code & SURROGATE_BITS);
        if (in->undecoded_size == 4 && kind == LOW_SURROGATE)
            code = 0x10000 +
                   ((undecoded_unit(in, 0) & SURROGATE_BITS) << 10 | (code & SURROGATE_BITS));
        else if (in->undecoded_size == 4)
            put_utf8(in, 0xFFFD); /* an unpaired high surrogate */
        else if (kind == HIGH_SURROGATE)
            continue;
        put_utf8(in, code);
        in->undecoded_size = 0;
    }
}

minebase_status input_fill(input *in, mb_error *error)
{
    if (in->before_read)
        MB_TRY(in->before_read(in->context, error));
    if (in->start > 0)
        memmove(in->data, in->data + in->start, in->end - in->start);
    in->end -= in->start;
    in->start = 0;

    char raw[READ_BYTES];
    const bool is_plain = in->encoding == ENCODING_BYTES;
    const ssize_t count = descriptor_read(in->fd, is_plain ? in->data + in->end : raw, READ_BYTES);
    if (count < 0)
        return MB_FAIL_ERRNO(error, "cannot read %s", in->name);
    if (is_plain)
        in->end += (size_t)count;
    else
        decode(in, raw, (size_t)count);
    in->data[in->end] = '\0';
    in->bytes_read += (uint64_t)count;
    in->ended = count == 0;
    if (in->ended && in->undecoded_size > 0)
        return INPUT_FAIL(in, in->line + 1, error, "the UTF-16 text is cut off within a character");
    return MINEBASE_OK;
}

void input_shorten_line(input *in)
{
    char *const data = in->data;
    const size_t end = in->end;
    size_t kept = in->start;
    bool after_blank = false;
    for (size_t at = kept; at < end; at++) { /* branchless, so no input is slow */
        const bool blank = (data[at] == ' ') | (data[at] == '\t');
        data[kept] = data[at];
        kept += !(blank & after_blank);
        after_blank = blank;
    }
    data[kept] = '\0';
    in->end = kept;
    in->searched = 0;

    const size_t cut = in->start + INPUT_MAX_LINE / 2;
    const span head = {in->data + in->start, INPUT_MAX_LINE / 2};
    if (in->end > cut && !memchr(head.text, '\n', head.length) &&
        !memchr(head.text, '\r', head.length)) {
        in->data[cut] = '\n';
        in->is_cut = true;
    }
}

bool input_skip(input *in, const char *bytes)
{
    const size_t length = strlen(bytes);
    const bool is_next = strncmp(in->data + in->start, bytes, length) == 0;
    in->start += is_next ? length : 0;
    return is_next;
}

minebase_status input_detect_encoding(input *in, input_encoding *encoding, mb_error *error)
{
    while (in->end < strlen(UTF8_BYTE_ORDER_MARK) && !in->ended)
        MB_TRY(input_fill(in, error));
    *encoding = ENCODING_BYTES;
    if (in->end < 2)
        return MINEBASE_OK;
    const uint8_t first = (uint8_t)in->data[0];
    const uint8_t second = (uint8_t)in->data[1];
    if ((first == 0xFF && second == 0xFE) || (first != 0 && second == 0))
        *encoding = ENCODING_UTF16_LE;
    else if ((first == 0xFE && second == 0xFF) || (first == 0 && second != 0))
        *encoding = ENCODING_UTF16_BE;
    return MINEBASE_OK;
}

void input_decode(input *in, input_encoding encoding)
{
    char raw[READ_BYTES + sizeof UTF8_BYTE_ORDER_MARK];
    const size_t count = in->end;
    memcpy(raw, in->data, count);
    in->encoding = encoding;
    in->end = 0;
    decode(in, raw, count);
    in->data[in->end] = '\0';
}
