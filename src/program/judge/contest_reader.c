/* Cuts a contestant's output into cases. attempt/attempt.c reads the lines of each. */
#include "judge/contest_reader.h"

#include <inttypes.h>

#include "queries/text_file.h"

enum { SLACK_BYTES = 64 << 20, SLACK_PER_LINE = 256, PEEK_BYTES = 1 << 17 };

/* The state of reading one case. */
typedef struct {
    contest_reader *reader;
    mb_attempt *attempt;
    uint64_t number;
    uint64_t fault_line;
} reading;

#define FORMAT_FAULT(r, line, ...)                                               \
    do {                                                                         \
        if (mb_verdict_yields_to(&(r)->attempt->verdict, MINEBASE_FAULT_FORMAT)) \
            (r)->fault_line = (line);                                            \
        MB_FAULT(&(r)->attempt->verdict, MINEBASE_FAULT_FORMAT, __VA_ARGS__);    \
    } while (0)

minebase_status contest_reader_open(contest_reader *reader, const char *path, bool may_be_missing,
                                    mb_error *error)
{
    *reader = (contest_reader){.max_bytes = SLACK_BYTES};
    const minebase_status status = input_open(&reader->in, path, error);
    if (reader->in.fd >= 0 || errno != ENOENT || !may_be_missing)
        return status;
    reader->stopped = "there is no output file";
    return MINEBASE_OK;
}

/* The next line that is not empty. line->text is NULL when there are no more.
 *
 * Any amount of blanks is allowed, so in an overlong line each run of them is first collapsed. A
 * line that is still too long cannot be right. It is split, and each piece is judged wrong. */
static minebase_status next_line(contest_reader *reader, span *line, mb_error *error)
{
    input *const in = &reader->in;
    while (!reader->stopped) {
        if (input_take_line(in, line)) {
            *line = span_trim(*line);
            if (line->length > 0)
                return MINEBASE_OK;
        } else if (input_is_full(in)) {
            input_shorten_line(in);
        } else if (in->ended) {
            break;
        } else if (in->bytes_read > reader->max_bytes) {
            reader->stopped = "the output is too long: over 64 MB more than its answers need";
        } else {
            MB_TRY(input_fill(in, error));
        }
    }
    *line = (span){NULL, 0};
    return MINEBASE_OK;
}

/* A trimmed line is a header if it starts with `case` and then a `#` or a digit. It is well formed
 * only as `case`, blanks, `#`, the number without leading zeros, and `:`. */
static bool parse_header(span line, case_header *header)
{
    if (!span_take_word(&line, "case"))
        return false;
    const char *const end = line.text + line.length;
    const char *const word_end = line.text;
    const char *mark = word_end;
    while (mark < end && is_blank(*mark))
        mark++;
    const char *digits = mark;
    while (digits < end && (*digits == '#' || is_blank(*digits)))
        digits++;
    const char *at = digits;
    header->number = 0;
    for (; at < end && is_digit(*at) && at - digits < 18; at++)
        header->number = header->number * 10 + (uint64_t)(*at - '0');
    header->has_number = at > digits;
    header->well_formed = mark > word_end && digits == mark + 1 && header->has_number &&
                          *digits != '0' && end - at == 1 && *at == ':';
    return at > mark;
}

/* Rows without blanks around them are taken straight from the buffer. */
static void take_plain_rows(input *in, mb_attempt *attempt)
{
    const int before = attempt->rows_read;
    const size_t taken = mb_attempt_add_plain_rows(attempt, input_unread_lines(in), '\n');
    input_skip_lines(in, taken, (uint64_t)(attempt->rows_read - before));
}

/* Reads up to and including the next header. With `is_body`, the lines before it are the case's
 * answer. Otherwise they are stray text. */
static minebase_status read_to_header(reading *r, bool is_body, mb_error *error)
{
    contest_reader *const reader = r->reader;
    case_header *const header = &reader->header;
    for (header->line = 0;;) {
        if (is_body)
            take_plain_rows(&reader->in, r->attempt);
        span line;
        MB_TRY(next_line(reader, &line, error));
        if (!line.text)
            return MINEBASE_OK;
        if (parse_header(line, header)) {
            header->line = reader->in.line;
            header->peeked = false;
            if (!header->well_formed)
                header->text = mb_quoted(line);
            return MINEBASE_OK;
        }
        const minebase_fault before = r->attempt->verdict.fault;
        if (is_body)
            mb_attempt_add_line(r->attempt, line);
        else if (before == MINEBASE_FAULT_NONE)
            FORMAT_FAULT(r, reader->in.line, "stray text %s before 'Case #1:'",
                         mb_quoted(line).text);
        if (r->attempt->verdict.fault != before)
            r->fault_line = reader->in.line;
    }
}

