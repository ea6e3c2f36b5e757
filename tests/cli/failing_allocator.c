/* Loaded before glibc, it makes allocation number $FAIL_AT fail, and with $FAIL_REST every later
 * one too. Without $FAIL_AT, it writes the number of allocations to the file $COUNT_TO. */
#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

void *real_malloc(size_t size) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *real_realloc(void *old, size_t size) __asm__("__libc_realloc");
void *real_memalign(size_t alignment, size_t size) __asm__("__libc_memalign");

static atomic_long made;
static long fail_at = -1;
static bool fail_rest;

__attribute__((constructor)) static void begin(void)
{
    const char *const at = getenv("FAIL_AT");
    fail_at = at ? strtol(at, NULL, 10) : -1;
    fail_rest = getenv("FAIL_REST");
    made = 0;
}

__attribute__((destructor)) static void end(void)
{
    const long count = made;
    const char *const path = getenv("COUNT_TO");
    FILE *const file = path ? fopen(path, "w") : NULL;
    if (file) {
        fprintf(file, "%ld\n", count);
        fclose(file);
    }
}

static bool fails(void)
{
    const long number = made++;
    if (fail_at < 0 || number < fail_at || (number > fail_at && !fail_rest))
        return false;
    errno = ENOMEM;
    return true;
}

/* libmicrohttpd allocates a few bytes for each poll. Without them it tries again, and may then
 * overlook a resumed connection until its next event. No caller can mend that, so these succeed. */
static bool is_for_poll(size_t size, const void *caller)
{
    Dl_info code;
    return size == sizeof(struct pollfd) && dladdr(caller, &code) &&
           strstr(code.dli_fname, "libmicrohttpd");
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
void *malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    const bool is_spared = is_for_poll(size, __builtin_return_address(0));
    return !is_spared && fails() ? NULL : real_calloc(count, size);
}

void *realloc(void *old, size_t size)
{
    return fails() ? NULL : real_realloc(old, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : real_memalign(alignment, size);
}

void *mmap(void *at, size_t size, int protection, int flags, int fd, off_t offset)
{
    if (fails())
        return MAP_FAILED;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): so the system call returns an address */
    return (void *)syscall(SYS_mmap, at, size, protection, flags, fd, offset);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
