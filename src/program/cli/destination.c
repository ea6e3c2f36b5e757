/* The checks on an output file, before it is opened. */
#include "cli/destination.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_input(const char *path, const char *input)
{
    return input && (strcmp(input, "-") == 0 ? mb_is_file_of_descriptor(path, STDIN_FILENO)
                                             : mb_is_same_file(path, input));
}

static minebase_status check_is_no_database(const char *path, mb_error *error)
{
    char start[sizeof MB_SQLITE_MAGIC] = "";
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const minebase_status status =
        fd < 0 || read(fd, start, sizeof start) < 0
            ? MB_FAIL_ERRNO(error, "cannot write %s without first seeing what it holds", path)
            : MINEBASE_OK;
    if (fd >= 0)
        close(fd);
    if (memcmp(start, MB_SQLITE_MAGIC, sizeof start) == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s is an SQLite database; write to another file", path);
    return status;
}

minebase_status destination_check(const arguments *args, const char *path, const char *input,
                                  mb_error *error)
{
    const char *const table = value_table_path(args);
    const bool is_standard = !path || strcmp(path, "-") == 0;
    if (is_standard && mb_is_file_of_descriptor(table, STDOUT_FILENO))
        path = table;
    else if (is_standard)
        return MINEBASE_OK;
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return MINEBASE_OK;
    const bool is_table = mb_is_same_file(path, table);
    if (is_table || is_input(path, input) || is_input(path, args->given[OPTION_GIVEN]))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is the %s; write to another file", path,
                       is_table ? "table" : "input");
    return file.st_size > 0 ? check_is_no_database(path, error) : MINEBASE_OK;
}

minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 const char *input, output *out, mb_error *error)
{
    MB_TRY(destination_check(args, path, input, error));
    int threads = 0;
    MB_TRY(value_threads(args, &threads, error));
    MB_TRY(output_open(out, path, error));
    if (threads > 0)
        out->gzip.threads = threads;
    if (!(is_binary || out->is_compressed) || !output_is_terminal(out))
        return MINEBASE_OK;
    mb_error_set(error, "the format is binary and this is a terminal; use -o FILE or a pipe");
    return output_close(out, MINEBASE_INVALID_INPUT, error);
}
