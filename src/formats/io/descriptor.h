/* Reads and writes that block, even on a descriptor that the parent left non-blocking. */
#ifndef MB_IO_DESCRIPTOR_H
#define MB_IO_DESCRIPTOR_H

#include <stdbool.h>
#include <sys/types.h>

/* As read(). */
ssize_t descriptor_read(int fd, char *bytes, size_t size);

/* Writes all the bytes, or returns false with errno set. */
bool descriptor_write(int fd, const char *bytes, size_t size);

/* If it is a pipe, asks for a larger one, so that its two ends seldom wait for each other. */
void descriptor_widen_pipe(int fd);

#endif
