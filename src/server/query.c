/* libmicrohttpd has already cut the URL into names and values, and decoded them. */
#include "query.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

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

void query_start(parameter_reader *reader, parameter_set taken, query *q)
{
    *q = (query){.seed = 1};
    reader->q = q;
    reader->taken = taken;
    reader->seen = 0;
    reader->message[0] = '\0';
}

bool query_add(parameter_reader *reader, const char *name, size_t name_length, const char *value,
               size_t value_length)
{
    if (name_length == 0 && !value)
        return true; /* a stray & */
    parameter which = 0;
    while (which < PARAMETERS && strcasecmp(name, parameters[which].name) != 0)
        which++;
    if (which == PARAMETERS || !has(reader->taken, which) || strlen(name) != name_length)
        list_parameters(reader->taken, reader->message);
    else if (has(reader->seen, which))
        snprintf(reader->message, MINEBASE_MAX_MESSAGE, "%s is given twice",
                 parameters[which].name);
    else if (!value || strlen(value) != value_length ||
             !read_value(which, value, reader->taken & ALLOWS_WORD_ALL, reader->q))
        snprintf(reader->message, MINEBASE_MAX_MESSAGE, "%s must be %s", parameters[which].name,
                 parameters[which].must_be);
    reader->seen |= 1U << which;
    return reader->message[0] == '\0';
}

bool query_finish(parameter_reader *reader)
{
    const query *const q = reader->q;
    char *const message = reader->message;
    if (message[0] != '\0' || !(reader->taken & TAKES_CASE))
        return message[0] == '\0';
    for (parameter which = PARAMETER_ROWS; which <= PARAMETER_MINES; which++) {
        if (!has(reader->seen, which)) {
            snprintf(message, MINEBASE_MAX_MESSAGE, "%s is missing; give rows, cols and mines",
                     parameters[which].name);
            return false;
        }
    }
    return minebase_check_case(q->asked.rows, q->asked.cols, q->asked.mines, query_click(q),
                               message, MINEBASE_MAX_MESSAGE) == MINEBASE_OK;
}

const char *query_path_of(const char *target)
{
    const char *path = target;
    if (strncasecmp(target, "http://", strlen("http://")) == 0 ||
        strncasecmp(target, "https://", strlen("https://")) == 0)
        path = strchr(strchr(target, '/') + 2, '/');
    if (!path)
        return "/";
    return strncmp(path, "//", 2) == 0 ? path + 1 : path;
}
