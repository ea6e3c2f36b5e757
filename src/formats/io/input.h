/* A file or pipe, read through one fixed buffer and split into lines at LF, CRLF or CR. */
#ifndef MB_IO_INPUT_H
#define MB_IO_INPUT_H

#include <iconv.h>
#include <inttypes.h>

#include "base/text.h"
#include "io/gunzip.h"

/* The longest line that can be taken. */
enum { INPUT_MAX_LINE = 1 << 20 };

typedef struct {
    const char *name; /* for messages */
    int fd;
    char *data;
    size_t start; /* of the unread bytes */
    size_t end;
    size_t searched;     /* how many of them are known to hold no line end */
    bool has_nul;        /* a NUL byte has been read */
    bool ended;          /* the end of the file has been read */
    bool after_cr;       /* the last line ended with CR, so an LF may follow */
    bool is_cut;         /* input_shorten_line has split the next line */
    bool follows_cut;    /* the next line is the rest of a split one */
    span line_end;       /* as text_file_next_line last found it */
    uint64_t line;       /* the number of the last line taken */
    uint64_t bytes_read; /* from the file, or from its gzip */
    gunzip *gzip;        /* or NULL */

    /* If set, what is read is converted to UTF-8. */
    const char *encoding;
    iconv_t decoder;
    char undecoded[4];
    size_t undecoded_size;
    bool is_invalid; /* decoding met invalid UTF-16 just after the buffered data */

    bool uses_large_reads; /* the caller may set it, to read up to a megabyte at a time */

    /* If set, called before each read, since a read may block. */
    minebase_status (*before_read)(void *context, mb_error *error);
    void *context;
} input;

static inline const char *input_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

/* "-" is standard input. A file that is also standard output is refused, since it would grow as it
 * is read. `path` must outlive the input. Close it even on failure. */
minebase_status input_open(input *in, const char *path, mb_error *error);
void input_close(input *in);

static inline span input_unread(const input *in)
{
    return (span){in->data + in->start, in->end - in->start};
}

/* Whether the unread bytes are more than the longest line, so that no more can be read. */
static inline bool input_is_full(const input *in)
{
    return in->end - in->start > INPUT_MAX_LINE;
}

/* Reads once, which invalidates all spans. The input must not be full. */
minebase_status input_fill(input *in, mb_error *error);

/* Makes room in a full input. It collapses each run of blanks to one, and splits the line if it is
 * still too long. The pieces are then taken as lines that share one line number. */
void input_shorten_line(input *in);

/* For a caller that finds line ends itself: the unread bytes from the start of the next line. */
static inline span input_unread_lines(input *in)
{
    /* A CR ends its line at once, without waiting to see whether an LF follows. */
    if (in->after_cr && in->start < in->end) {
        in->start += in->data[in->start] == '\n';
        in->after_cr = false;
    }
    return input_unread(in);
}

/* Consumes `bytes` of the unread bytes, which hold `lines` line ends. */
static inline void input_skip_lines(input *in, size_t bytes, uint64_t lines)
{
    in->start += bytes;
    in->line += lines;
    in->searched -= MB_MIN(in->searched, bytes);
}

/* Takes the next line, without its line end, if all of it is in the buffer. It never reads, and
 * scans each byte only once, however many calls a long line takes. */
static inline bool input_take_line(input *in, span *line)
{
    const span unread = input_unread_lines(in);
    size_t length = in->searched;
    while (length < unread.length && !is_line_end(unread.text[length]))
        length++;
    in->searched = length;
    if (length > INPUT_MAX_LINE || (length == unread.length && (!in->ended || length == 0)))
        return false;

    *line = (span){unread.text, length};
    in->after_cr = unread.text[length] == '\r';
    input_skip_lines(in, MB_MIN(length + 1, unread.length), !in->follows_cut);
    in->follows_cut = in->is_cut;
    in->is_cut = false;
    return true;
}

/* Reads the first bytes of the file. If it is gzip, the input is decompressed from here on. */
minebase_status input_unzip(input *in, mb_error *error);

/* Reads the first bytes of the file, and detects UTF-16 by a byte-order mark or by its zeros.
 * *encoding is iconv's name for it, or else NULL. */
minebase_status input_detect_encoding(input *in, const char **encoding, mb_error *error);

/* Converts from UTF-16 from here on, starting with what input_detect_encoding read. */
minebase_status input_decode(input *in, const char *encoding, mb_error *error);

/* Returns the status. For a failure, it prefixes the message with the file's name and line. */
static inline minebase_status input_locate(const input *in, uint64_t line, minebase_status status,
                                           mb_error *error)
{
    if (status != MINEBASE_OK)
        mb_error_set(error, "%s:%" PRIu64 ": %s", in->name, line, error->message);
    return status;
}

/* Refuses the input for a reason found at that line. */
#define INPUT_FAIL(in, line, error, ...) \
    input_locate(in, line, MB_FAIL(error, MINEBASE_INVALID_INPUT, __VA_ARGS__), error)

#endif
