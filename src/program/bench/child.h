/* A child process that is timed or judged. It has a process group of its own, which is killed when
 * the run ends, at its deadline, or at an interrupt. */
#ifndef MB_BENCH_CHILD_H
#define MB_BENCH_CHILD_H

#include <sys/types.h>

#include "base/error.h"

typedef struct {
    pid_t pid;
    int output; /* the read ends of its pipes */
    int errors; /* -1 after its standard error has closed */
    double deadline;

    bool timed_out;
    int status;            /* as waitpid gives it, once it has finished */
    char last_errors[512]; /* the end of its standard error */
    size_t last_errors_size;
} child;

/* Runs /bin/sh with this argv, and a file as its standard input. After a failure there is nothing
 * to finish. */
minebase_status child_start(child *c, const char *const *argv, const char *input, double seconds,
                            mb_error *error);

/* Waits until its output can be read. False if the deadline comes first. */
bool child_await_output(child *c);

/* Drops the rest of its output, and waits for it to exit, until the deadline at most. */
void child_finish(child *c);

#endif
