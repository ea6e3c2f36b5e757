/* minebase serve. The server is another program, since its libraries would add milliseconds to the
 * start of every command. This checks the options and the table, and then becomes that program. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "os/files.h"
#include "os/limits.h"

/* It lies beside this program. Without /proc, the bare name sends execvp to the PATH. */
static mb_path server_path(void)
{
    static const char name[] = "minebase-server";
    mb_path path = {{0}};
    const bool is_known = readlink("/proc/self/exe", path.text, sizeof path.text - sizeof name) > 0;
    memcpy(is_known ? strrchr(path.text, '/') + 1 : path.text, name, sizeof name);
    return path;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    uint64_t port = 8080;
    int threads = mb_processors();
    minebase *table = NULL;
    const char *const table_path = value_table_path(args);
    MB_TRY(value_number(args, OPTION_PORT, 0, UINT16_MAX, &port, error));
    MB_TRY(value_threads(args, &threads, error));
    MB_TRY(minebase_open_explained(table_path, &table, error->message, sizeof error->message));
    minebase_close(table);

    char port_text[16];
    char threads_text[16];
    snprintf(port_text, sizeof port_text, "%d", (int)port);
    snprintf(threads_text, sizeof threads_text, "%d", threads);
    const char *const address = args->given[OPTION_BIND] ? args->given[OPTION_BIND] : "127.0.0.1";
    const mb_path server = server_path();
    execlp(server.text, server.text, table_path, address, port_text, threads_text, (char *)NULL);
    if (errno != ENOENT)
        return MB_FAIL_ERRNO(error, "cannot run %s", server.text);
    return MB_FAIL(error, MINEBASE_IO_ERROR,
                   "there is no server at %s; install libmicrohttpd (on Debian or Ubuntu: "
                   "libmicrohttpd-dev), then configure and build minebase again",
                   server.text);
}

const command command_serve = {
    .name = "serve",
    .summary = "answer over HTTP, with a page to play with",
    .usage = "[OPTIONS]",
    .details = "Prints its address, and serves until Ctrl-C. Open the address in a browser for\n"
               "the explorer. The routes /lookup, /solve, /sample, /count, /judge and /info\n"
               "give JSON. It only reads the table.",
    .examples = "minebase serve\n"
                "minebase serve --port 0 --db expert.db",
    .options = WITH(DB) | WITH(PORT) | WITH(BIND) | WITH(THREADS),
    .run = run,
};
