/* A user's text file, line by line, whatever its encoding and line ends. */
#ifndef MB_QUERIES_TEXT_FILE_H
#define MB_QUERIES_TEXT_FILE_H

#include "io/input.h"

/* Detects gzip and the encoding. Call it before the first line. */
minebase_status text_file_start(input *in, mb_error *error);

/* The first step of text_file_start, without the decoding. It decompresses gzip, and refuses known
 * binary formats with advice. */
minebase_status text_file_unpack(input *in, mb_error *error);

/* line->text is NULL at the end of the file. */
minebase_status text_file_next_line(input *in, span *line, mb_error *error);

/* The line without byte-order marks. */
span text_file_unmarked(span line);

/* The same, and without blanks around it or an end-of-file mark. */
span text_file_content(span line);

#endif
