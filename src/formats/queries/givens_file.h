/* A grid of givens in a file. */
#ifndef MB_QUERIES_GIVENS_FILE_H
#define MB_QUERIES_GIVENS_FILE_H

#include "game/givens.h"

/* "-" is standard input. */
minebase_status givens_file_read(const char *path, mb_givens *givens, mb_error *error);

#endif
