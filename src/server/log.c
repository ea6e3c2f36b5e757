/* Standard error is shared with other programs, so it cannot be made non-blocking. It is polled
 * instead: a pipe that has room takes a whole line at once. */
#include "log.h"

#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "minebase.h"

enum { TEXT_BYTES = 2 * MINEBASE_MAX_MESSAGE, CAUSES = 32 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* guards what follows, and writing */
static unsigned long dropped_lines;
static struct {
    char cause[MINEBASE_MAX_MESSAGE]; /* empty if the slot is free */
    unsigned long repeats;
} recent[CAUSES];

static bool try_to_write(const char *text)
{
    char line[TEXT_BYTES + 64];
    const time_t now = time(NULL);
    size_t length = strftime(line, sizeof line, "%FT%TZ ", gmtime_r(&now, &(struct tm){0}));
    length += (size_t)snprintf(line + length, sizeof line - length, "%s\n", text);
    struct pollfd log = {.fd = STDERR_FILENO, .events = POLLOUT};
    return poll(&log, 1, 0) == 1 && log.revents == POLLOUT && write(log.fd, line, length) > 0;
}

static void write_line(const char *text)
{
    char note[64];
    snprintf(note, sizeof note, "lines that the log could not take: %lu", dropped_lines);
    if (dropped_lines > 0 && try_to_write(note))
        dropped_lines = 0;
    if (!try_to_write(text))
        dropped_lines++;
}

void log_line(const char *format, ...)
{
    char text[TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&lock);
    write_line(text);
    pthread_mutex_unlock(&lock);
}

void log_failure(const char *cause)
{
    pthread_mutex_lock(&lock);
    size_t slot = 0; /* the cause's slot, or else a free one, or else the first */
    for (size_t i = 0; i < CAUSES && strcmp(recent[slot].cause, cause) != 0; i++)
        if (recent[i].cause[0] == '\0' || strcmp(recent[i].cause, cause) == 0)
            slot = i;
    if (strcmp(recent[slot].cause, cause) == 0) {
        recent[slot].repeats++;
    } else {
        write_line(cause);
        snprintf(recent[slot].cause, sizeof recent[slot].cause, "%s", cause);
        recent[slot].repeats = 0;
    }
    pthread_mutex_unlock(&lock);
}

void log_repeats(void)
{
    pthread_mutex_lock(&lock);
    for (size_t i = 0; i < CAUSES; i++) {
        if (recent[i].repeats > 0) {
            char text[TEXT_BYTES];
            snprintf(text, sizeof text, "%.*s (%lu more)", MINEBASE_MAX_MESSAGE, recent[i].cause,
                     recent[i].repeats);
            write_line(text);
        } else {
            recent[i].cause[0] = '\0';
        }
        recent[i].repeats = 0;
    }
    pthread_mutex_unlock(&lock);
}