/* Looks for the header after the pending one, without taking any lines. */
static minebase_status peek(contest_reader *reader, mb_error *error)
{
    if (reader->header.peeked)
        return MINEBASE_OK;
    while (!reader->in.ended && input_unread(&reader->in).length < PEEK_BYTES)
        MB_TRY(input_fill(&reader->in, error));
    input ahead = reader->in;
    case_header next = {0};
    bool found = false;
    for (span line; !found && input_take_line(&ahead, &line);)
        found = parse_header(span_trim(line), &next);
    reader->header.next_number = found ? next.number : 0;
    reader->header.peeked = true;
    return MINEBASE_OK;
}

static minebase_status start(reading *r, mb_error *error)
{
    contest_reader *const reader = r->reader;
    const char *encoding = NULL;
    if (!reader->is_raw_output)
        MB_TRY(text_file_unpack(&reader->in, error));
    MB_TRY(input_detect_encoding(&reader->in, &encoding, error));
    span first_bytes = input_unread(&reader->in);
    if (encoding) {
        reader->stopped = "the output is encoded as UTF-16; it must be plain ASCII";
    } else if (span_take(&first_bytes, UTF8_BYTE_ORDER_MARK)) {
        input_skip_lines(&reader->in, strlen(UTF8_BYTE_ORDER_MARK), 0);
        FORMAT_FAULT(r, 1,
                     "the output starts with a UTF-8 byte-order mark; it must be plain ASCII");
    }
    return read_to_header(r, false, error);
}

typedef enum { HEADER_OURS, HEADER_OF_LATER_CASE, HEADER_REPEATED } header_role;

/* A wrong number may be a typo in this case's header, or mean that cases were left out or given
 * twice. The next header's number tells which. */
static minebase_status find_role(const reading *r, bool is_last, header_role *role, mb_error *error)
{
    const case_header *const header = &r->reader->header;
    *role = HEADER_OURS;
    if (!header->has_number || header->number == r->number)
        return MINEBASE_OK;
    MB_TRY(peek(r->reader, error));
    const uint64_t next = header->next_number;
    if (header->number > r->number && !is_last && (next == 0 || next > header->number))
        *role = HEADER_OF_LATER_CASE;
    else if (next == r->number && r->reader->in_sequence)
        *role = HEADER_REPEATED;
    return MINEBASE_OK;
}

static minebase_status read_case(reading *r, bool is_last, mb_error *error)
{
    contest_reader *const reader = r->reader;
    const case_header *const header = &reader->header;
    header_role role = HEADER_REPEATED;
    while (role == HEADER_REPEATED && header->line != 0) {
        MB_TRY(find_role(r, is_last, &role, error));
        if (role == HEADER_OF_LATER_CASE) {
            FORMAT_FAULT(r, header->line,
                         "the case is missing: the output goes on with case %" PRIu64,
                         header->number);
            return MINEBASE_OK;
        }
        if (!header->well_formed)
            FORMAT_FAULT(r, header->line, "expected 'Case #%" PRIu64 ":' alone, not %s", r->number,
                         header->text.text);
        else if (header->number != r->number)
            FORMAT_FAULT(r, header->line, "expected 'Case #%" PRIu64 ":', not 'Case #%" PRIu64 ":'",
                         r->number, header->number);
        else if (r->attempt->verdict.fault == MINEBASE_FAULT_NONE)
            r->fault_line = header->line;
        reader->in_sequence = header->number == r->number;
        MB_TRY(read_to_header(r, true, error));
    }
    if (role == HEADER_REPEATED && !reader->stopped)
        FORMAT_FAULT(r, MB_MAX(reader->in.line, 1), "the case is missing: the output %s",
                     reader->in.bytes_read == 0 ? "is empty" : "ends before it");
    return MINEBASE_OK;
}

minebase_status contest_reader_next(contest_reader *reader, mb_attempt *attempt, bool is_last,
                                    uint64_t *line, mb_error *error)
{
    reader->cases++;
    reading r = {reader, attempt, reader->cases, 0};
    reader->max_bytes +=
        (uint64_t)(attempt->asked.rows + 1) * (uint64_t)(attempt->asked.cols + SLACK_PER_LINE);
    if (r.number == 1 && !reader->stopped)
        MB_TRY(start(&r, error));
    MB_TRY(read_case(&r, is_last, error));
    if (reader->stopped)
        FORMAT_FAULT(&r, reader->in.line + !reader->in.follows_cut, "%s", reader->stopped);
    if (is_last && reader->header.line != 0)
        FORMAT_FAULT(&r, reader->header.line, "an extra case follows this one, the input's last");
    *line = r.fault_line;
    return MINEBASE_OK;
}
