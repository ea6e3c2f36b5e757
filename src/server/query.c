/* libmicrohttpd has already cut the URL into names and values, and decoded them. */
#include "query.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const char *must_be;
} parameters[PARAMETERS] = {
    [PARAMETER_ROWS] = {"rows", "a whole number from 1 to 255"},
    [PARAMETER_COLS] = {"cols", "a whole number from 1 to 255"},
    [PARAMETER_MINES] = {"mines", "a whole number from 0, and less than rows times cols"},
    [PARAMETER_CLICK] = {"click", "ROW,COL, counting from 1"},
    [PARAMETER_FIRST_CLICK] = {"first_click", "safe, zero or move"},
    [PARAMETER_OPTIONAL] = {"optional", "true or false"},
    [PARAMETER_SEED] = {"seed", "a whole number from 0 to 18446744073709551615"},
    [PARAMETER_FORMAT] = {"format", "records or verdicts"},
};

const char *const rule_names[] = {
    [MINEBASE_FIRST_CLICK_SAFE] = "safe",
    [MINEBASE_FIRST_CLICK_ZERO] = "zero",
    [MINEBASE_FIRST_CLICK_MOVE] = "move",
};

/* Digits, and then the character `last`. */
static bool read_number(const char *text, char last, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return text[0] >= '0' && text[0] <= '9' && *end == last && errno == 0;
}

static bool read_int(const char *text, char last, int *number)
{
    uint64_t wide = 0;
    const bool fits = read_number(text, last, &wide) && wide <= INT_MAX;
    *number = fits ? (int)wide : 0;
    return fits;
}

static bool read_cell(const char *text, minebase_cell *cell)
{
    minebase_cell from_1;
    if (!read_int(text, ',', &from_1.row) || !read_int(strchr(text, ',') + 1, '\0', &from_1.col))
        return false;
    *cell = (minebase_cell){from_1.row - 1, from_1.col - 1};
    return true;
}

static bool read_rule(const char *text, minebase_first_click *rule)
{
    for (*rule = MINEBASE_FIRST_CLICK_SAFE; *rule <= MINEBASE_FIRST_CLICK_MOVE; ++*rule)
        if (strcmp(text, rule_names[*rule]) == 0)
            return true;
    return false;
}

static bool read_switch(const char *text, const char *off, const char *on, bool *is_on)
{
    *is_on = strcmp(text, on) == 0;
    return *is_on || strcmp(text, off) == 0;
}

static bool read_value(parameter which, const char *text, bool allows_all, query *q)
{
    const bool is_all = allows_all && strcmp(text, "all") == 0;
    switch (which) {
    case PARAMETER_ROWS:
        return read_int(text, '\0', &q->asked.rows);
    case PARAMETER_COLS:
        return read_int(text, '\0', &q->asked.cols);
    case PARAMETER_MINES:
        q->all_mines = is_all;
        return is_all || read_int(text, '\0', &q->asked.mines);
    case PARAMETER_CLICK:
        q->has_click = true;
        q->all_clicks = is_all;
        return is_all || read_cell(text, &q->cell);
    case PARAMETER_FIRST_CLICK:
        return read_rule(text, &q->rule);
    case PARAMETER_OPTIONAL:
        return read_switch(text, "false", "true", &q->is_optional);
    case PARAMETER_SEED:
        return read_number(text, '\0', &q->seed);
    default:
        return read_switch(text, "records", "verdicts", &q->wants_verdicts);
    }
}

typedef struct {
    query *q;
    parameter_set taken;
    parameter_set seen;
    char *message; /* empty until something is wrong */
} reading;

static bool has(parameter_set set, parameter which)
{
    return set >> which & 1;
}

static void list_parameters(parameter_set taken, char message[MINEBASE_MAX_MESSAGE])
{
    int length = snprintf(message, MINEBASE_MAX_MESSAGE, "unknown parameter; this route takes%s",
                          taken ? ":" : " none");
    for (parameter which = 0; which < PARAMETERS; which++)
        if (has(taken, which))
            length += snprintf(message + length, (size_t)(MINEBASE_MAX_MESSAGE - length), " %s",
                               parameters[which].name);
}

/* The lengths reveal a NUL within a name or a value. */
static enum MHD_Result read_parameter(void *context, enum MHD_ValueKind kind, const char *name,
                                      size_t name_length, const char *value, size_t value_length)
{
    (void)kind;
    reading *const r = context;
    if (name_length == 0 && !value)
        return MHD_YES; /* a stray & */
    parameter which = 0;
    while (which < PARAMETERS && strcmp(name, parameters[which].name) != 0)
        which++;
    if (which == PARAMETERS || !has(r->taken, which) || strlen(name) != name_length)
        list_parameters(r->taken, r->message);
    else if (has(r->seen, which))
        snprintf(r->message, MINEBASE_MAX_MESSAGE, "%s is given twice", parameters[which].name);
    else if (!value || strlen(value) != value_length ||
             !read_value(which, value, r->taken & ALLOWS_WORD_ALL, r->q))
        snprintf(r->message, MINEBASE_MAX_MESSAGE, "%s must be %s", parameters[which].name,
                 parameters[which].must_be);
    r->seen |= 1U << which;
    return r->message[0] == '\0' ? MHD_YES : MHD_NO;
}

bool query_read(struct MHD_Connection *connection, parameter_set taken, query *q,
                char message[MINEBASE_MAX_MESSAGE])
{
    *q = (query){.seed = 1};
    message[0] = '\0';
    reading r = {.q = q, .taken = taken, .message = message};
    MHD_get_connection_values_n(connection, MHD_GET_ARGUMENT_KIND, read_parameter, &r);
    if (message[0] != '\0' || !(taken & TAKES_CASE))
        return message[0] == '\0';
    for (parameter which = PARAMETER_ROWS; which <= PARAMETER_MINES; which++) {
        if (!has(r.seen, which)) {
            snprintf(message, MINEBASE_MAX_MESSAGE, "%s is missing; give rows, cols and mines",
                     parameters[which].name);
            return false;
        }
    }
    return minebase_check_case(q->asked.rows, q->asked.cols, q->asked.mines, query_click(q),
                               message, MINEBASE_MAX_MESSAGE) == MINEBASE_OK;
}
