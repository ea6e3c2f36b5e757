/* What the libFuzzer targets share. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define REQUIRE(condition)                                     \
    do {                                                       \
        if (!(condition)) {                                    \
            fprintf(stderr, "%s does not hold\n", #condition); \
            abort();                                           \
        }                                                      \
    } while (0)

/* A file in memory, with a name. The caller closes it. */
typedef struct {
    int fd;
    char path[32];
} memory_file;

static inline memory_file memory_file_of(const void *data, size_t size)
{
    memory_file file = {.fd = memfd_create("fuzz", 0)};
    REQUIRE(write(file.fd, data, size) == (ssize_t)size);
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.fd);
    return file;
}

static inline void require_printable(const char *text)
{
    for (; *text != '\0'; text++)
        REQUIRE(*text >= ' ' && *text <= '~');
}

#endif
