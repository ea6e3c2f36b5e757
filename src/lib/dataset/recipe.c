/* The defaults and the bounds of a recipe's members. */
#include "dataset/recipe.h"

#include <limits.h>

#include "base/humanize.h"
#include "verify/grader.h"

minebase_recipe mb_recipe_of(minebase_kind kind)
{
    const bool is_puzzles = kind == MINEBASE_PUZZLES;
    const mb_range sides = is_puzzles ? (mb_range){7, 8} : (mb_range){1, MB_CONTEST_SIDE};
    return (minebase_recipe){.kind = kind,
                             .rows = sides,
                             .cols = sides,
                             .mines = is_puzzles ? MB_MIDDLE_MINES : (mb_range){0, INT_MAX},
                             .seed = 1,
                             .split = MINEBASE_SPLIT_ALL,
                             .impossible = is_puzzles ? 0 : MINEBASE_NO_SHARE,
                             .split_by_layout = kind != MINEBASE_LAYOUTS,
                             .solutions = 1};
}

static bool is_kind(minebase_kind kind)
{
    return (unsigned)kind <= MINEBASE_LAYOUTS;
}

minebase_status minebase_recipe_new(minebase_kind kind, minebase_recipe **recipe)
{
    *recipe = NULL;
    if (!is_kind(kind))
        return MINEBASE_INVALID_INPUT;
    *recipe = malloc(sizeof **recipe);
    if (!*recipe)
        return MINEBASE_NO_MEMORY;
    **recipe = mb_recipe_of(kind);
    return MINEBASE_OK;
}

/* A member that does not apply to the kind must keep its default. */
static minebase_status check_other_kinds(const minebase_recipe *r, mb_error *error)
{
    const minebase_recipe defaults = mb_recipe_of(r->kind);
    const bool samples = r->kind == MINEBASE_SAMPLES;
    const bool puzzles = r->kind == MINEBASE_PUZZLES;
    const struct {
        const char *name;
        bool applies;
        bool is_set;
    } members[] = {
        {"count", samples || puzzles, r->count != defaults.count},
        {"seed", samples || puzzles, r->seed != defaults.seed},
        {"split", samples || puzzles, r->split != defaults.split},
        {"impossible", samples || puzzles, r->impossible != defaults.impossible},
        {"split_by_layout", samples, r->split_by_layout != defaults.split_by_layout},
        {"wrong", samples, r->wrong != defaults.wrong},
        {"hard", samples, r->hard},
        {"uniform", samples, r->uniform},
        {"wide", samples, r->wide},
        {"grown", samples, r->grown},
        {"solutions", puzzles, r->solutions != defaults.solutions},
        {"level", puzzles, r->level != NULL},
        {"givens", r->kind == MINEBASE_LAYOUTS, r->givens != NULL},
    };
    for (size_t i = 0; i < MB_COUNT(members); i++)
        if (members[i].is_set && !members[i].applies)
            return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                           "%s does not apply to this kind of dataset", members[i].name);
    return MINEBASE_OK;
}

static minebase_status check_number(const char *name, uint64_t number, uint64_t most,
                                    mb_error *error)
{
    const uint64_t least = 1;
    if (number >= least && number <= most)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s takes " MB_TAKES_NUMBER ", not '%" PRIu64 "'",
                   name, least, most, number);
}

static minebase_status check_range(const char *name, mb_range range, int least, int most,
                                   mb_error *error)
{
    if (least <= range.low && range.low <= range.high && range.high <= most)
        return MINEBASE_OK;
    mb_error_set(error, "%s takes " MB_TAKES_RANGE, name, least, most);
    if (range.low == range.high)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s, not '%d'", error->message, range.low);
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s, not '%d-%d'", error->message, range.low,
                   range.high);
}

static minebase_status check_share(const char *name, double share, mb_error *error)
{
    if (share >= 0 && share <= 1)
        return MINEBASE_OK;
    return MB_FAIL(error, MINEBASE_INVALID_INPUT, "%s takes " MB_TAKES_SHARE ", not '%s'", name,
                   mb_exact(share).text);
}

static minebase_status check_draws(const minebase_recipe *r, mb_error *error)
{
    MB_TRY(check_number("count", r->count, INT64_MAX, error));
    MB_TRY(check_range("rows", r->rows, 1, MINEBASE_MAX_SIDE, error));
    MB_TRY(check_range("cols", r->cols, 1, MINEBASE_MAX_SIDE, error));
    MB_TRY(check_range("mines", r->mines, 0, INT_MAX, error));
    if (r->click && (MB_MIN(r->click->row, r->click->col) < 0 ||
                     MB_MAX(r->click->row, r->click->col) >= MINEBASE_MAX_SIDE))
        return mb_click_validate((mb_case){r->rows.high, r->cols.high, 0}, r->click, error);
    if ((unsigned)r->split > MINEBASE_SPLIT_ALL)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "there is no split %d", (int)r->split);
    if (r->kind != MINEBASE_SAMPLES || r->impossible != MINEBASE_NO_SHARE)
        MB_TRY(check_share("impossible", r->impossible, error));
    MB_TRY(check_share("wrong", r->wrong, error));
    if (r->grown && (r->uniform || r->wide))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "--grown and --%s are different ways to draw a board, so choose one",
                       r->uniform ? "uniform" : "wide");
    if (r->wide && !r->uniform)
        return MB_FAIL(error, MINEBASE_INVALID_INPUT,
                       "--wide is a way to draw uniformly, so it needs --uniform");
    if (r->wide && !mb_selection_is_one_case(mb_recipe_selection(r)))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "--wide draws from one case, so rows, cols and mines must each be one number");
    if (r->level)
        MB_TRY(check_range("level", *r->level, 1, MB_LEVELS, error));
    return check_number("solutions", r->solutions, MB_MAX_SOLUTIONS, error);
}

minebase_status mb_recipe_check(const minebase_recipe *recipe, mb_error *error)
{
    if (!is_kind(recipe->kind))
        return MB_FAIL(error, MINEBASE_INVALID_INPUT, "there is no kind of dataset %d",
                       (int)recipe->kind);
    MB_TRY(check_other_kinds(recipe, error));
    if (recipe->kind != MINEBASE_LAYOUTS)
        return check_draws(recipe, error);
    if (!mb_selection_is_one_case(mb_recipe_selection(recipe)))
        return MB_FAIL(
            error, MINEBASE_INVALID_INPUT,
            "layouts are those of one case, so rows, cols and mines must each be one number");
    return MINEBASE_OK;
}
