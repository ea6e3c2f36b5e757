/* What export and sample share: the selection, the format, the output and the progress bar. */
#ifndef MB_CLI_EXPORTING_H
#define MB_CLI_EXPORTING_H

#include "cli/command.h"
#include "cli/progress.h"
#include "dataset/stream.h"

#define EXPORTING_OPTIONS (WITH_SELECTION | WITH(FORMAT) | WITH(OUTPUT) | WITH(THREADS))

typedef struct {
    const arguments *args;
    dataset dataset;
    output out;
    progress_bar bar;
} exporting;

/* Reads the options, and opens nothing. */
minebase_status exporting_parse(exporting *s, const arguments *args, mb_error *error);

/* Sides that were not chosen go up to `largest`. After a failure there is nothing to close. */
minebase_status exporting_open(exporting *s, mb_shape largest, mb_error *error);

/* As output_close. */
minebase_status exporting_close(exporting *s, minebase_status status, mb_error *error);

#endif
