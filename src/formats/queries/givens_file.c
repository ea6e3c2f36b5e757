/* Hands the lines to game/givens.h, and says where one is wrong. */
#include "queries/givens_file.h"

#include "queries/text_file.h"

static minebase_status read_lines(input *in, mb_givens *givens, mb_error *error)
{
    span line;
    MB_TRY(text_file_start(in, error));
    MB_TRY(text_file_next_line(in, &line, error));
    while (line.text) {
        if (mb_givens_add_line(givens, line, error) != MINEBASE_OK)
            return INPUT_FAIL(in, in->line, error, "%s", error->message);
        MB_TRY(text_file_next_line(in, &line, error));
    }
    if (givens->shape.rows == 0)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s holds no grid", in->name);
    return MINEBASE_OK;
}

minebase_status givens_file_read(const char *path, mb_givens *givens, mb_error *error)
{
    input in;
    *givens = (mb_givens){0};
    minebase_status status = input_open(&in, path, error);
    if (status == MINEBASE_OK)
        status = read_lines(&in, givens, error);
    input_close(&in);
    return status;
}
