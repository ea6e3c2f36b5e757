/* Writes every winning layout of a case once, in lexicographic order. */
#ifndef MB_EXPORT_ENUMERATE_H
#define MB_EXPORT_ENUMERATE_H

#include "count/question.h"
#include "export/stream.h"

/* The givens may be NULL. */
minebase_status dataset_enumerate(dataset *d, const mb_question *question, const mb_givens *givens,
                                  mb_error *error);

#endif
