/* Each search here retries until its layout is in the split. Without a split by layout, the first
 * try succeeds. The released streams depend on the order in which those first tries draw their
 * random numbers. */
#include "dataset/sample_item.h"

#include "sample/near_miss.h"
#include "solver/rule.h"
#include "verify/check.h"

enum { FALSE_IMPOSSIBLE_ONE_IN = 6, TRIES = 64, CUTS_PER_BOARD = 8 };

typedef struct {
    const minebase_dataset *dataset;
    mb_sample_workspace *work;
    mb_random *random;
    mb_item *it;
    bool found;
} search;

static minebase_status draw_winning(const search *s, mb_error *error)
{
    mb_sample_workspace *const work = s->work;
    if (s->dataset->uniform)
        return mb_uniform_draw(s->dataset->uniform, s->it->asked, s->random, &work->right, error);
    mb_sample_board(&work->sampler, s->it->asked, s->it->click, s->random, &work->right);
    return mb_check_board(s->it->asked, s->it->click, &work->right, error);
}

/* Impossible has no layout, so it goes to the split of its case. */
static minebase_status find_right(search *s, mb_error *error)
{
    const mb_selection *const chosen = &s->dataset->selection;
    if (!s->it->solvable) {
        s->found = !mb_selection_filters_layouts(chosen) ||
                   mb_split_of_case(s->it->asked) == chosen->split;
        return mb_check_impossible(&s->work->prover, s->it->asked, s->it->click, error);
    }
    s->it->cells = &s->work->right;
    s->found = false;
    for (int tries = 0; tries < TRIES && !s->found; tries++) {
        MB_TRY(draw_winning(s, error));
        s->found = mb_selection_has_layout(chosen, &s->work->right);
    }
    return MINEBASE_OK;
}

/* An impossible case starts from a board with fewer mines. */
static minebase_status find_two_openings(search *s, mb_error *error)
{
    mb_sample_workspace *const work = s->work;
    const mb_case c = s->it->asked;
    mb_case start = c;
    if (!s->it->solvable)
        start.mines = mb_nearest_solvable(c, s->it->click, -1);
    s->found = false;
    for (int tries = 0; tries < TRIES && !s->found; tries++) {
        if (tries % CUTS_PER_BOARD == 0 && s->it->solvable)
            MB_TRY(draw_winning(s, error));
        else if (tries % CUTS_PER_BOARD == 0)
            mb_sample_board(&work->sampler, start, s->it->click, s->random, &work->right);
        mb_board_copy(&work->wrong, &work->right);
        s->found = mb_cut_opening(&work->wrong, start.mines, c.mines, s->random) &&
                   mb_selection_has_layout(&s->dataset->selection, &work->wrong);
    }
    return MINEBASE_OK;
}

static void judge_wrong(const search *s)
{
    mb_verdict_clear(&s->work->verdict);
    mb_judge_board(&s->work->wrong, s->it->asked.mines, s->it->click, &s->work->verdict);
}

static void make_near_miss(const search *s)
{
    mb_sample_workspace *const work = s->work;
    if (!s->it->solvable) {
        mb_sample_for_impossible(&work->sampler, s->it->asked, s->it->click, s->random,
                                 &work->wrong);
        judge_wrong(s);
        return;
    }
    mb_board_copy(&work->wrong, &work->right);
    do { /* if the board still wins, add another mistake */
        mb_make_mistake(&work->wrong, s->it->asked.mines, s->random);
        judge_wrong(s);
    } while (work->verdict.fault == MINEBASE_FAULT_NONE);
}

static void find_near_miss(search *s)
{
    s->found = false;
    for (int tries = 0; tries < TRIES && !s->found; tries++) {
        make_near_miss(s);
        s->found = mb_selection_has_layout(&s->dataset->selection, &s->work->wrong);
    }
}

/* Turns the item's right answer into a wrong one. */
static minebase_status make_wrong(search *s, mb_error *error)
{
    mb_sample_workspace *const work = s->work;
    mb_item *const it = s->it;
    mb_verdict_clear(&work->verdict);
    if (s->dataset->recipe.hard) { /* find_two_openings has made the board */
        judge_wrong(s);
        it->cells = &work->wrong;
    } else if (it->solvable && mb_random_below(s->random, FALSE_IMPOSSIBLE_ONE_IN) == 0) {
        it->cells = NULL;
        MB_TRY(mb_judge_impossible(&work->prover, it->asked, it->click, &work->wrong,
                                   &work->verdict, error));
    } else {
        find_near_miss(s);
        it->cells = &work->wrong;
    }
    it->fault = work->verdict.fault;
    return MINEBASE_OK;
}

/* In a hard sample, the right answer is drawn afresh after the search for the wrong one. Reusing
 * the board that was cut would favour boards that are easy to cut. */
minebase_status mb_sample_item(const minebase_dataset *dataset, mb_case c, bool is_negative,
                               void *workspace, mb_random *random, mb_item *it, bool *found,
                               mb_error *error)
{
    const mb_cell *const click = dataset->selection.click;
    *it = (mb_item){.asked = c, .click = click, .solvable = mb_is_solvable(c, click)};
    search s = {dataset, workspace, random, it, .found = true};
    if (dataset->recipe.hard)
        MB_TRY(find_two_openings(&s, error));
    if (s.found)
        MB_TRY(find_right(&s, error));
    if (s.found && is_negative)
        MB_TRY(make_wrong(&s, error));
    *found = s.found;
    return MINEBASE_OK;
}
