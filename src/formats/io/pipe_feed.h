/* A faster way to send gigabytes into a pipe, on Linux.
 *
 * write() makes the kernel allocate, account for and free a page for every 4 KB, partly under a
 * lock that the reader needs too. Lending it pieces of a huge page with vmsplice() avoids all that.
 * The reader may keep a lent page for as long as it likes, so a byte once lent is never written
 * again: when a page is used up it is unmapped, and a new one taken. */
#ifndef MB_IO_PIPE_FEED_H
#define MB_IO_PIPE_FEED_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "os/pages.h"
#include "os/parallel.h"

enum { PIPE_FEED_BYTES = 2 * MB_HUGE_PAGE + MB_THREAD_BYTES };

/* A zeroed feed is ready. */
typedef struct {
    uint64_t offered; /* bytes; a short output is not worth a huge page */
    bool is_disabled; /* not a pipe, no huge pages, or no memory for them */
    char *page;
    size_t used;
    bool is_preparing;
    pthread_t preparer; /* gets the next page, since zeroing one takes as long as filling it */
} pipe_feed;

/* Sends as many of the bytes as it can, perhaps none, and returns how many. The caller writes the
 * rest as usual, and meets any error there. */
size_t pipe_feed_send(pipe_feed *feed, int fd, const char *bytes, size_t size);

void pipe_feed_free(pipe_feed *feed);

#endif
