/* Builds an entry from bands in one register, without a branch: on random cases, the processor
 * could not predict which bands are empty or equal. */
#ifndef MB_SOLVER_BANDS_H
#define MB_SOLVER_BANDS_H

#include <string.h>

#include "game/entry.h"

/* A band whose height may be 0. */
typedef struct {
    int width;
    int height;
} band;

/* 16 bits for each band, with the top band in the lowest. The low byte is the width. */
typedef uint64_t packed_bands;

#define NO_BANDS ((packed_bands)0)

/* An empty band is left out and equal neighbours are merged, so that a board has one encoding. */
MB_INLINE packed_bands put_on_top(band top, packed_bands below)
{
    const packed_bands started =
        mb_select((uint8_t)below == top.width, below, below << 16 | (packed_bands)top.width);
    return mb_select(top.height == 0, below, started) + ((packed_bands)top.height << 8);
}

MB_INLINE packed_bands one_band(band only)
{
    return put_on_top(only, NO_BANDS);
}

MB_INLINE packed_bands three_bands(band top, band middle, band bottom)
{
    return put_on_top(top, put_on_top(middle, one_band(bottom)));
}

MB_INLINE void store_as_entry(packed_bands bands, void *entry)
{
    const packed_bands bytes = MB_LITTLE_ENDIAN(bands);
    memcpy(entry, &bytes, sizeof(mb_entry));
}

#endif
