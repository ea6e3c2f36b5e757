/* minebase serve. The server is another program, since its libraries would add milliseconds to the
 * start of every command. This checks the options and the table, and then becomes that program. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/humanize.h"
#include "cli/command.h"
#include "cli/interrupt.h"
#include "os/files.h"
#include "os/limits.h"

/* The server lies beside this program. If that was found on the PATH, execvp looks there too. */
static minebase_status find_server(const arguments *args, mb_path *server, mb_error *error)
{
    mb_path program;
    MB_TRY(value_program(args, &program, error));
    return mb_path_join(server, mb_folder_of(program.text).text, "minebase-server", error);
}

/* As a browser sends it: a scheme, a host and perhaps a port. Anything else would never match. */
static bool is_origin(const char *text)
{
    static const char name[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-._";
    const char *const port = strrchr(text, ':');
    if (port && strcmp(port, strncmp(text, "https:", 6) == 0 ? ":443" : ":80") == 0)
        return false;
    span rest = span_of(text);
    if (!span_take_run(&rest, name) || !span_take(&rest, "://") || rest.length == 0)
        return false;
    while (span_take_run(&rest, name) || span_take_run(&rest, ":[]"))
        continue;
    return rest.length == 0;
}

static minebase_status check_origins(const arguments *args, mb_error *error)
{
    if (args->origin_count > MAX_ORIGINS)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "--cors may be given at most %d times",
                       MAX_ORIGINS);
    for (int i = 0; i < args->origin_count; i++)
        if (strcmp(args->origins[i], "*") != 0 && !is_origin(args->origins[i]))
            return MB_FAIL(
                error, MINEBASE_INVALID_INPUT,
                "--cors takes * or an origin such as https://example.org or "
                "http://localhost:3000, with no default port, path or final slash, not %s",
                mb_quoted(span_of(args->origins[i])).text);
    return MINEBASE_OK;
}

static minebase_status run(const arguments *args, mb_error *error)
{
    interrupt_block();
    uint64_t port = 8080;
    int threads = mb_processors();
    minebase *table = NULL;
    const char *const table_path = value_table_path(args);
    MB_TRY(value_number(args, OPTION_PORT, 0, UINT16_MAX, &port, error));
    MB_TRY(value_threads(args, &threads, error));
    MB_TRY(check_origins(args, error));
    MB_TRY(minebase_open_explained(table_path, &table, error->message, sizeof error->message));
    minebase_close(table);

    char port_text[16];
    char threads_text[16];
    snprintf(port_text, sizeof port_text, "%d", (int)port);
    snprintf(threads_text, sizeof threads_text, "%d", threads);
    const char *const address = args->given[OPTION_BIND] ? args->given[OPTION_BIND] : "127.0.0.1";
    mb_path server;
    MB_TRY(find_server(args, &server, error));
    enum { FIXED = 5 };
    const char *argv[FIXED + MAX_ORIGINS + 1] = {server.text, table_path, address, port_text,
                                                 threads_text};
    memcpy(argv + FIXED, args->origins, sizeof args->origins);
    execvp(server.text, (char *const *)argv);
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
               "the explorer. The routes /lookup, /solve, /sample, /count, /judge, /info and\n"
               "/health give JSON, and /openapi.json describes them. It only reads the table,\n"
               "and opens it again at SIGHUP. Its log goes to standard error.",
    .examples = "minebase serve\n"
                "minebase serve --port 0 --db expert.db",
    .options = WITH(DB) | WITH(PORT) | WITH(BIND) | WITH(CORS) | WITH(THREADS),
    .run = run,
};
