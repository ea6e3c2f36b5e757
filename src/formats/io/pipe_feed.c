/* Lending fresh huge pages to a pipe. */
#include "io/pipe_feed.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>

#include "base/compiler.h"

/* Waits for the next page. NULL if none is being prepared, or that failed. */
static char *collect_page(pipe_feed *feed)
{
    void *page = NULL;
    if (feed->is_preparing)
        pthread_join(feed->preparer, &page);
    feed->is_preparing = false;
    return page;
}

void pipe_feed_free(pipe_feed *feed)
{
    mb_pages_unmap(collect_page(feed), MB_HUGE_PAGE);
    mb_pages_unmap(feed->page, MB_HUGE_PAGE);
    feed->page = NULL;
}

#ifdef __linux__

/* A pipe has a fixed number of buffers and each piece takes one, so small pieces waste it. */
enum { MIN_OUTPUT_BYTES = 8 << 20, MIN_PIECE_BYTES = 1 << 14 };

/* Unmaps `used_page`, which may be NULL, and returns a new huge page. It returns NULL if the kernel
 * gave small pages, whose faults would cost more than write() does. The test is whether touching
 * the last byte makes the first one resident. */
static void *replace_page(void *used_page)
{
    mb_pages_unmap(used_page, MB_HUGE_PAGE);
    char *const page = mb_pages_map(MB_HUGE_PAGE);
    if (!page)
        return NULL;
    page[MB_HUGE_PAGE - 1] = 1;
    unsigned char resident = 0;
    if (mincore(page, 1, &resident) == 0 && resident & 1)
        return page;
    mb_pages_unmap(page, MB_HUGE_PAGE);
    return NULL;
}

static bool take_huge_page(pipe_feed *feed)
{
    char *const used_page = feed->page;
    feed->page = feed->is_preparing ? collect_page(feed) : replace_page(NULL);
    feed->used = 0;
    feed->is_preparing =
        feed->page && mb_threads_start(&feed->preparer, 1, replace_page, used_page) == 1;
    if (!feed->is_preparing)
        mb_pages_unmap(used_page, MB_HUGE_PAGE);
    return feed->page != NULL;
}

size_t pipe_feed_send(pipe_feed *feed, int fd, const char *bytes, size_t size)
{
    feed->offered += size;
    if (feed->offered < MIN_OUTPUT_BYTES || size < MIN_PIECE_BYTES)
        return 0;
    size_t sent = 0;
    while (sent < size && !feed->is_disabled) {
        if (!feed->page || feed->used == MB_HUGE_PAGE)
            feed->is_disabled = fcntl(fd, F_GETPIPE_SZ) < 0 || !take_huge_page(feed);
        if (feed->is_disabled)
            break;
        const struct iovec piece = {feed->page + feed->used,
                                    MB_MIN(size - sent, MB_HUGE_PAGE - feed->used)};
        memcpy(piece.iov_base, bytes + sent, piece.iov_len);
        const ssize_t count = vmsplice(fd, &piece, 1, 0);
        feed->is_disabled = count <= 0;
        feed->used += (size_t)MB_MAX(count, 0); /* bytes that it did not take were never lent */
        sent += (size_t)MB_MAX(count, 0);
    }
    return sent;
}

#else

size_t pipe_feed_send(pipe_feed *feed, int fd, const char *bytes, size_t size)
{
    (void)feed, (void)fd, (void)bytes, (void)size;
    return 0;
}

#endif
