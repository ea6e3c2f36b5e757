/* Making and applying a query's plan. SQLite trusts the ranges and does not test the rows again, so
 * every comparison here must come out exactly as its own would. */
#include "plan.h"

#include <math.h>

typedef enum {
    NOT_A_RANGE = 0,
    EQUAL = '=',
    ABOVE = '>',
    FROM = '[',
    BELOW = '<',
    UP_TO = ']',
} comparison;

static comparison comparison_of(int op)
{
    switch (op) {
    case SQLITE_INDEX_CONSTRAINT_EQ:
    case SQLITE_INDEX_CONSTRAINT_IS: /* the same, as no key is NULL */
        return EQUAL;
    case SQLITE_INDEX_CONSTRAINT_GT:
        return ABOVE;
    case SQLITE_INDEX_CONSTRAINT_GE:
        return FROM;
    case SQLITE_INDEX_CONSTRAINT_LT:
        return BELOW;
    case SQLITE_INDEX_CONSTRAINT_LE:
        return UP_TO;
    default:
        return NOT_A_RANGE;
    }
}

/* Rows come by rows, then cols, then mines. */
static bool is_in_order(const sqlite3_index_info *query)
{
    for (int i = 0; i < query->nOrderBy; i++)
        if (i >= KEYS || query->aOrderBy[i].iColumn != i || query->aOrderBy[i].desc)
            return false;
    return true;
}

int plan_make(sqlite3_vtab *table, sqlite3_index_info *query)
{
    (void)table;
    double values_of[KEYS] = {50, 50, 650}; /* on average, in the usual table */
    sqlite3_str *const plan = sqlite3_str_new(NULL);
    int taken = 0;
    for (int i = 0; i < query->nConstraint; i++) {
        const int key = query->aConstraint[i].iColumn;
        const comparison how = comparison_of(query->aConstraint[i].op);
        if (!query->aConstraint[i].usable || key < ROWS || key > MINES || how == NOT_A_RANGE)
            continue;
        sqlite3_str_appendf(plan, "%d%c", key, how);
        query->aConstraintUsage[i].argvIndex = ++taken;
        query->aConstraintUsage[i].omit = true;
        values_of[key] = how == EQUAL ? 1 : ceil(values_of[key] / 3);
    }
    query->estimatedCost = values_of[ROWS] * values_of[COLS] * values_of[MINES];
    query->estimatedRows = (sqlite3_int64)query->estimatedCost;
    query->orderByConsumed = is_in_order(query);

    const int code = sqlite3_str_errcode(plan);
    query->idxStr = sqlite3_str_finish(plan);
    query->needToFreeIdxStr = true;
    return code;
}

/* A number that compares with every key as this value does. Text that is no number, like a blob,
 * sorts after all numbers. */
static double number_of(sqlite3_value *value, int type)
{
    const double beyond = MINEBASE_MAX_SIDE * MINEBASE_MAX_SIDE;
    const double number =
        type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_value_double(value) : beyond;
    return number < -1 ? -1 : number > beyond ? beyond : number;
}

static minebase_range keys_that_pass(comparison how, sqlite3_value *value, minebase_range all)
{
    const int type = sqlite3_value_numeric_type(value);
    if (type == SQLITE_NULL)
        return (minebase_range){1, 0};
    const double number = number_of(value, type);
    const int down = (int)floor(number);
    const int up = (int)ceil(number);
    switch (how) {
    case ABOVE:
        return (minebase_range){down + 1, all.high};
    case FROM:
        return (minebase_range){up, all.high};
    case BELOW:
        return (minebase_range){all.low, up - 1};
    case UP_TO:
        return (minebase_range){all.low, down};
    default:
        return (minebase_range){up, down}; /* empty for a fraction */
    }
}

void plan_apply(const char *plan, int count, sqlite3_value **values, minebase_range ranges[KEYS])
{
    for (int i = 0; i < count; i++, plan += 2) {
        minebase_range *const range = &ranges[plan[0] - '0'];
        const minebase_range passing = keys_that_pass((comparison)plan[1], values[i], *range);
        if (range->low < passing.low)
            range->low = passing.low;
        if (range->high > passing.high)
            range->high = passing.high;
    }
}
