/* minebase-server TABLE ADDRESS PORT THREADS [ORIGIN...]
 * `minebase serve` runs it, and has checked the port, the threads and the origins. */
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "http.h"
#include "log.h"
#include "signals.h"

/* As those of the minebase program. */
enum { EXIT_BAD_INPUT = 2, EXIT_TABLE_CANNOT_SERVE = 3, EXIT_SYSTEM_FAILED = 4 };

static _Noreturn void fail(int code, const char *what, const char *cause)
{
    fprintf(stderr, "minebase: %s: %s\n", what, cause);
    exit(code);
}

/* Such as 127.0.0.1:8080 or [::1]:8080. */
typedef struct {
    char text[NI_MAXHOST + NI_MAXSERV + 3];
} endpoint;

static endpoint endpoint_of(const struct sockaddr *address, socklen_t size)
{
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getnameinfo(address, size, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    endpoint e;
    snprintf(e.text, sizeof e.text, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
    return e;
}

static int listen_on(const char *host, const char *port, endpoint *bound_to)
{
    const struct addrinfo wanted = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICHOST};
    struct addrinfo *address = NULL;
    const int found =
        getaddrinfo(strcmp(host, "localhost") == 0 ? "127.0.0.1" : host, port, &wanted, &address);
    if (found == EAI_MEMORY)
        fail(EXIT_SYSTEM_FAILED, "cannot start the server", "out of memory");
    if (found != 0)
        fail(EXIT_BAD_INPUT, "bad --bind", "give an IP address, such as 127.0.0.1, ::1 or 0.0.0.0");

    const int on = 1;
    const int listener = socket(address->ai_family, SOCK_STREAM, 0);
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    *bound_to = endpoint_of(address->ai_addr, address->ai_addrlen);
    const bool is_listening = listener >= 0 &&
                              setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
                              bind(listener, address->ai_addr, address->ai_addrlen) == 0 &&
                              listen(listener, SOMAXCONN) == 0 &&
                              getsockname(listener, (struct sockaddr *)&bound, &size) == 0;
    const int number = errno;
    freeaddrinfo(address);
    if (!is_listening) {
        fprintf(stderr, "minebase: cannot listen on %s: %s\nChoose another --port or --bind.\n",
                bound_to->text, strerror(number));
        exit(EXIT_SYSTEM_FAILED);
    }
    *bound_to = endpoint_of((struct sockaddr *)&bound, size);
    return listener;
}

/* How many connections the limit on open files leaves room for, up to `wanted`. With more, accept
 * would fail and libmicrohttpd would call it again without end. */
static unsigned room_for_sockets(unsigned wanted, unsigned threads)
{
    enum { SPARE = 8 }; /* for tables during a reload, and the like */
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max; /* the usual 1,024 are too few */
    setrlimit(RLIMIT_NOFILE, &files);
    getrlimit(RLIMIT_NOFILE, &files);

    const unsigned others = SPARE + 2 * threads;
    unsigned unused = 0;
    for (rlim_t fd = 0; fd < files.rlim_cur && unused < wanted + others; fd++)
        unused += fcntl((int)fd, F_GETFD) < 0;
    if (unused < others + threads)
        fail(EXIT_SYSTEM_FAILED, "cannot start the server",
             "the limit on open files is too low for this many threads");
    return unused - others;
}

static void tune_malloc(void)
{
#ifdef __GLIBC__
    /* A heap for each thread would take 64 MB of what ulimit -v allows. */
    mallopt(M_ARENA_MAX, 1);
    /* A fixed threshold, or glibc would raise it and stop returning large blocks to the system. */
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
#endif
}

/* Prints the address, and checks the table while other threads already answer requests. */
static void announce_and_check(const endpoint *address)
{
    char described[2 * MINEBASE_MAX_MESSAGE];
    served_table *const table = table_acquire();
    table_describe(table, described);
    log_line("started on http://%s with %s", address->text, described);
    if (printf("http://%s\n", address->text) < 0 || fflush(stdout) != 0)
        fail(EXIT_SYSTEM_FAILED, "cannot print the address", strerror(errno));
    table_health(table);
    table_release(table);
}

int main(int argc, char **argv)
{
    enum { TABLE = 1, ADDRESS, PORT, THREADS, ORIGINS };
    if (argc < ORIGINS)
        fail(EXIT_BAD_INPUT, "this is only the server", "start it with 'minebase serve'");
    signals_block();
    tune_malloc();

    endpoint bound_to;
    http_options options = {.socket = listen_on(argv[ADDRESS], argv[PORT], &bound_to),
                            .threads = (unsigned)strtoul(argv[THREADS], NULL, 10),
                            .origins = argv + ORIGINS};
    char message[MINEBASE_MAX_MESSAGE];
    const minebase_status status = table_open(argv[TABLE], message);
    if (status != MINEBASE_OK)
        fail(status == MINEBASE_NO_MEMORY ? EXIT_SYSTEM_FAILED : EXIT_TABLE_CANNOT_SERVE,
             "cannot serve the table", message);
    options.sockets = room_for_sockets(MAX_SOCKETS, options.threads);
    if (options.sockets < MAX_SOCKETS)
        log_line("the limit on open files leaves room for only %u connections", options.sockets);
    http_server server;
    if (!http_start(&server, options))
        fail(EXIT_SYSTEM_FAILED, "cannot start the server",
             "too few threads, or too little memory");
    announce_and_check(&bound_to);

    const char *const reason = signals_wait();
    http_stop_workers(&server);
    log_repeats();
    log_line("stopped: %s", reason);
    exit(EXIT_SUCCESS); /* a return would end the life of `server`, which other threads still use */
}
