/* Detects the encoding, and reads whole lines. */
#include "queries/text_file.h"

#include "base/numbers.h"
#include "os/files.h"

#define SIGNATURE(offset, bytes) offset, bytes, sizeof(bytes) - 1

static const struct {
    size_t offset;
    const char *bytes;
    size_t length;
    const char *what;
} binaries[] = {
    {SIGNATURE(0, "PK\x03\x04"), "a workbook or zip file; save the sheet as CSV, or unpack it"},
    {SIGNATURE(0, "\xD0\xCF\x11"), "a workbook; save the sheet as CSV"},
    {SIGNATURE(0, GZIP_MAGIC), "compressed twice; pipe it through zcat"},
    {SIGNATURE(0, "\x1F\x9D"), "compressed; pipe it through zcat"},
    {SIGNATURE(0, "\x28\xB5\x2F"), "compressed; pipe it through zstdcat"},
    {SIGNATURE(0, "\xFD\x37zXZ"), "compressed; pipe it through xzcat"},
    {SIGNATURE(0, "]\0\0"), "compressed; pipe it through xzcat"},
    {SIGNATURE(0, "\x04\x22\x4D\x18"), "compressed; pipe it through lz4cat"},
    {SIGNATURE(4, "1AY&SY"), "compressed; pipe it through bzcat"},
    {SIGNATURE(0, "7z\xBC\xAF"), "an archive; unpack it"},
    {SIGNATURE(257, "ustar\0"), "an archive; unpack it"},
    {SIGNATURE(257, "ustar  \0"), "an archive; unpack it"},
    {SIGNATURE(0, "PAR1\x15"), "Parquet; convert it to CSV or JSONL"},
    {SIGNATURE(0, "ARROW1\0"), "Arrow; convert it to CSV or JSONL"},
    {SIGNATURE(0, "\x93NUMPY"), "a NumPy array; give CSV or JSONL"},
    {SIGNATURE(0, "%PDF-"), "a PDF"},
    {SIGNATURE(0, "\x89PNG"), "an image"},
    {SIGNATURE(0, MB_SQLITE_MAGIC), "a database; a table is named with --db"},
};

minebase_status text_file_unpack(input *in, mb_error *error)
{
    MB_TRY(input_unzip(in, error));
    for (size_t i = 0; i < MB_COUNT(binaries); i++)
        if (in->end >= binaries[i].offset + binaries[i].length &&
            memcmp(in->data + binaries[i].offset, binaries[i].bytes, binaries[i].length) == 0)
            return INPUT_FAIL(in, 1, error, "the file is not text: it is %s", binaries[i].what);
    return MINEBASE_OK;
}

minebase_status text_file_start(input *in, mb_error *error)
{
    const char *encoding = NULL;
    MB_TRY(text_file_unpack(in, error));
    MB_TRY(input_detect_encoding(in, &encoding, error));
    return encoding ? input_decode(in, encoding, error) : MINEBASE_OK;
}

/* Notes how the line ended. After a CR at the very end of the buffer, an LF may yet follow, so it
 * counts as CRLF if the line before ended so. */
static void note_line_end(input *in, const char *end)
{
    if (end[0] == '\n')
        in->line_end = span_of("\n");
    else if (end[0] == '\r' && (in->start < in->end || in->line_end.length < 2))
        in->line_end = end[1] == '\n' ? span_of("\r\n") : span_of("\r");
}

/* strcspn is faster than input_take_line's loop, for lines as long as a user's. If it stops early
 * at a NUL, that loop goes on from there. */
static bool take_line(input *in, span *line)
{
    const span unread = input_unread_lines(in);
    const size_t skipped = in->searched + strcspn(unread.text + in->searched, "\r\n");
    in->searched = MB_MIN(skipped, unread.length);
    if (!input_take_line(in, line))
        return false;
    note_line_end(in, line->text + line->length);
    return true;
}

minebase_status text_file_next_line(input *in, span *line, mb_error *error)
{
    while (!take_line(in, line)) {
        if (input_is_full(in))
            return INPUT_FAIL(in, in->line + 1, error, "the line is longer than 1 MB");
        if (in->ended) {
            *line = (span){NULL, 0};
            return MINEBASE_OK;
        }
        MB_TRY(input_fill(in, error));
    }
    return MINEBASE_OK;
}

span text_file_unmarked(span line)
{
    while (span_take(&line, UTF8_BYTE_ORDER_MARK))
        continue; /* concatenated or resaved files can have several */
    return line;
}

span text_file_content(span line)
{
    line = mb_field_trim(text_file_unmarked(line));
    if (line.length == 1)
        span_take(&line, "\x1A"); /* the end-of-file mark of old DOS tools */
    return line;
}
