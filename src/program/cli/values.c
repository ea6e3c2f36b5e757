/* Reading option values, with a message that says what would be right. */
#include "cli/values.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "attempt/query.h"
#include "base/humanize.h"
#include "dataset/recipe.h"
#include "os/parallel.h"

/* The format says what the option takes. */
static MB_PRINTF(4, 5) minebase_status
    refuse(const arguments *args, option_id id, mb_error *error, const char *format, ...)
{
    char wanted[sizeof(mb_phrase)];
    va_list values;
    va_start(values, format);
    vsnprintf(wanted, sizeof wanted, format, values);
    va_end(values);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "--%s takes %s, not %s", option_specs[id].name,
                   wanted, mb_quoted(span_of(args->given[id])).text);
}

/* Takes a number within the bounds from the front of *text. */
static bool take_number(const char **text, uint64_t least, uint64_t most, uint64_t *number)
{
    if (!is_digit(**text))
        return false;
    char *end = NULL;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    *text = end;
    return errno == 0 && *number >= least && *number <= most;
}

/* Two numbers with one of the separators between them, or one number that stands for both. */
static bool parse_pair(const char *text, const char *separators, uint64_t least, uint64_t most,
                       uint64_t pair[2])
{
    if (!take_number(&text, least, most, &pair[0]))
        return false;
    pair[1] = pair[0];
    if (*text == '\0')
        return true;
    const char *second = text + 1;
    return strchr(separators, *text) && take_number(&second, least, most, &pair[1]) &&
           *second == '\0';
}

minebase_status value_number(const arguments *args, option_id id, uint64_t least, uint64_t most,
                             uint64_t *number, mb_error *error)
{
    const char *text = args->given[id];
    if (text && (!take_number(&text, least, most, number) || *text != '\0'))
        return refuse(args, id, error, MB_TAKES_NUMBER, least, most);
    return MINEBASE_OK;
}

minebase_status value_share(const arguments *args, option_id id, double *share, mb_error *error)
{
    if (!args->given[id])
        return MINEBASE_OK;
    char *end = NULL;
    *share = strtod(args->given[id], &end);
    if (end == args->given[id] || *end != '\0' || !(*share >= 0 && *share <= 1))
        return refuse(args, id, error, MB_TAKES_SHARE);
    return MINEBASE_OK;
}

minebase_status value_threads(const arguments *args, int *threads, mb_error *error)
{
    uint64_t number = (uint64_t)*threads;
    MB_TRY(value_number(args, OPTION_THREADS, 1, MB_MAX_THREADS, &number, error));
    *threads = (int)number;
    return MINEBASE_OK;
}

/* The units are powers of 1000, as in messages, or with an i, of 1024. */
minebase_status value_memory(const arguments *args, uint64_t *bytes, mb_error *error)
{
    static const char *const prefixes[] = {"k", "m", "g", "t"};
    if (!args->given[OPTION_MEMORY])
        return MINEBASE_OK;
    char *end = NULL;
    double amount = strtod(args->given[OPTION_MEMORY], &end);
    span unit = span_trim(span_of(end));
    for (size_t i = 0; i < MB_COUNT(prefixes); i++) {
        if (span_take_word(&unit, prefixes[i])) {
            amount *= pow(span_take_word(&unit, "i") ? 1024 : 1000, (double)i + 1);
            break;
        }
    }
    span_take_word(&unit, "b");
    if (unit.length > 0 || !(amount >= 1 && amount < 1e18))
        return refuse(args, OPTION_MEMORY, error, "a size such as 500M or 8G");
    *bytes = (uint64_t)llround(amount);
    return MINEBASE_OK;
}

minebase_status value_shape(const arguments *args, option_id id, mb_shape *shape, mb_error *error)
{
    uint64_t sides[2] = {(uint64_t)shape->rows, (uint64_t)shape->cols};
    if (args->given[id] && !parse_pair(args->given[id], "xX", 1, MINEBASE_MAX_SIDE, sides))
        return refuse(args, id, error, "N or RxC, with sides from 1 to %d", MINEBASE_MAX_SIDE);
    *shape = (mb_shape){(int)sides[0], (int)sides[1]};
    return MINEBASE_OK;
}

minebase_status value_click(const arguments *args, mb_cell *cell, const mb_cell **click,
                            mb_error *error)
{
    const char *const text = args->given[OPTION_CLICK];
    uint64_t position[2];
    *click = NULL;
    if (!text)
        return MINEBASE_OK;
    if (!strchr(text, ',') || !parse_pair(text, ",", 1, MINEBASE_MAX_SIDE, position))
        return refuse(args, OPTION_CLICK, error, "ROW,COL, each from 1 to %d, such as 5,5",
                      MINEBASE_MAX_SIDE);
    *cell = (mb_cell){(int)position[0] - 1, (int)position[1] - 1};
    *click = cell;
    return MINEBASE_OK;
}

