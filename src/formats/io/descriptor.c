/* Reads and writes on a descriptor. */
#include "io/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/compiler.h"

/* Writes are short, because a write holds the pipe's lock and so keeps its reader waiting. */
enum { PIPE_BYTES = 1 << 20, WRITE_BYTES = 1 << 14 };

static bool should_retry(int fd, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    struct pollfd wanted = {.fd = fd, .events = event};
    return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

ssize_t descriptor_read(int fd, char *bytes, size_t size)
{
    ssize_t count = 0;
    do
        count = read(fd, bytes, size);
    while (count < 0 && should_retry(fd, POLLIN));
    return count;
}

bool descriptor_write(int fd, const char *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = write(fd, bytes + done, MB_MIN(size - done, WRITE_BYTES));
        if (count < 0 && !should_retry(fd, POLLOUT))
            return false;
        done += (size_t)MB_MAX(count, 0);
    }
    return true;
}

void descriptor_widen_pipe(int fd)
{
#ifdef F_SETPIPE_SZ
    fcntl(fd, F_SETPIPE_SZ, PIPE_BYTES);
#else
    (void)fd;
#endif
}
