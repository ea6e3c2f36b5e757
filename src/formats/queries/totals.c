/* The labels are those that spreadsheets write, in the most common languages. */
#include "queries/totals.h"

void totals_add_total(totals *t, uint64_t line)
{
    t->at_last_total = t->all;
    t->first_line = t->count == 0 ? line : t->first_line;
    t->count++;
}

bool totals_is_label(span field)
{
    static const char *const labels[] = {"total",  "totals", "subtotal", "sum",    "sums",
                                         "totale", "totaal", "summe",    "gesamt", "somme"};
    span_take_end(&field, ":");
    while (field.length > 0) {
        const span word = span_take_until(&field, ' ');
        for (size_t i = 0; i < MB_COUNT(labels); i++)
            if (span_is_word(word, labels[i]))
                return true;
    }
    return false;
}
