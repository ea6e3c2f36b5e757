/* The parameters in a URL. */
#ifndef MB_SERVER_QUERY_H
#define MB_SERVER_QUERY_H

#include <microhttpd.h>

#include "minebase.h"

typedef enum {
    PARAMETER_ROWS,
    PARAMETER_COLS,
    PARAMETER_MINES,
    PARAMETER_CLICK,
    PARAMETER_FIRST_CLICK,
    PARAMETER_OPTIONAL,
    PARAMETER_SEED,
    PARAMETER_FORMAT,
    PARAMETERS,
} parameter;

/* A bit for each. With ALLOWS_WORD_ALL, mines and click may be the word "all". */
typedef unsigned parameter_set;
#define TAKES(name) (1U << PARAMETER_##name)
#define TAKES_CASE (TAKES(ROWS) | TAKES(COLS) | TAKES(MINES))
#define ALLOWS_WORD_ALL (1U << PARAMETERS)

typedef struct {
    minebase_case asked; /* with no mines, for all_mines */
    minebase_cell cell;  /* the corner, for all_clicks */
    bool has_click;
    bool all_mines;
    bool all_clicks;
    bool is_optional;
    bool wants_verdicts;
    minebase_first_click rule;
    uint64_t seed;
} query;

extern const char *const rule_names[]; /* by minebase_first_click */

static inline const minebase_cell *query_click(const query *q)
{
    return q->has_click ? &q->cell : NULL;
}

/* Reads the parameters that a route takes, and checks the case and its click. Any other parameter
 * is refused, since a misspelt click would otherwise get the answer to another question.
 * The message never repeats what the client sent. */
bool query_read(struct MHD_Connection *connection, parameter_set taken, query *q,
                char message[MINEBASE_MAX_MESSAGE]);

#endif
