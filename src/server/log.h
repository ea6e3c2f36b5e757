/* The log: a line for each event on standard error, after the time. Any thread may write to it, and
 * none ever waits for it. A line that finds it full or closed is dropped. */
#ifndef MB_SERVER_LOG_H
#define MB_SERVER_LOG_H

/* The text must be printable. Nothing that a client sent is ever logged. */
void log_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, but repeats of a recent cause are only counted. */
void log_failure(const char *cause);

/* Writes a line for each cause that was repeated since the last call. */
void log_repeats(void);

#endif