static minebase_status find_name(const arguments *args, option_id id, const char *const *names,
                                 span text, unsigned *index, mb_error *error)
{
    mb_phrase choices = {0};
    for (*index = 0; names[*index]; ++*index) {
        if (span_equals(text, span_of(names[*index])))
            return MINEBASE_OK;
        mb_phrase_add(&choices, names[*index + 1] ? ", " : " or ", names[*index]);
    }
    return refuse(args, id, error, "%s", choices.text);
}

minebase_status value_choice(const arguments *args, option_id id, const char *const *names,
                             unsigned *index, mb_error *error)
{
    const char *const text = args->given[id];
    return text ? find_name(args, id, names, span_of(text), index, error) : MINEBASE_OK;
}

minebase_status value_choices(const arguments *args, option_id id, const char *const *names,
                              unsigned *bits, mb_error *error)
{
    const char *text = args->given[id];
    if (text)
        *bits = 0;
    while (text) {
        const size_t length = strcspn(text, ",");
        unsigned index = 0;
        MB_TRY(find_name(args, id, names, (span){text, length}, &index, error));
        *bits |= 1U << index;
        text = text[length] == ',' ? text + length + 1 : NULL;
    }
    return MINEBASE_OK;
}

minebase_status value_range(const arguments *args, option_id id, int least, int most,
                            mb_range *values, mb_error *error)
{
    uint64_t ends[2];
    if (!args->given[id])
        return MINEBASE_OK;
    if (!parse_pair(args->given[id], "-", (uint64_t)least, (uint64_t)most, ends) ||
        ends[0] > ends[1])
        return refuse(args, id, error, MB_TAKES_RANGE, least, most);
    *values = (mb_range){(int)ends[0], (int)ends[1]};
    return MINEBASE_OK;
}

minebase_status value_selection(const arguments *args, mb_selection *chosen, mb_error *error)
{
    MB_TRY(value_range(args, OPTION_ROWS, 1, MINEBASE_MAX_SIDE, &chosen->rows, error));
    MB_TRY(value_range(args, OPTION_COLS, 1, MINEBASE_MAX_SIDE, &chosen->cols, error));
    const char *const mines = args->given[OPTION_MINES];
    if (mines && !(chosen->is_for_puzzles && strcmp(mines, MB_MIDDLE_MINES_NAME) == 0)) {
        MB_TRY(value_range(args, OPTION_MINES, 0, INT_MAX, &chosen->mines, error));
        if (mb_selection_has_middle_mines(chosen)) /* typed as numbers, so meant literally */
            chosen->mines.high = INT_MAX;
    }

    unsigned split = chosen->split;
    MB_TRY(value_choice(args, OPTION_SPLIT, mb_split_names, &split, error));
    chosen->split = (minebase_split)split;

    static const char *const units[] = {"shape", "layout", NULL};
    unsigned by_layout = chosen->splits_by_layout;
    MB_TRY(value_choice(args, OPTION_SPLIT_BY, units, &by_layout, error));
    chosen->splits_by_layout = by_layout;
    return MINEBASE_OK;
}

minebase_status value_part(const arguments *args, option_id id, int most, uint64_t *part,
                           uint64_t *parts, mb_error *error)
{
    const char *const text = args->given[id];
    uint64_t pair[2] = {1, 1};
    if (text && (!strchr(text, '/') || !parse_pair(text, "/", 1, (uint64_t)most, pair) ||
                 pair[0] > pair[1]))
        return refuse(args, id, error, "K/N, with 1 <= K <= N <= %d", most);
    *part = pair[0];
    *parts = pair[1];
    return MINEBASE_OK;
}

minebase_status value_case(const arguments *args, mb_case *c, mb_error *error)
{
    span fields[MB_CASE_COLUMNS];
    for (int i = 0; i < MB_CASE_COLUMNS; i++)
        fields[i] = span_of(i < args->count ? args->operands[i] : "0");
    if (mb_query_to_case(fields, false, c, error) != MINEBASE_OK)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "%s; give rows, columns and mines as whole numbers, such as 6 7 14",
                       error->message);
    return mb_case_validate(*c, error);
}

minebase_status value_program(const arguments *args, mb_path *program, mb_error *error)
{
    const char *const self = access("/proc/self/exe", F_OK) == 0 ? "/proc/self/exe" : args->argv0;
    return strchr(self, '/') ? mb_path_resolve(program, self, error)
                             : mb_path_join(program, self, "", error);
}

const char *value_table_path(const arguments *args)
{
    const char *const from_environment = getenv("MINEBASE_DB");
    if (args->given[OPTION_DB])
        return args->given[OPTION_DB];
    return from_environment && from_environment[0] != '\0' ? from_environment : "minebase.db";
}
