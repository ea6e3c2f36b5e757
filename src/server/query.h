/* The path and the parameters of a URL. */
#ifndef MB_SERVER_QUERY_H
#define MB_SERVER_QUERY_H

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

/* A client may send the whole URL, as it would to a proxy. This skips the scheme and the host. It
 * also skips the first of two slashes: OpenAPI has clients append a path to the server's URL, and
 * ours is relative, so it resolves to one that ends in a slash. */
const char *query_path_of(const char *target);

/* Reads the parameters that a route takes, and checks the case and its click. Any other parameter
 * is refused, since a misspelt click would otherwise get the answer to another question. */
typedef struct {
    query *q;
    parameter_set taken;
    parameter_set seen;
    char message[MINEBASE_MAX_MESSAGE]; /* why not; it never repeats what the client sent */
} parameter_reader;

void query_start(parameter_reader *reader, parameter_set taken, query *q);

/* Both texts end with a NUL, and their lengths reveal one within them. `value` may be NULL. */
bool query_add(parameter_reader *reader, const char *name, size_t name_length, const char *value,
               size_t value_length);

bool query_finish(parameter_reader *reader);

#endif
