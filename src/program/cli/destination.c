/* The guards on an output. */
#include "cli/destination.h"

#include <sys/stat.h>
#include <unistd.h>

static bool is_input(const char *path, const char *input)
{
    return input && (strcmp(input, "-") == 0 ? mb_is_file_of_descriptor(path, STDIN_FILENO)
                                             : mb_is_same_file(path, input));
}

static minebase_status check_is_free(const arguments *args, const char *path, const char *input,
                                     mb_error *error)
{
    struct stat file;
    if (!path || strcmp(path, "-") == 0 || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return MINEBASE_OK;
    const bool is_table = mb_is_same_file(path, value_table_path(args));
    if (is_table || is_input(path, input) || is_input(path, args->given[OPTION_GIVEN]))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is the %s; write to another file", path,
                       is_table ? "table" : "input");
    return MINEBASE_OK;
}

minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 const char *input, output *out, mb_error *error)
{
    MB_TRY(check_is_free(args, path, input, error));
    MB_TRY(output_open(out, path, error));
    if (!is_binary || !output_is_terminal(out))
        return MINEBASE_OK;
    mb_error_set(error, "the format is binary and this is a terminal; use -o FILE or a pipe");
    return output_close(out, MINEBASE_INVALID_INPUT, error);
}
