/* A list of counts as decimal text, which is how they are stored and written. */
#ifndef MB_COUNT_DECIMALS_H
#define MB_COUNT_DECIMALS_H

#include "base/buffer.h"
#include "base/error.h"
#include "count/big.h"

/* A zeroed list is empty. */
typedef struct {
    size_t *starts;
    mb_buffer digits;
} mb_decimals;

/* Makes an empty list this long. Each member must then be set before it is read. */
minebase_status mb_decimals_init(mb_decimals *list, size_t count, mb_error *error);
void mb_decimals_free(mb_decimals *list);

/* The text is as mb_big_text writes it. */
minebase_status mb_decimals_set(mb_decimals *list, size_t index, const char *text, mb_error *error);

static inline const char *mb_decimal_at(const mb_decimals *list, size_t index)
{
    return list->digits.data + list->starts[index];
}

static inline void mb_decimal_value(const mb_decimals *list, size_t index, mb_big *number)
{
    mb_big_parse(span_of(mb_decimal_at(list, index)), number);
}

#endif
