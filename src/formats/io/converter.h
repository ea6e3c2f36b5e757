/* Between UTF-8 and the encoding of a user's file. */
#ifndef MB_IO_CONVERTER_H
#define MB_IO_CONVERTER_H

#include <iconv.h>

#include "base/error.h"

/* After a failure there is nothing to close. */
static inline minebase_status converter_open(iconv_t *converter, const char *to, const char *from,
                                             mb_error *error)
{
    *converter = iconv_open(to, from);
    if ((intptr_t)*converter == -1)
        return MB_FAIL_ERRNO(error, "the system cannot convert %s to %s", from, to);
    return MINEBASE_OK;
}

#endif
