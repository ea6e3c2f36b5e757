/* The guards on an output. */
#include "cli/destination.h"

#include <sys/stat.h>

#include "cli/interrupt.h"

static minebase_status check_is_free(const arguments *args, const char *path, int input_fd,
                                     mb_error *error)
{
    struct stat file;
    struct stat table;
    if (!path || strcmp(path, "-") == 0 || stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return MINEBASE_OK;
    const bool is_table = stat(value_table_path(args), &table) == 0 &&
                          table.st_dev == file.st_dev && table.st_ino == file.st_ino;
    if (is_table || mb_names_descriptor(path, input_fd))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s is the %s; write to another file", path,
                       is_table ? "table" : "input");
    return MINEBASE_OK;
}

minebase_status destination_open(const arguments *args, const char *path, bool is_binary,
                                 int input_fd, output *out, mb_error *error)
{
    MB_TRY(check_is_free(args, path, input_fd, error));
    MB_TRY(output_open(out, path, error));
    if (out->temporary.text[0] != '\0')
        interrupt_removes(out->temporary.text);
    if (!is_binary || !output_is_terminal(out))
        return MINEBASE_OK;
    mb_error_set(error, "the format is binary and this is a terminal; use -o FILE or a pipe");
    return output_close(out, MINEBASE_INVALID_INPUT, error);
}
