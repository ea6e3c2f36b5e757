/* Loaded before glibc, it makes every lock of fcntl fail with the errno in $FCNTL_FAILS, and those
 * of flock with that in $FLOCK_FAILS. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static int fails(const char *variable)
{
    const char *const number = getenv(variable);
    if (number)
        errno = (int)strtol(number, NULL, 10);
    return number != NULL;
}

int control(int fd, int command, ...) __asm__("fcntl64");

int control(int fd, int command, ...)
{
    va_list rest;
    va_start(rest, command);
    void *const argument = va_arg(rest, void *);
    va_end(rest);
    if ((command == F_GETLK || command == F_SETLK || command == F_SETLKW) && fails("FCNTL_FAILS"))
        return -1;
    return (int)syscall(SYS_fcntl, fd, command, argument);
}

int lock_whole(int fd, int operation) __asm__("flock");

int lock_whole(int fd, int operation)
{
    return fails("FLOCK_FAILS") ? -1 : (int)syscall(SYS_flock, fd, operation);
}
