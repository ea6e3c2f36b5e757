/* The guards on an output. */
#include "cli/destination.h"

#include <sys/stat.h>

#include "cli/interrupt.h"

minebase_status destination_check(const arguments *args, const char *path, int input_fd,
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

minebase_status destination_open(const arguments *args, const format *f, int input_fd, output *out,
                                 mb_error *error)
{
    MB_TRY(destination_check(args, args->given[OPTION_OUTPUT], input_fd, error));
    MB_TRY(output_open(out, args->given[OPTION_OUTPUT], error));
    if (out->temporary.text[0] != '\0')
        interrupt_removes(out->temporary.text);
    if (f->traits & FORMAT_BINARY && output_is_terminal(out))
        return output_close(
            out,
            MB_FAIL(error, MINEBASE_INVALID_INPUT,
                    "format %s is binary and this is a terminal; use -o FILE or a pipe", f->name),
            error);
    return MINEBASE_OK;
}
