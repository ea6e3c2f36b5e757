/* An entry: the six bytes that hold an answer in memory. table/format.h says how a file stores
 * them.
 *
 * A band is `height` equal rows of `width` safe cells followed by mines. An entry stacks up to
 * three from the top, with only mines below them; the click is the top-left cell. Impossible has no
 * bands. */
#ifndef MB_GAME_ENTRY_H
#define MB_GAME_ENTRY_H

#include "game/case.h"

enum { MB_BANDS = 3 };

typedef struct {
    uint8_t width;
    uint8_t height;
} mb_band;

typedef struct {
    mb_band bands[MB_BANDS];
} mb_entry;

_Static_assert(sizeof(mb_entry) == sizeof((minebase_answer){0}.entry), "an entry is six bytes");

static inline bool mb_entry_has_board(const mb_entry *entry)
{
    return entry->bands[0].width != 0;
}

/* Whether this is the canonical encoding of Impossible or of some board of the shape: the bands lie
 * inside it, adjacent bands differ in width, and unused bands are zero and come last. */
static inline bool mb_entry_fits(const mb_entry *entry, int rows, int cols)
{
    const mb_band a = entry->bands[0];
    const mb_band b = entry->bands[1];
    const mb_band c = entry->bands[2];
    return a.width <= cols && b.width <= cols && c.width <= cols &&
           a.height + b.height + c.height <= rows && !a.width == !a.height &&
           (b.width ? b.height && a.width && a.width != b.width : !b.height) &&
           (c.width ? c.height && b.width && b.width != c.width : !c.height);
}

#endif
