/* What export and sample share: the selection, the format, the output and the progress bar. */
#ifndef MB_CLI_STREAMING_H
#define MB_CLI_STREAMING_H

#include "cli/command.h"
#include "cli/progress.h"
#include "dataset/stream.h"

#define STREAMING_OPTIONS (WITH_SELECTION | WITH(FORMAT) | WITH(OUTPUT) | WITH(THREADS))

typedef struct {
    dataset dataset;
    output out;
    progress_bar bar;
} streaming;

/* Reads the options, and opens nothing. */
minebase_status streaming_parse(streaming *s, const arguments *args, mb_error *error);

/* Sides that were not chosen go up to `largest`. After a failure there is nothing to close. */
minebase_status streaming_open(streaming *s, const arguments *args, mb_shape largest,
                               mb_error *error);

/* As output_close. */
minebase_status streaming_close(streaming *s, minebase_status status, mb_error *error);

#endif
