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
    *in = (input){.name = input_name(path), .line_end = span_of("\n")};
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
    if (in->encoding)
        iconv_close(in->decoder);
    free(in->data);
}

static void add_read(input *in, size_t count)
{
    in->has_nul |= memchr(in->data + in->end, '\0', count) != NULL;
    in->end += count;
    in->data[in->end] = '\0';
}

/* Converts the undecoded bytes and the `count` that follow them. It keeps a character that is cut
 * off, and stops for good at one that is invalid. */
static void decode(input *in, char *bytes, size_t count)
{
    char *out = in->data + in->end;
    size_t room = BUFFER_BYTES - 1 - in->end;
    memcpy(bytes, in->undecoded, in->undecoded_size);
    count += in->undecoded_size;
    const bool is_whole = iconv(in->decoder, &bytes, &count, &out, &room) != (size_t)-1;
    in->is_invalid = !is_whole && errno != EINVAL;
    in->undecoded_size = MB_MIN(count, sizeof in->undecoded);
    memcpy(in->undecoded, bytes, in->undecoded_size);
    add_read(in, (size_t)(out - in->data) - in->end);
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
    const size_t room = in->reads_much && is_plain ? BUFFER_BYTES - 1 - in->end : READ_BYTES;
    const ssize_t count = descriptor_read(in->fd, to, room);
    if (count < 0)
        return MB_FAIL_ERRNO(error, "cannot read %s", in->name);
    if (in->encoding)
        decode(in, raw, (size_t)count);
    else
        add_read(in, (size_t)count);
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

minebase_status input_detect_encoding(input *in, const char **encoding, mb_error *error)
{
    while (in->end < strlen(UTF8_BYTE_ORDER_MARK) && !in->ended)
        MB_TRY(input_fill(in, error));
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
    MB_TRY(converter_open(&in->decoder, "UTF-8", encoding, error));
    char raw[READ_BYTES + sizeof UTF8_BYTE_ORDER_MARK];
    const size_t count = in->end;
    memcpy(raw, in->data, count);
    in->encoding = encoding;
    in->end = 0;
    in->has_nul = false;
    decode(in, raw, count);
    return MINEBASE_OK;
}
