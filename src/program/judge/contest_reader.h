/* Reads a contestant's output, one case after another. It accepts exactly what the contest's judge
 * does, but after a fault it resynchronizes at a later `Case` line.
 *
 * The output is untrusted: memory is fixed, and reading stops once it is 64 MB longer than right
 * answers to the cases so far could reasonably be. */
#ifndef MB_JUDGE_CONTEST_READER_H
#define MB_JUDGE_CONTEST_READER_H

#include "attempt/attempt.h"
#include "base/humanize.h"
#include "io/input.h"

/* A line that looks like `Case #n:`. */
typedef struct {
    uint64_t line; /* 0 if there is none: the output has ended */
    uint64_t number;
    bool has_number;
    bool well_formed;
    bool peeked;          /* whether `next_number` has been looked for */
    uint64_t next_number; /* of the header after it, or 0 */
    mb_string text;
} case_header;

typedef struct {
    input in;
    bool is_raw_output;  /* the caller may set it, as in `judging` */
    uint64_t cases;      /* read so far */
    uint64_t max_bytes;  /* that may be read for those cases */
    const char *stopped; /* why reading was given up, or NULL */
    case_header header;  /* read, and not yet used */
    bool in_sequence;    /* the last header used had the right number */
} contest_reader;

/* "-" is standard input. With `may_be_missing`, a missing file makes every case a fault. Close
 * reader->in even on failure. */
minebase_status contest_reader_open(contest_reader *reader, const char *path, bool may_be_missing,
                                    mb_error *error);

/* Reads the next case into an attempt that has been begun, with any faults in its header or
 * around it. *line is where its fault was seen, or else its header. */
minebase_status contest_reader_next(contest_reader *reader, mb_attempt *attempt, bool is_last,
                                    uint64_t *line, mb_error *error);

#endif
