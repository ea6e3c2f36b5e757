/* The texts lie end to end, each with its NUL, in the order in which they were set. */
#include "count/decimals.h"

#include <stdlib.h>

minebase_status mb_decimals_init(mb_decimals *list, size_t count, mb_error *error)
{
    *list = (mb_decimals){.starts = calloc(MB_MAX(count, 1), sizeof *list->starts)};
    return list->starts ? MINEBASE_OK : MB_FAIL_MEMORY(error);
}

void mb_decimals_free(mb_decimals *list)
{
    free(list->starts);
    mb_buffer_free(&list->digits);
    *list = (mb_decimals){0};
}

minebase_status mb_decimals_set(mb_decimals *list, size_t index, const char *text, mb_error *error)
{
    list->starts[index] = list->digits.size;
    mb_buffer_add(&list->digits, text, strlen(text) + 1);
    return list->digits.failed ? MB_FAIL_MEMORY(error) : MINEBASE_OK;
}
