/* Fills the partial file with a whole, verified table. */
#ifndef MB_GENERATE_BUILD_H
#define MB_GENERATE_BUILD_H

#include "generate/generate.h"
#include "generate/staging.h"

/* Every member of the request is set. After a failure the partial file remains only if a later run
 * could resume from it. */
minebase_status mb_build(const mb_generation *request, const mb_staging *staging,
                         mb_generated *result, mb_error *error);

#endif
