/* A binary search of the file's text. Its lines are in order of rows, cols and mines. */
#include "answer/published.h"

#include <stdlib.h>

static const char file[] = {
#include "data/classic-counts.inc"
    '\0'};

/* A quick filter, since one SQL query may ask for a million counts that the file lacks. */
static bool has_classic_shape(mb_case c)
{
    static const mb_shape shapes[] = {{8, 8}, {9, 9}, {16, 16}, {16, 30}};
    for (size_t i = 0; i < MB_COUNT(shapes); i++)
        if (mb_width_of(c) == shapes[i].rows && MB_MAX(c.rows, c.cols) == shapes[i].cols)
            return true;
    return false;
}

/* Compares the case that starts at *field with `c`. If they are equal, *field is the next field. */
static long compare_case(const char **field, mb_case c)
{
    const long wanted[] = {mb_width_of(c), MB_MAX(c.rows, c.cols), c.mines};
    long order = 0;
    for (size_t i = 0; order == 0 && i < MB_COUNT(wanted); i++) {
        char *comma = NULL;
        order = strtol(*field, &comma, 10) - wanted[i];
        *field = comma + 1;
    }
    return order;
}

span mb_published_wins(mb_case c)
{
    if (!has_classic_shape(c))
        return span_of("");

    /* Both are always the starts of lines. */
    const char *low = strchr(file, '\n') + 1;
    const char *high = file + sizeof file - 1;
    while (low < high) {
        const char *line = low + (high - low) / 2;
        while (line[-1] != '\n')
            line--;
        const char *field = line;
        const long order = compare_case(&field, c);
        if (order == 0)
            return (span){field, strcspn(field, ",")};
        if (order < 0)
            low = strchr(line, '\n') + 1;
        else
            high = line;
    }
    return span_of("");
}
